// Bounds each index over all the lanes of a tile and all the passes of the loops around it. A test
// that comes out the same at both extremes comes out the same everywhere between them.
#include "analysis/loops.hpp"
#include "vectorize/affine.hpp"
#include "vectorize/tile.hpp"

namespace cleat::vectorize {
namespace {

using namespace ir;

// Keeps the extremes far from overflow.
constexpr std::int64_t most_passes = 1 << 20;
constexpr int heaviest_value = 300;

/// The literal that `s` adds to its own target.
std::optional<std::int64_t> step_of(const stmt& s) {
    if (!is_step(s) || !is_integer(s.target->of) || s.target->of->size < 4) return std::nullopt;
    const expr& value = s.operands[0];
    if (value->operands[1]->kind != op::integer) return std::nullopt;
    const std::int64_t step = value->operands[1]->number;
    if (step < -most_passes || step > most_passes) return std::nullopt;
    return value->kind == op::add ? step : -step;
}

/// The comparison that ends a loop, if that is the first thing in it.
expr* exit_test_of(stmt& loop) {
    if (!analysis::starts_with_exit_test(loop)) return nullptr;
    expr& test = loop.blocks[0][0].operands[0];
    return is_comparison(test->kind) ? &test : nullptr;
}

class steadier {
public:
    steadier(tile& work, bool wraps_only) : work_(work), wraps_only_(wraps_only) {
        for (const variable& parameter : work.code.parameters)
            values_[parameter.get()] = place_of(parameter);
        visit_statements(work.code.body, [&](const stmt& s) {
            if (s.target) values_.erase(s.target->named.get());
        });
        values_[work.lane.get()] = place_of(work.lane);
        spans_.push_back({work.lane, long_value(work.lanes - 1)});
    }

    assumption run() {
        visit(work_.code.body);
        expr holds = boolean(true);
        for (const expr& condition : assumed_) holds = binary(op::logical_and, holds, condition);
        return {holds, pays_};
    }

private:
    /// A variable that runs from 0 to `last`, provided that `needs` hold.
    struct span {
        variable runs;
        expr last;
        std::vector<expr> needs = {};
    };
    using conditions = std::vector<expr>;

    /// In terms of the parameters and the spans' variables. Null if it depends on anything else.
    expr resolve(const expr& e) const {
        const auto is_unknown = [&](const expr& node) {
            return node->named && !values_.contains(node->named.get());
        };
        if (any_node(e, is_unknown)) return nullptr;
        const expr value = rewrite(e, [&](const expr& node) {
            return node->named && !is_aggregate(node->of) ? values_.at(node->named.get()) : node;
        });
        return value->weight <= heaviest_value ? value : nullptr;
    }

    bool has_lane(const expr& resolved) const {
        return resolved && mentions(resolved, work_.lane.get());
    }

    affine_reader reader() const {
        std::vector<variable> moving;
        moving.reserve(spans_.size());
        for (const span& each : spans_) moving.push_back(each.runs);
        return affine_reader(std::move(moving));
    }

    /// `value` at the corner where `guide` is highest, or lowest.
    expr at_corner(const affine& value, const affine& guide, bool highest,
                   conditions& needs) const {
        return value.evaluate([&](const expr& atom) {
            const auto found = std::ranges::find(spans_, atom->named, &span::runs);
            if (found == spans_.end()) return atom;
            needs.insert(needs.end(), found->needs.begin(), found->needs.end());
            return (guide.factor_of(found->runs) > 0) == highest ? found->last : long_value(0);
        });
    }

    void add_ranges(const affine_reader& read, conditions& needs) const {
        for (const auto& [value, in] : read.conditions) {
            const std::int64_t bits = 8 * in->size - (in->is_signed ? 1 : 0);
            const expr low = at_corner(value, value, false, needs);
            const expr high = at_corner(value, value, true, needs);
            needs.push_back(
                binary(op::greater_equal, low, in->is_signed ? -(std::int64_t{1} << bits) : 0));
            // The corners are longs, so 64-bit values must stay well away from their end.
            needs.push_back(in->size < 8 ? binary(op::less, high, std::int64_t{1} << bits)
                                         : binary(op::less, low, std::int64_t{1} << 62));
        }
    }

