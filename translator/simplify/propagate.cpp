#include "analysis/loops.hpp"
#include "analysis/usage.hpp"
#include "simplify/simplify.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

// Past this a folded expression gets hard to read.
constexpr int heaviest_fold = 48;
constexpr int heaviest_address = 24;

bool is_trivial(const expr& e) {
    return e->operands.empty() ||
           (e->kind == op::convert && !is_floating(e->of) && is_trivial(e->operands[0]));
}

expr load_constant(const expr& place) {
    const variable_node* root = variable_of(place);
    if (!root || root->kept != storage::constant || is_aggregate(place->of)) return place;
    const auto offset = offset_in_root(place);
    if (!offset || *offset < 0 || *offset + place->of->size > root->of->size) return place;
    auto next = root->contents.lower_bound(*offset + place->of->size);
    if (next == root->contents.begin()) return zero(place->of);
    const auto& [at, scalar] = *--next;
    if (at + scalar->of->size <= *offset) return zero(place->of);
    return at == *offset && scalar->of == place->of ? scalar : place;
}

// A number that is reached as another of its size, as by reinterpret_cast or memcpy.
bool is_scalar_pun(const expr& place) {
    const auto is_plain = [](type of) { return is_integer(of) || is_floating(of); };
    return place->kind == op::member && place->number == 0 && is_plain(place->of) &&
           is_plain(place->operands[0]->of) && place->of->size == place->operands[0]->of->size;
}

// Members of a union can. A copy from one to the other needs its temporary.
bool overlap_partly(const expr& a, const expr& b) {
    if (!is_aggregate(a->of) || !is_place(b) || !same(root_of(a), root_of(b))) return false;
    const auto first = offset_in_root(a);
    const auto second = offset_in_root(b);
    return first && second && *first != *second && std::abs(*first - *second) < a->of->size;
}

// No unsigned number is below zero or above its type's largest.
expr fold_extreme_comparison(const expr& e) {
    if (e->kind != op::less && e->kind != op::greater) return e;
    const expr& low = e->operands[e->kind == op::less ? 0 : 1];
    const expr& high = e->operands[e->kind == op::less ? 1 : 0];
    if (!is_integer(low->of) || low->of->is_signed) return e;
    return is_number(high, 0) || (low->kind == op::integer && same(low, integer(low->of, -1)))
               ? boolean(false)
               : e;
}

// Drivers take long to build many copies of a large body, or of a math function. That pays only
// where it may turn a private array into variables.
bool is_worth_building(const block& body, int passes) {
    constexpr int heaviest = 2000;
    constexpr int weight_of_call = 250;
    int weight = weight_of(body);
    bool has_subscript = false;
    visit_nodes(body, [&](const expr& e) {
        if (is_long_call(e)) weight += weight_of_call;
        const variable_node* array = e->kind == op::element ? variable_of(e) : nullptr;
        has_subscript =
            has_subscript || (array && array->kept == storage::automatic && !offset_in_root(e));
    });
    return has_subscript || passes * weight <= heaviest;
}

class propagator {
public:
    propagator(function& code, effort how, bool unrolls_nests)
        : code_(code), how_(how), unrolls_nests_(unrolls_nests), uses_(code) {}

    bool left_a_nest() const { return left_a_nest_; }

    bool run() {
        visit_nested(code_.body);
        return changed_;
    }

private:
    /// Valid while nothing that the value depends on has been assigned since. Null stands for
    /// memory.
    struct binding {
        expr value;
        std::vector<std::pair<const variable_node*, int>> versions;
        /// For a value that is not free to compute: the only loop depth where it may be used.
        std::optional<int> depth;
    };

    expr known_value(const variable_node* named) {
        const auto found = bindings_.find(named);
        if (found == bindings_.end() || found->second.depth.value_or(depth_) != depth_)
            return nullptr;
        for (const auto& [source, version] : found->second.versions)
            if (versions_[source] != version) return nullptr;
        return found->second.value;
    }

    expr load(const expr& place) {
        const expr& root = root_of(place);
        if (root->kind == op::deref && root->operands[0]->kind == op::select &&
            !is_aggregate(place->of)) {
            const auto& choice = root->operands[0]->operands;
            return select(choice[0], load(with_root(place, deref(choice[1]))),
                          load(with_root(place, deref(choice[2]))));
        }
        if (is_scalar_pun(place)) return reinterpret(place->of, load(place->operands[0]));
        if (root->named) {
            const expr known = known_value(root->named.get());
            const bool can_replace =
                known && (root == place || is_place(known) || known->kind == op::zero);
            if (can_replace) return load_constant(with_root(place, known));
        }
        return load_constant(place);
    }

    expr locate(const expr& place) {
        return map_place_operands(place, [&](const expr& operand) { return value(operand); });
    }

