#include "analysis/integers/definitions.hpp"
#include "analysis/scopes.hpp"
#include "simplify/simplify.hpp"
#include "tile/tile.hpp"

#include <span>

namespace cleat::tiling {
namespace {

using namespace ir;
using analysis::variable_set;

/// What a jump is known by.
using way_out = std::pair<action, int>;

// A parameter's first value is the same for every turn, so a change is made to a copy.
void copy_changed_parameters(function& code) {
    analysis::usage uses(code);
    for (const variable& parameter : code.parameters) {
        if (uses[parameter.get()].writes == 1 || is_aggregate(parameter->of)) continue;
        const expr copy = place_of(new_temporary(parameter->of, parameter->name));
        rewrite_nodes(code.body, [&](const expr& e) { return e->named == parameter ? copy : e; });
        code.body.insert(code.body.begin(), assign(code.where, copy, place_of(parameter)));
    }
}

// An index that is computed again stays linear in the lane, where one that is stored would not.
void spell_out_indices(function& code, const group_indices& indices) {
    constexpr int heaviest = 40;
    analysis::definitions known(code);
    const auto is_index = [&](const expr& e) { return indices.contains(e->named.get()); };
    const auto spelled = [&](const expr& e) {
        if (!e->named || is_floating(e->of) || is_aggregate(e->of)) return e;
        const expr value = known.resolve(e);
        return value && (is_pointer(e->of) ||
                         (value->weight <= heaviest && any_node(value, is_index)))
                   ? value
                   : e;
    };
    visit_statements(code.body, [&](stmt& s) {
        for (expr& operand : s.operands) operand = rewrite(operand, spelled);
        if (s.target && !s.target->named) s.target = rewrite(s.target, spelled);
    });
    passes::remove_dead_code(code);
}

class barrier_cutter {
public:
    barrier_cutter(function& code, const group_indices& indices, std::int64_t turns)
        : code_(code), indices_(indices), turns_(turns), uses_(code), items_(code, differing()) {
        for (const analysis::home& each : analysis::find_homes(code))
            homes_[each.named.get()] = each;
    }

    void run() {
        visit_statements(code_.body, [&](const stmt& s) {
            if (s.kind == action::barrier && (s.called != fn::barrier || !items_.is_in_step(s)))
                throw obstacle{s.where, "the whole group may not reach this barrier together"};
        });
        code_.body = cut(code_.body, {});
    }

private:
    using piece = std::span<const stmt>;

    bool is_own_memory(const expr& e) {
        return e->named && e->named->kept == storage::automatic &&
               (is_aggregate(e->of) || !uses_.is_register(e->named.get())) &&
               std::ranges::count(code_.parameters, e->named) == 0;
    }

    analysis::uniformity::sources differing() {
        analysis::uniformity::sources all;
        visit_nodes(code_.body, [&](const expr& e) {
            if (indices_.contains(e->named.get()) || is_own_memory(e))
                all[e->named.get()] = analysis::shape::varying;
        });
        return all;
    }

    /// It only computes what the whole group agrees on, so once is enough.
    bool is_common(const stmt& s) {
        return !any_statement(s, [&](const stmt& each) {
            return analysis::writes_memory(each, uses_) || items_.is_partial_jump(each) ||
                   any_node(each, [&](const expr& e) { return e->named && !items_.is_uniform(e); });
        });
    }

    /// `at_end` are the jumps that lead to where this block ends anyway.
    block cut(const block& body, const std::vector<way_out>& at_end) {
        block out;
        for (auto first = body.begin(); first != body.end();) {
            const auto end = std::find_if(
                first, body.end(), [](const stmt& s) { return contains(s, action::barrier); });
            write_piece(body, {first, end}, end == body.end() ? at_end : std::vector<way_out>(),
                        out);
            if (end == body.end()) break;
            first = end + 1;
            if (end->kind == action::barrier) continue;
            stmt whole = *end;
            for (std::size_t k = 0; k < whole.blocks.size(); ++k) {
                std::vector<way_out> ends;
                if (whole.kind != action::loop && first == body.end()) ends = at_end;
                if (whole.kind == action::scope) ends.emplace_back(action::exit, whole.label);
                if (whole.kind == action::loop && k == 0)
                    ends.emplace_back(action::next, whole.label);
                whole.blocks[k] = cut(end->blocks[k], ends);
            }
            out.push_back(std::move(whole));
        }
        return out;
    }

    /// Whether the variable's whole life is within one turn of the piece, which is part of `body`.
    bool lives_within(const variable_node* named, const block& body, piece part) const {
        const auto found = homes_.find(named);
        if (found == homes_.end()) return true;
        const analysis::home& home = found->second;
        if (home.block == &body)
            return &body[home.first] >= part.data() && &body[home.last] <= &part.back();
        const auto holds_home = [&](const stmt& s) {
            return std::ranges::any_of(s.blocks, [&](const block& b) { return &b == home.block; });
        };
        return std::ranges::any_of(part,
                                   [&](const stmt& s) { return any_statement(s, holds_home); });
    }