    /// A corner may be an idle lane or pass, where even a long may overflow.
    void add_headroom(const affine& value, conditions& needs) const {
        constexpr std::int64_t limit = std::int64_t{1} << 62;
        const auto is_long = [](const affine::term& each) { return each.atom->of->size == 8; };
        if (std::ranges::none_of(value.terms, is_long) ||
            (value.terms.size() == 1 && value.terms[0].factor == 1 && value.constant == 0))
            return;
        const expr low = at_corner(value, value, false, needs);
        needs.insert(needs.end(), {binary(op::greater, low, -limit), binary(op::less, low, limit)});
    }

    bool is_assumed(const expr& condition, const conditions& too) const {
        const auto is_it = [&](const expr& known) { return same(known, condition); };
        return is_number(condition, 1) || std::ranges::any_of(assumed_, is_it) ||
               std::ranges::any_of(too, is_it);
    }

    /// The conditions are tested before the tile starts, where a division has no guard but them.
    bool assume(const conditions& needs) {
        conditions added;
        for (const expr& condition : needs) {
            const auto can_trap = [&](const expr& e) {
                return (e->kind == op::divide || e->kind == op::remainder) && is_integer(e->of) &&
                       !is_assumed(binary(op::greater, convert(long_type(), e->operands[1]), 0),
                                   added);
            };
            if (is_number(condition, 0) || any_node(condition, can_trap)) return false;
            if (!is_assumed(condition, added)) added.push_back(condition);
        }
        assumed_.insert(assumed_.end(), added.begin(), added.end());
        pays_ = pays_ || spans_.size() > 1;
        return true;
    }

    expr decide_comparison(const expr& e, const expr& test) {
        affine_reader read = reader();
        const auto left = read.read(test->operands[0]);
        const auto right = read.read(test->operands[1]);
        if (!left || !right) return e;
        const affine gap = *left - *right;
        conditions needs;
        add_ranges(read, needs);
        for (const affine& side : {*left, *right}) add_headroom(side, needs);
        const auto compare = [&](op kind, bool highest) {
            return binary(kind, at_corner(*left, gap, highest, needs),
                          at_corner(*right, gap, highest, needs));
        };
        expr outcome = boolean(test->kind == op::not_equal);
        expr is_steady;
        if (test->kind == op::equal || test->kind == op::not_equal) {
            // As with `if (j == i) continue`, which some pass is bound to meet.
            const auto counts = [&](const span& each) { return gap.factor_of(each.runs) != 0; };
            if (std::any_of(spans_.begin() + 1, spans_.end(), counts) || !counts(spans_[0]))
                return e;
            is_steady =
                binary(op::logical_or, compare(op::greater, false), compare(op::less, true));
        } else {
            outcome = compare(test->kind, false);
            is_steady = binary(op::equal, outcome, compare(test->kind, true));
        }
        needs.push_back(is_steady);
        return assume(needs) ? outcome : e;
    }

    // Of a clamp, keeps the arm that moves with the lane, or the plainer one if both do.
    expr decide_choice(const expr& e) {
        const expr test = resolve(e->operands[0]);
        const auto moves = [&](const span& each) { return mentions(test, each.runs.get()); };
        if (!test || std::ranges::any_of(spans_, moves) || !mentions(test, work_.first.get()))
            return e;
        const expr if_true = resolve(e->operands[1]);
        const expr if_false = resolve(e->operands[2]);
        if (!if_true || !if_false || (!has_lane(if_true) && !has_lane(if_false))) return e;
        const bool outcome =
            has_lane(if_true) && (!has_lane(if_false) || if_true->weight < if_false->weight);
        return assume({outcome ? test : logical_not(test)}) ? e->operands[outcome ? 1 : 2] : e;
    }

