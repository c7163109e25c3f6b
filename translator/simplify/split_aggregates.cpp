#include "analysis/usage.hpp"
#include "simplify/simplify.hpp"

#include <map>

namespace cleat::passes {
namespace {

using namespace ir;

struct candidate {
    std::map<std::int64_t, field> leaves;
    std::map<std::int64_t, expr> parts;
    bool is_used_in_parts = false;
};

class splitter {
public:
    splitter(function& code, effort how)
        : code_(code), how_(how), most_leaves_(how == effort::flatten ? 64 : 20), uses_(code) {}

    bool run() {
        for (const variable& parameter : code_.parameters)
            candidates_[parameter.get()] = std::nullopt;
        visit_statements(code_.body, [&](const stmt& s) { examine(s); });
        std::erase_if(candidates_, [&](const auto& known) {
            return !known.second || !(known.second->is_used_in_parts || how_ == effort::flatten);
        });
        if (candidates_.empty()) return false;
        expand_statements(code_.body, [&](stmt& s, block& out) { split(std::move(s), out); });
        return true;
    }

private:
    std::optional<candidate>& candidate_for(const variable_node* named) {
        const auto [known, is_new] = candidates_.try_emplace(named);
        if (!is_new || !uses_.is_register(named)) return known->second;
        if (!named->is_temporary && how_ == effort::readable && !holds_pointers(named->of))
            return known->second;
        if (const auto all = leaves(named->of, most_leaves_)) {
            known->second.emplace();
            for (const field& leaf : *all) known->second->leaves[leaf.offset] = leaf;
        }
        return known->second;
    }

    static bool has_leaf(const candidate& whole, std::int64_t offset, type of) {
        const auto found = whole.leaves.find(offset);
        return found != whole.leaves.end() && found->second.of->size == of->size &&
               is_bool(found->second.of) == is_bool(of) &&
               is_pointer(found->second.of) == is_pointer(of);
    }

    void examine(const expr& place, bool is_copied) {
        const variable_node* root = variable_of(place);
        if (!root || !is_aggregate(root->of)) return;
        std::optional<candidate>& whole = candidate_for(root);
        if (!whole) return;
        const auto offset = offset_in_root(place);
        const auto parts = leaves(place->of, most_leaves_);
        const bool divides = offset && parts &&
                             (is_copied || !is_aggregate(place->of) || parts->empty()) &&
                             std::ranges::all_of(*parts, [&](const field& leaf) {
                                 return has_leaf(*whole, *offset + leaf.offset, leaf.of);
                             });
        if (!divides)
            whole.reset();
        else if (place->kind != op::variable || parts->empty())
            whole->is_used_in_parts = true;
    }

    void examine(const stmt& s) {
        if (s.kind == action::declare) return;
        const bool copies = s.kind == action::assign &&
                            (is_place(root_of(s.operands[0])) || s.operands[0]->kind == op::zero);
        visit_loads(s,
                    [&](const expr& place) { examine(place, copies && place == s.operands[0]); });
        if (!s.target) return;
        examine(s.target, copies);
        // Only an assignment can convert what it stores.
        const variable_node* root = variable_of(s.target);
        if (s.kind != action::assign && root && is_aggregate(root->of)) candidate_for(root).reset();
    }

    bool is_split(const expr& place) const { return candidates_.contains(variable_of(place)); }

    const expr& part(const variable_node* whole, std::int64_t offset) {
        candidate& known = *candidates_.at(whole);
        expr& made = known.parts[offset];
        const field& leaf = known.leaves.at(offset);
        if (!made) made = place_of(new_temporary(leaf.of, whole->name + leaf.name));
        return made;
    }

    expr replace(const expr& e) {
        if (is_place(e) && is_split(e)) {
            if (is_aggregate(e->of)) return zero(e->of);
            return reinterpret(e->of, part(variable_of(e), *offset_in_root(e)));
        }
        return map_operands(e, [&](const expr& operand) { return replace(operand); });
    }

    void store(const location& where, const expr& target, const expr& value, block& out) {
        const expr to =
            is_split(target) ? part(variable_of(target), *offset_in_root(target)) : replace(target);
        out.push_back(assign(where, to, reinterpret(to->of, replace(value))));
    }

    // The scalars are copied one by one, which must not move either object midway.
    expr pinned(const location& where, const expr& place, block& out) {
        return is_split(place) ? place : pin_operands(where, replace(place), out);
    }

    void split(stmt s, block& out) {
        if (s.kind == action::declare && is_split(s.target)) {
            for (const auto& [offset, leaf] : candidates_.at(variable_of(s.target))->leaves)
                out.push_back(declare(s.where, part(variable_of(s.target), offset)->named));
        } else if (s.kind != action::assign ||
                   (!is_split(s.target) &&
                    !(is_aggregate(s.target->of) && is_split(s.operands[0])))) {
            visit_expressions(s, [&](expr& e) { e = replace(e); });
            out.push_back(std::move(s));
        } else if (!is_aggregate(s.target->of)) {
            store(s.where, s.target, s.operands[0], out);
        } else {
            const expr to = pinned(s.where, s.target, out);
            const expr from = pinned(s.where, s.operands[0], out);
            for (const field& leaf : leaves(to->of, most_leaves_).value_or(std::vector<field>()))
                store(s.where, member(to, leaf), member(from, leaf), out);
        }
    }

    function& code_;
    effort how_;
    std::size_t most_leaves_;
    analysis::usage uses_;
    std::unordered_map<const variable_node*, std::optional<candidate>> candidates_;
};

} // namespace

bool split_aggregates(function& code, effort how) { return splitter(code, how).run(); }

} // namespace cleat::passes
