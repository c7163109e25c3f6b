#include "workarounds/split_copies.hpp"

#include "analysis/effects.hpp"
#include "analysis/scopes.hpp"
#include "analysis/usage.hpp"

#include <set>

namespace cleat::passes {
namespace {

using namespace ir;

/// A statement, and the number of one of its operands.
using operand_site = std::pair<const stmt*, std::size_t>;

bool copies_from(const function& code, const variable& source) {
    bool found = false;
    visit_statements(code.body, [&](const stmt& s) {
        visit_loads(s, [&](const expr& place) {
            found = found || (is_aggregate(place->of) && variable_of(place) == source.get());
        });
    });
    return found;
}

/// Goes through the statements in the order in which they run, each loop once.
class copy_finder {
public:
    copy_finder(function& root, const analysis::array_parameters& arrays) : facts_(root, arrays) {
        visit(root);
    }

    std::set<operand_site> between_stores;

private:
    struct bytes {
        analysis::offsets at;
        std::int64_t size = 0;
        bool operator==(const bytes&) const = default;
        bool overlaps(const bytes& other) const {
            return analysis::may_overlap(at, size, other.at, other.size);
        }
    };
    struct history {
        std::vector<bytes> stored;
        /// Stored, and then read by that copy.
        std::vector<std::pair<bytes, operand_site>> copied;
    };

    void note_copy(const expr& value, const operand_site& site) {
        if (value->kind == op::select) {
            note_copy(value->operands[1], site);
            return note_copy(value->operands[2], site);
        }
        const analysis::targets sources = facts_.locate(value);
        // A private struct is passed by its address, so only the callee can copy it.
        const function* callee = site.first->callee;
        if (callee && facts_.spaces(sources) == analysis::only(space::private_memory) &&
            !copies_from(*callee, callee->parameters[site.second]))
            return;
        for (const analysis::target& source : sources) {
            history& past = objects_[source.object];
            for (const bytes& stored : past.stored)
                if (stored.overlaps({source.at, value->of->size}))
                    past.copied.emplace_back(stored, site);
        }
    }

    void note_store(const expr& place) {
        for (const analysis::target& target : facts_.locate(place)) {
            history& past = objects_[target.object];
            const bytes stored{target.at, place->of->size};
            std::erase_if(past.copied, [&](const auto& copy) {
                if (is_aggregate(place->of) || !stored.overlaps(copy.first)) return false;
                between_stores.insert(copy.second);
                return true;
            });
            if (std::ranges::count(past.stored, stored) == 0) past.stored.push_back(stored);
        }
    }

    // A function that has several callers has no pointers, so one visit tells all.
    void visit(const function& code) {
        if (!visited_.insert(&code).second) return;
        visit_statements(code.body, [&](const stmt& s) {
            for (std::size_t k = 0; k < s.operands.size(); ++k)
                if (is_record(s.operands[k]->of)) note_copy(s.operands[k], {&s, k});
            if (s.callee) visit(*s.callee);
            if (s.target && s.kind != action::declare) note_store(s.target);
        });
    }

    analysis::points_to facts_;
    std::unordered_map<const variable_node*, history> objects_;
    std::unordered_set<const function*> visited_;
};

void copy_value(function& code, const location& where, const expr& to, const expr& value,
                block& out) {
    if (value->kind == op::select) {
        stmt choice = branch(where, value->operands[0], {});
        for (const std::size_t arm : {0, 1})
            copy_value(code, where, to, value->operands[1 + arm], choice.blocks[arm]);
        out.push_back(std::move(choice));
    } else if (is_place(value)) {
        copy_scalars(code, where, to, pin_operands(where, value, out), out);
    } else {
        out.push_back(assign(where, to, value));
    }
}

void split_at(function& root, const std::set<operand_site>& sites) {
    if (sites.empty()) return;
    for (function* code : callees_first(root))
        expand_statements(code->body, [&](stmt& s, block& out) {
            for (std::size_t k = 0; k < s.operands.size(); ++k) {
                if (!sites.contains({&s, k})) continue;
                if (s.kind == action::assign) {
                    const expr to = pin_operands(s.where, s.target, out);
                    return copy_value(*code, s.where, to, s.operands[0], out);
                }
                const expr copy = place_of(new_temporary(s.operands[k]->of, "copy"));
                out.push_back(declare(s.where, copy->named));
                copy_value(*code, s.where, copy, std::exchange(s.operands[k], copy), out);
            }
            out.push_back(std::move(s));
        });
}

bool is_private_place(const expr& e) {
    if (!is_place(e)) return false;
    const expr& root = root_of(e);
    if (root->kind == op::deref) return root->operands[0]->of->where == space::private_memory;
    return root->named && root->named->kept == storage::automatic;
}

/// Finds the arguments that would tell if a function took their address in place of a copy.
class argument_finder {
public:
    std::set<operand_site> changing;

    /// After its callees.
    void visit(const function& code) {
        analysis::usage& uses = usages_.try_emplace(&code, code).first->second;
        std::set<std::pair<const stmt*, const variable_node*>> only_reads;
        for (const analysis::home& each : analysis::find_homes(code))
            if (uses.is_register(each.named.get()) && uses[each.named.get()].reads == 1)
                only_reads.emplace(&(*each.block)[each.last], each.named.get());
        visit_statements(code.body, [&](const stmt& s) {
            for (std::size_t k = 0; s.callee && k < s.operands.size(); ++k) {
                const expr& argument = s.operands[k];
                if (!is_record(argument->of) || !is_private_place(argument)) continue;
                const variable_node* original = variable_of(argument);
                if (only_reads.contains({&s, original})) continue;
                const analysis::variable_use use =
                    usages_.at(s.callee)[s.callee->parameters[k].get()];
                if (use.writes > 1 || use.escapes ||
                    (effects_.of(*s.callee).writes && !uses.is_register(original)))
                    changing.insert({&s, k});
            }
        });
    }

private:
    analysis::effect_table effects_;
    std::unordered_map<const function*, analysis::usage> usages_;
};

} // namespace

void split_copies_between_stores(function& root, const analysis::array_parameters& arrays) {
    split_at(root, copy_finder(root, arrays).between_stores);
}

void copy_changing_arguments(function& root) {
    argument_finder finder;
    for (const function* code : callees_first(root)) finder.visit(*code);
    split_at(root, finder.changing);
}

} // namespace cleat::passes