    // x / n and x % n, while x stays within one period.
    expr decide_period(const expr& e, const expr& resolved) {
        constexpr std::int64_t shortest_period = 63;
        const expr& n = resolved->operands[1];
        const auto moves = [&](const span& each) { return mentions(n, each.runs.get()); };
        if (std::ranges::any_of(spans_, moves) ||
            (n->kind == op::integer && n->number < shortest_period))
            return e;
        affine_reader read = reader();
        const auto x = read.read(resolved->operands[0]);
        if (!x || x->factor_of(work_.lane) > 4) return e;
        // A neighbour's column, wrapped around; not a pattern such as x % n or (x + y) % n.
        const auto is_of_wrap = [&](const affine::term& each) {
            return each.factor == 1 &&
                   (each.atom->named == work_.lane || each.atom->named == work_.first ||
                    same(convert(n->of, each.atom), n));
        };
        if (wraps_only_ && (e->kind != op::remainder || n->kind == op::integer ||
                            !std::ranges::all_of(x->terms, is_of_wrap) ||
                            (x->terms.size() == 2 && x->constant == 0)))
            return e;

        conditions needs;
        add_ranges(read, needs);
        add_headroom(*x, needs);
        const expr period = convert(long_type(), n);
        const expr low = at_corner(*x, *x, false, needs);
        const expr high = at_corner(*x, *x, true, needs);
        const expr start = binary(op::subtract, low, binary(op::remainder, low, period));
        needs.insert(needs.end(),
                     {binary(op::greater, period, 0), binary(op::greater_equal, low, 0),
                      binary(op::less, binary(op::subtract, high, start), period)});
        if (!assume(needs)) return e;
        pays_ = true;
        if (e->kind == op::divide) return convert(e->of, binary(op::divide, low, period));
        const expr turns = place_of(new_temporary(e->of, "period_start"));
        values_[turns->named.get()] = convert(e->of, start);
        before_.push_back(assign(where_, turns, convert(e->of, start)));
        return binary(op::subtract, e->operands[0], turns);
    }

    expr decide(const expr& e) {
        const bool divides = e->kind == op::divide || e->kind == op::remainder;
        if (wraps_only_ && !divides) return e;
        if (e->kind == op::select && is_integer(e->of)) return decide_choice(e);
        if ((!divides && !is_comparison(e->kind)) || !is_integer(e->operands[0]->of)) return e;
        const expr resolved = resolve(e);
        if (!has_lane(resolved) || resolved->kind != e->kind) return e;
        return divides ? decide_period(e, resolved) : decide_comparison(e, resolved);
    }

    /// The last pass of the loop that `test` ends, where spans_.back() counts the passes.
    expr find_last_pass(const expr& test, conditions& needs) {
        if (!test || !is_comparison(test->kind) || test->kind == op::not_equal) return nullptr;
        affine_reader read = reader();
        const auto left = read.read(test->operands[0]);
        const auto right = read.read(test->operands[1]);
        if (!left || !right) return nullptr;
        // The loop goes on while room - step * pass is not negative.
        const variable& pass = spans_.back().runs;
        const bool counts_down = test->kind == op::less || test->kind == op::less_equal ||
                                 (test->kind == op::equal && (*left - *right).factor_of(pass) < 0);
        affine room = counts_down ? *left - *right : *right - *left;
        const std::int64_t step = -room.factor_of(pass);
        room = room + affine{{{place_of(pass), step}}};
        const auto moves = [&](const span& each) { return room.factor_of(each.runs) != 0; };
        if (step <= 0 || std::ranges::any_of(spans_, moves)) return nullptr;

        const auto as_it_is = [](const expr& atom) { return atom; };
        if (test->kind == op::equal)
            needs.push_back(
                binary(op::equal, binary(op::remainder, room.evaluate(as_it_is), step), 0));
        if (test->kind != op::less && test->kind != op::greater) room.constant -= 1;
        const expr distance = room.evaluate(as_it_is);
        needs.insert(needs.end(), {binary(op::greater_equal, distance, 0),
                                   binary(op::less_equal, distance, most_passes)});
        const expr last = binary(op::divide, distance, step);
        // The test itself runs once more.
        spans_.back().last = binary(op::add, last, 1);
        add_ranges(read, needs);
        for (const affine& side : {*left, *right}) add_headroom(side, needs);
        return last;
    }