    expr value(const expr& e) {
        if (is_place(e)) return load(locate(e));
        if (e->kind == op::address)
            return map_operands(e, [&](const expr& place) { return locate(place); });
        return fold_extreme_comparison(
            map_operands(e, [&](const expr& operand) { return value(operand); }));
    }

    bool is_free(const expr& e) {
        if (uses_.reads_memory(e)) return false;
        if (is_trivial(e)) return true;
        if (is_pointer(e->of)) return e->weight <= heaviest_address;
        if (is_place(e)) return offset_in_root(e) && variable_of(e);
        return is_integer(e->of) && (e->kind == op::add || e->kind == op::subtract) &&
               e->weight <= 3;
    }

    // A variable of the user's stays, unless it is a constant or keeps another in memory.
    bool may_dissolve(const variable_node* named, const expr& e) {
        if (named->is_temporary || how_ == effort::flatten || (code_.is_plumbing && is_literal(e)))
            return true;
        if (is_pointer(e->of))
            return e->kind == op::select || (e->kind == op::address && variable_of(e->operands[0]));
        return uses_[named].writes == 1 && (is_literal(e) || e->kind == op::function_address);
    }

    void bind(const variable_node* named, const expr& e) {
        if (uses_[named].is_punned || !may_dissolve(named, e) || mentions(e, named)) return;
        binding made{e, {{named, versions_[named]}}};
        if (!is_free(e)) {
            const bool is_single_use = uses_[named].reads == 1 && named->is_temporary;
            if (!is_single_use || e->weight > heaviest_fold) return;
            made.depth = depth_;
            if (uses_.reads_memory(e)) made.versions.emplace_back(nullptr, versions_[nullptr]);
        }
        visit_loads(e, [&](const expr& place) {
            if (const variable_node* source = variable_of(place))
                made.versions.emplace_back(source, versions_[source]);
        });
        bindings_[named] = std::move(made);
        bound_.push_back(named);
    }

    void visit_assignment(stmt s, block& out) {
        const variable_node* named = s.target->named.get();
        const bool is_register = uses_.is_register(named);
        // Name the condition of a choice between addresses, so that the choice itself is free.
        if (const expr choice = s.operands[0];
            is_register && choice->kind == op::select && is_pointer(choice->of) &&
            uses_[named].reads > 1 && uses_[named].writes == 1 && choice->operands[0]->weight > 1) {
            const expr condition = place_of(new_temporary(bool_type(), "is_first"));
            const expr cheaper = select(condition, choice->operands[1], choice->operands[2]);
            if (is_free(cheaper) && !is_free(choice)) {
                out.push_back(declare(s.where, condition->named));
                out.push_back(assign(s.where, condition, choice->operands[0]));
                s.operands[0] = cheaper;
            }
        }
        if (same(s.target, s.operands[0])) return;
        note_effects(s);
        if (is_register) bind(named, s.operands[0]);
        out.push_back(std::move(s));
    }

    void note_effects(const stmt& s) {
        if (s.target && variable_of(s.target)) ++versions_[variable_of(s.target)];
        if (analysis::writes_memory(s, uses_)) ++versions_[nullptr];
    }

    // The passes of a loop whose counters start known and are changed only by its step.
    std::optional<int> count_passes(const stmt& s, int most) {
        if (!analysis::starts_with_exit_test(s)) return std::nullopt;
        const block& body = s.blocks[0];
        analysis::variable_set unknown;
        for (const stmt& inner : body) unknown.merge(analysis::assigned_in(inner));
        // A value that names a changing variable would be stale in the next pass.
        const analysis::variable_set changing = analysis::assigned_in(s);
        const auto goes_stale = [&](const expr& value) {
            return any_node(value, [&](const expr& e) {
                return uses_.is_register(e->named.get()) && changing.contains(e->named.get());
            });
        };
        std::unordered_map<const variable_node*, expr> counters;
        const auto evaluate = [&](const expr& e) {
            return rewrite(e, [&](const expr& node) {
                if (!uses_.is_register(node->named.get()) || is_aggregate(node->of) ||
                    unknown.contains(node->named.get()))
                    return node;
                const expr known = counters.contains(node->named.get())
                                       ? counters[node->named.get()]
                                       : known_value(node->named.get());
                return known && is_free(known) && !goes_stale(known) ? known : node;
            });
        };
        for (int passes = 0; passes <= most; ++passes) {
            const expr is_done = evaluate(body[0].operands[0]);
            if (is_done->kind != op::integer) return std::nullopt;
            if (is_done->number != 0) return passes;
            for (const stmt& step : s.blocks[1]) {
                if (step.kind != action::assign || !step.target->named) return std::nullopt;
                const expr next = evaluate(step.operands[0]);
                if (goes_stale(next)) unknown.insert(step.target->named.get());
                counters[step.target->named.get()] = next;
            }
        }
        return std::nullopt;
    }