    /// The jumps out of a turn end it. Returns the ones that the group then takes.
    std::vector<stmt> redirect_jumps(piece part, block& copy, const std::vector<way_out>& at_end,
                                     const expr& taken, int turn_label) const {
        std::vector<int> own_labels;
        visit_statements(part, [&](const stmt& s) {
            if (!s.blocks.empty()) own_labels.push_back(s.label);
        });
        const auto leaves = [&](const stmt& s) {
            return is_jump(s) && std::ranges::count(own_labels, s.label) == 0;
        };
        const auto is_harmless = [&](const stmt& s) {
            return std::ranges::count(at_end, way_out(s.kind, s.label)) > 0;
        };
        visit_statements(part, [&](const stmt& s) {
            if (leaves(s) && !is_harmless(s) && items_.is_partial_jump(s))
                throw obstacle{s.where, "only some of the group leave here, between barriers"};
        });
        std::vector<stmt> jumps;
        expand_statements(copy, [&](stmt& s, block& out) {
            if (!leaves(s)) return out.push_back(std::move(s));
            if (!is_harmless(s)) {
                jumps.push_back(s);
                out.push_back(assign(s.where, taken, integer(int_type(), std::ssize(jumps))));
            }
            out.push_back(labelled(action::exit, s.where, turn_label));
        });
        return jumps;
    }

    void write_piece(const block& body, piece part, const std::vector<way_out>& at_end,
                     block& out) {
        for (; !part.empty() && is_common(part.front()); part = part.subspan(1))
            out.push_back(part.front());
        std::size_t length = part.size();
        const bool may_leave = std::ranges::any_of(
            part, [&](const stmt& s) { return can_jump_out(s) && !is_common(s); });
        while (!may_leave && length > 0 && is_common(part[length - 1])) --length;
        if (length > 0)
            write_turns(body, part.first(length),
                        length == part.size() ? at_end : std::vector<way_out>(), out);
        for (const stmt& s : part.subspan(length)) out.push_back(s);
    }

    void write_turns(const block& body, piece part, const std::vector<way_out>& at_end,
                     block& out) {
        const location& where = part.front().where;
        const expr turn = place_of(new_temporary(int_type(), "turn"));
        const expr taken = place_of(new_temporary(int_type(), "way_out"));
        const int label = code_.new_label();
        block copy(part.begin(), part.end());
        const std::vector<stmt> jumps = redirect_jumps(part, copy, at_end, taken, label);
        const auto is_lasting = [&](const expr& e) {
            return e->named && !lives_within(e->named.get(), body, part);
        };
        erase_statements(
            copy, [&](const stmt& s) { return s.kind == action::declare && is_lasting(s.target); });
        const variable_set assigned = analysis::assigned_in(scope(where, label, copy));

        block before;
        block after;
        std::unordered_map<const variable_node*, expr> standing_for;
        const auto in_turn = [&](const expr& e) {
            if (const auto index = indices_.find(e->named.get()); index != indices_.end())
                return index->second(turn);
            if (!is_lasting(e)) return e;
            expr& own = standing_for[e->named.get()];
            if (own) return own;
            const bool changes = assigned.contains(e->named.get());
            if (items_.is_uniform(e)) {
                // Each turn starts from the same value, and leaves the same.
                if (!changes || uses_[e->named.get()].writes == 1) return own = e;
                out.push_back(assign(where, place_of(new_temporary(e->of, "start")), e));
                before.push_back(assign(where, e, out.back().target));
                return own = e;
            }
            if (holds_pointers(e->of))
                throw obstacle{where, "each work-item keeps a pointer of its own across a barrier"};
            variable& kept = kept_[e->named.get()];
            if (!kept) kept = new_variable(e->named->name, array_of(e->of, turns_));
            const expr place = element(place_of(kept), turn);
            if (is_own_memory(e)) return own = place;
            own = place_of(new_temporary(e->of, e->named->name));
            before.push_back(assign(where, own, place));
            if (changes) after.push_back(assign(where, place, own));
            return own;
        };
        rewrite_nodes(copy, in_turn);

        before.push_back(scope(where, label, std::move(copy)));
        append(before, std::move(after));
        if (!jumps.empty()) out.push_back(assign(where, taken, zero(int_type())));
        append(out, counted_loop(code_, where, turn->named, integer(int_type(), turns_),
                                 std::move(before)));
        for (std::int64_t k = 0; k < std::ssize(jumps); ++k)
            out.push_back(branch(where, binary(op::equal, taken, k + 1), {jumps[k]}));
    }

    function& code_;
    const group_indices& indices_;
    std::int64_t turns_;
    analysis::usage uses_;
    const analysis::uniformity items_;
    std::unordered_map<const variable_node*, analysis::home> homes_;
    /// For a variable that outlives its piece, the array with its value in each turn.
    std::unordered_map<const variable_node*, variable> kept_;
};

} // namespace

void cut_at_barriers(function& code, const group_indices& indices, std::int64_t turns) {
    copy_changed_parameters(code);
    spell_out_indices(code, indices);
    hoist_loads(code);
    barrier_cutter(code, indices, turns).run();
}

} // namespace cleat::tiling