    void visit_loop(stmt& s, block& out) {
        const auto before = values_;
        for (const variable_node* named : analysis::assigned_in(s)) values_.erase(named);
        const auto invariant = values_;
        expr* test = wraps_only_ ? nullptr : exit_test_of(s);
        if (test) *test = map_operands(*test, [&](const expr& side) { return decide_all(side); });
        append(out, std::exchange(before_, {}));

        const expr pass = place_of(new_temporary(int_type(), "pass"));
        for (const stmt& step : s.blocks[1]) {
            const auto size = step_of(step);
            if (!size || !before.contains(step.target->named.get())) continue;
            const auto sets_it_too = [&](const stmt& other) {
                return &other != &step && other.target && other.target->named == step.target->named;
            };
            if (any_statement(s, sets_it_too)) continue;
            values_[step.target->named.get()] =
                binary(op::add, before.at(step.target->named.get()),
                       binary(op::multiply, convert(step.target->of, pass), *size));
        }

        const expr resolved = test && is_comparison((*test)->kind) ? resolve(*test) : nullptr;
        spans_.push_back({pass->named, nullptr});
        conditions needs;
        const expr last = find_last_pass(resolved, needs);
        if (last) {
            spans_.back() = {pass->named, last, needs};
        } else {
            spans_.pop_back();
            values_ = invariant;
        }
        if (last && has_lane(resolved) && assume(needs)) {
            out.push_back(assign(s.where, pass, zero(int_type())));
            s.blocks[1].push_back(assign(s.where, pass, binary(op::add, pass, 1)));
            *test = binary(op::greater, convert(long_type(), pass), last);
        }
        // The spans leave out the pass on which the test ends the loop.
        visit(s.blocks[0], test ? 1 : 0);
        if (last) spans_.pop_back();
        values_ = invariant;
    }

    expr decide_all(const expr& tree) {
        return rewrite(tree, [&](const expr& e) { return decide(e); });
    }

    void visit(block& body, std::size_t first = 0) {
        block out;
        for (stmt& s : body) {
            where_ = s.where;
            if (first > 0 && &s == body.data()) {
                out.push_back(std::move(s));
                continue;
            }
            for (expr& operand : s.operands) operand = decide_all(operand);
            append(out, std::exchange(before_, {}));
            const expr value = s.kind == action::assign ? resolve(s.operands[0]) : nullptr;
            if (s.kind == action::loop) {
                visit_loop(s, out);
            } else {
                for (block& inner : s.blocks) {
                    const auto outer = values_;
                    visit(inner);
                    values_ = outer;
                }
                for (const variable_node* named : analysis::assigned_in(s)) values_.erase(named);
            }
            if (value && !is_floating(value->of)) values_[s.target->named.get()] = value;
            out.push_back(std::move(s));
        }
        body = std::move(out);
    }

    tile& work_;
    bool wraps_only_;
    /// What each variable is known to hold here, as resolve gives it.
    std::unordered_map<const variable_node*, expr> values_;
    /// The lane, then the passes of the counted loops around the current statement.
    std::vector<span> spans_;
    conditions assumed_;
    /// Statements that the current one needs.
    block before_;
    location where_;
    bool pays_ = false;
};

} // namespace

assumption assume_steady(tile& work) { return steadier(work, false).run(); }

expr assume_unwrapped_columns(tile& work) { return steadier(work, true).run().holds; }

} // namespace cleat::vectorize