    bool unroll(const stmt& s, block& out) {
        if (how_ == effort::readable && !code_.is_plumbing) return false;
        const auto [most_passes, heaviest] =
            how_ == effort::flatten ? std::pair{32, 3000} : std::pair{4, 400};
        const auto passes = count_passes(s, most_passes);
        if (!passes || *passes * weight_of(s.blocks[0]) > heaviest ||
            any_statement(
                s, [](const stmt& inner) { return inner.called && inner.called->is_convergent(); }))
            return false;
        if (how_ == effort::flatten && !is_worth_building(s.blocks[0], *passes)) return false;
        // An inner loop that goes as far as this one's counter would be unrolled in every copy.
        constexpr int heaviest_triangle = 12'000;
        if (contains(s.blocks[0], action::loop) &&
            *passes * *passes / 2 * weight_of(s.blocks[0]) > heaviest_triangle)
            return false;
        if (!unrolls_nests_ && contains(s.blocks[0], action::loop)) {
            left_a_nest_ = true;
            return false;
        }
        block copies;
        for (int pass = 0; pass < *passes; ++pass) {
            block body(s.blocks[0].begin() + 1, s.blocks[0].end());
            renew_labels(body, code_);
            const int label = code_.new_label();
            visit_statements(body, [&](stmt& inner) {
                if (inner.kind == action::next && inner.label == s.label)
                    inner = labelled(action::exit, inner.where, label);
            });
            append_scope(scope(s.where, label, std::move(body)), copies);
            append(copies, s.blocks[1]);
        }
        block whole;
        append_scope(scope(s.where, s.label, std::move(copies)), whole);
        visit_block(whole, out);
        return true;
    }

    static void append_scope(stmt s, block& out) {
        if (targets_label(s, action::exit, s.label))
            out.push_back(std::move(s));
        else
            append(out, std::move(s.blocks[0]));
    }

    void take_known_case(stmt& s, block& out) {
        const auto matches = [&](const case_labels& c) {
            return std::ranges::count(c.values, s.operands[0]->number) > 0;
        };
        auto taken = std::ranges::find_if(s.cases, matches);
        if (taken == s.cases.end()) taken = std::ranges::find_if(s.cases, &case_labels::is_default);
        block rest;
        for (auto k = static_cast<std::size_t>(taken - s.cases.begin());
             k < s.blocks.size() && !never_falls_through(rest); ++k)
            append(rest, std::move(s.blocks[k]));
        block whole;
        append_scope(scope(s.where, s.label, std::move(rest)), whole);
        visit_block(whole, out);
    }

    void visit(stmt s, block& out) {
        if (s.kind == action::loop && unroll(s, out)) {
            changed_ = true;
            return;
        }
        const auto update = [&](expr& e, const expr& replaced) {
            changed_ = changed_ || !same(e, replaced);
            e = replaced;
        };
        if (s.target) update(s.target, locate(s.target));
        for (expr& operand : s.operands) {
            const expr replaced = value(operand);
            if (s.kind != action::assign || !overlap_partly(s.target, replaced))
                update(operand, replaced);
        }

        if (s.kind == action::assign) {
            if (is_scalar_pun(s.target))
                s = assign(s.where, s.target->operands[0],
                           reinterpret(s.target->operands[0]->of, s.operands[0]));
            return visit_assignment(std::move(s), out);
        }
        if ((s.kind == action::branch || s.kind == action::choice) &&
            s.operands[0]->kind == op::integer) {
            changed_ = true;
            if (s.kind == action::choice) return take_known_case(s, out);
            return visit_block(s.blocks[s.operands[0]->number != 0 ? 0 : 1], out);
        }
        if (s.kind == action::loop)
            any_statement(s, [&](const stmt& inner) {
                note_effects(inner);
                return false;
            });
        depth_ += s.kind == action::loop ? 1 : 0;
        for (block& inner : s.blocks) visit_nested(inner);
        depth_ -= s.kind == action::loop ? 1 : 0;
        note_effects(s);
        out.push_back(std::move(s));
    }

    void visit_block(block& body, block& out) {
        for (stmt& s : body) visit(std::move(s), out);
    }

    // What a nested block has learnt holds only inside it.
    void visit_nested(block& body) {
        const std::size_t outer = bound_.size();
        block out;
        out.reserve(body.size());
        visit_block(body, out);
        body = std::move(out);
        for (; bound_.size() > outer; bound_.pop_back()) bindings_.erase(bound_.back());
    }

    function& code_;
    effort how_;
    bool unrolls_nests_;
    bool left_a_nest_ = false;
    analysis::usage uses_;
    std::unordered_map<const variable_node*, binding> bindings_;
    std::unordered_map<const variable_node*, int> versions_;
    std::vector<const variable_node*> bound_;
    int depth_ = 0;
    bool changed_ = false;
};

} // namespace

bool propagate(function& code, effort how) {
    // Inner loops first, so that an outer one is judged by its real size.
    propagator first(code, how, how == effort::readable);
    return first.run() || (first.left_a_nest() && propagator(code, how, true).run());
}

} // namespace cleat::passes
