#include "tile/edge_assumptions.hpp"

namespace cleat::tiling {
namespace {

using namespace ir;
using analysis::as_constant;

// These keep the extremes far from overflow.
constexpr std::int64_t most_passes = 1 << 20;
constexpr std::int64_t steepest = 1 << 24;
constexpr std::int64_t farthest = std::int64_t{1} << 62;

/// The launch's guard keeps the index this far from the end of an int.
constexpr std::int64_t widest_border = 32;

} // namespace

edge_assumptions::edge_assumptions(const tile& work, edges which, resolver resolve)
    : work_(work), which_(which), resolve_(std::move(resolve)), reader_({work.lane.get()}),
      spans_{{work.lane, long_value(work.lanes - 1)}} {}

bool edge_assumptions::has_lane(const expr& resolved) const {
    return resolved && mentions(resolved, work_.lane.get());
}

bool edge_assumptions::moves(const expr& resolved) const {
    return analysis::mentions_any(resolved, reader_.moving);
}

std::optional<std::int64_t> edge_assumptions::slope(symbolic value, const variable& along) {
    const auto found = as_constant(reader_.along(value, along).factor);
    return found && std::abs(*found) <= steepest ? found : std::nullopt;
}

/// Null unless it is linear, with a literal slope along each span.
analysis::symbolic edge_assumptions::read(const expr& resolved) {
    const symbolic value = resolved ? reader_.exact(resolved) : nullptr;
    return value && std::ranges::all_of(
                        spans_, [&](const span& each) { return bool(slope(value, each.runs)); })
               ? value
               : nullptr;
}

/// `value` at the corner where `guide` is highest, or lowest.
expr edge_assumptions::at_corner(symbolic value, symbolic guide, bool highest, conditions& needs) {
    analysis::symbol_table& symbols = reader_.symbols;
    for (const span& each : spans_) {
        const auto [factor, rest] = reader_.along(value, each.runs);
        if (factor->empty()) continue;
        needs.insert(needs.end(), each.needs.begin(), each.needs.end());
        const auto rise = as_constant(reader_.along(guide, each.runs).factor);
        const symbolic last = is_literal(each.last) ? symbols.constant(each.last->number)
                                                    : symbols.stand_for(each.last);
        value = (rise.value_or(1) > 0) == highest
                    ? symbols.add(rest, symbols.multiply(factor, last))
                    : rest;
    }
    return symbols.to_expr(value);
}

/// Whether it is the lane's index and a small literal, which fits the type in every launch.
bool edge_assumptions::is_near_index(symbolic value, type in) {
    const auto apart = as_constant(reader_.symbols.subtract(
        value, reader_.modular(binary(op::add, place_of(work_.first), place_of(work_.lane)))));
    return apart && in->size >= 4 && *apart >= (in->is_signed ? -widest_border : 0) &&
           *apart <= widest_border;
}

/// Adds that nothing which was read wraps, and that the `compared` values do not overflow at a
/// corner, which may be an idle lane or pass. False if that cannot be said.
bool edge_assumptions::add_ranges(std::initializer_list<symbolic> compared, conditions& needs) {
    for (const auto& [value, in] : std::exchange(reader_.conditions, {})) {
        if (is_near_index(value, in)) continue;
        const bool is_ordered = std::ranges::all_of(
            spans_, [&](const span& each) { return bool(slope(value, each.runs)); });
        // An anchored value has 32 bits in each part, so its ends are exact whatever its slope.
        if (in->size < 4 || (!is_ordered && (!reader_.anchor || in->size > 4))) return false;
        const std::int64_t bits = 8 * in->size - (in->is_signed ? 1 : 0);
        const expr low = at_corner(value, value, false, needs);
        const expr high = at_corner(value, value, true, needs);
        if (!low || !high) return false;
        const std::int64_t end = in->size == 8 ? farthest : std::int64_t{1} << bits;
        // Without a literal slope there is no telling which end is the low one.
        for (const expr& corner : {low, is_ordered ? low : high})
            needs.push_back(binary(op::greater_equal, corner, in->is_signed ? -end : 0));
        needs.push_back(binary(op::less, in->size == 8 ? low : high, end));
        if (!is_ordered) needs.push_back(binary(op::less, low, end));
    }
    const auto may_be_large = [&](const auto& term) {
        return term.first.size() > 2 || std::abs(term.second) > steepest << 8 ||
               std::ranges::any_of(term.first, [&](analysis::atom part) {
                   const expr& source = reader_.symbols[part].source;
                   return source->of->size == 8 && !work_.extents.contains(source->named.get());
               });
    };
    for (const symbolic value : compared) {
        if (std::ranges::none_of(*value, may_be_large) ||
            reader_.symbols.made_by(value, analysis::symbol::expression))
            continue;
        const expr low = at_corner(value, value, false, needs);
        if (!low) return false;
        needs.insert(needs.end(),
                     {binary(op::greater, low, -farthest), binary(op::less, low, farthest)});
    }
    return true;
}

/// The conditions are tested before the tile starts, where a division has no guard but them.
bool edge_assumptions::assume(const conditions& needs) {
    const std::size_t known = assumed.size();
    const auto is_assumed = [&](const expr& condition) {
        return is_number(condition, 1) || std::ranges::any_of(assumed, [&](const expr& each) {
                   return same(each, condition);
               });
    };
    const auto can_trap = [&](const expr& e) {
        return divides_integers(e) &&
               !is_assumed(binary(op::greater, convert(long_type(), e->operands[1]), 0));
    };
    for (const expr& condition : needs) {
        if (is_number(condition, 0) || any_node(condition, can_trap)) {
            assumed.resize(known);
            return false;
        }
        if (!is_assumed(condition)) assumed.push_back(condition);
    }
    pays = pays || spans_.size() > 1;
    return true;
}

/// What the gap between two sides is like far from both ends of the row: 1 or -1, or 0 if that is
/// unknown.
int edge_assumptions::interior_sign(symbolic gap) {
    const auto [per_lane, rest] = reader_.along(gap, work_.lane);
    const std::int64_t rise = *as_constant(per_lane);
    std::int64_t per_extent = 0;
    for (const auto& [factors, coefficient] : *rest) {
        const variable_node* named =
            factors.size() == 1 ? reader_.symbols[factors[0]].source->named.get() : nullptr;
        if (work_.extents.contains(named))
            per_extent += coefficient;
        else if (factors.empty() ? std::abs(coefficient) > widest_border
                                 : named != work_.first.get())
            return 0;
    }
    if (per_extent == 0) return rise > 0 ? 1 : -1;
    return per_extent == (rise > 0 ? -1 : 1) ? static_cast<int>(per_extent) : 0;
}

/// Null where it stays as it is.
expr edge_assumptions::decide_comparison(const expr& test, bool is_guard) {
    const symbolic left = read(test->operands[0]);
    const symbolic right = read(test->operands[1]);
    conditions needs;
    if (!left || !right || !add_ranges({left, right}, needs)) return nullptr;
    const symbolic gap = reader_.symbols.subtract(left, right);
    const auto counts = [&](const span& each) { return slope(gap, each.runs) != 0; };
    if (!reader_.symbols.to_expr(gap) || (which_ == edges::borders && !counts(spans_[0])))
        return nullptr;
    const auto compare = [&](op kind, bool highest) {
        const expr first = at_corner(left, gap, highest, needs);
        return binary(kind, first, at_corner(right, gap, highest, needs));
    };
    const int sign = which_ == edges::borders ? interior_sign(gap) : 0;
    if (which_ == edges::borders && sign == 0 && (!is_guard || !test->operands[0]->of->is_signed))
        return nullptr;

    expr outcome = boolean(test->kind == op::not_equal);
    expr holds;
    if (test->kind == op::equal || test->kind == op::not_equal) {
        // As with `if (j == i) continue`, which some pass is bound to meet.
        if (std::any_of(spans_.begin() + 1, spans_.end(), counts) || !counts(spans_[0]))
            return nullptr;
        holds = either(compare(op::greater, false), compare(op::less, true));
    } else if (sign != 0) {
        outcome = binary(test->kind, long_value(sign), 0);
        holds = compare(test->kind, sign < 0);
        if (outcome->number == 0) holds = logical_not(holds);
    } else {
        outcome = compare(test->kind, false);
        holds = binary(op::equal, outcome, compare(test->kind, true));
    }
    needs.push_back(holds);
    return assume(needs) ? outcome : nullptr;
}

// Of a clamp whose test is decided, keeps the arm that moves with the lane, or the plainer one if
// both do.
expr edge_assumptions::decide_choice(const expr& e) {
    const expr test = resolve_(e->operands[0]);
    if (!test || moves(test) || !mentions(test, work_.first.get())) return nullptr;
    const expr if_true = resolve_(e->operands[1]);
    const expr if_false = resolve_(e->operands[2]);
    if (!if_true || !if_false || (!has_lane(if_true) && !has_lane(if_false))) return nullptr;
    const bool outcome =
        has_lane(if_true) && (!has_lane(if_false) || if_true->weight < if_false->weight);
    return assume({outcome ? test : logical_not(test)}) ? e->operands[outcome ? 1 : 2] : nullptr;
}

// x / n, x % n and x & (n - 1), while x stays within one period.
expr edge_assumptions::decide_period(const expr& e, const expr& resolved) {
    constexpr std::int64_t shortest_period = 63;
    const expr& n = resolved->operands[1];
    const symbolic x = moves(n) || (is_literal(n) && n->number < shortest_period)
                           ? nullptr
                           : read(resolved->operands[0]);
    if (!x || *slope(x, work_.lane) > 4) return nullptr;
    const expr size = convert(long_type(), n);
    expr start;
    if (which_ == edges::wraps) {
        // A neighbour's column, wrapped around; not a pattern such as x % n or (x + y) % n.
        analysis::symbol_table& symbols = reader_.symbols;
        const symbolic shift = symbols.subtract(
            x, reader_.modular(binary(op::add, place_of(work_.first), place_of(work_.lane))));
        if (e->kind != op::remainder || is_literal(n) || shift->empty() ||
            (!as_constant(shift) && !as_constant(symbols.subtract(shift, reader_.modular(n)))))
            return nullptr;
        // An index seldom passes an extent, so the period is known.
        if (analysis::mentions_any(n, work_.extents) && (n->named || n->kind == op::convert))
            start = as_constant(shift) ? long_value(0) : size;
    }
    conditions needs;
    if (!add_ranges({x}, needs)) return nullptr;
    const bool is_mask = e->kind == op::bit_and;
    const expr low = at_corner(x, x, false, needs);
    const expr high = at_corner(x, x, true, needs);
    if (!start)
        start = binary(op::subtract, low, binary(is_mask ? op::bit_and : op::remainder, low, size));
    else
        needs.push_back(binary(op::greater_equal, low, start));
    needs.insert(needs.end(), {binary(op::greater, size, 0), binary(op::greater_equal, low, 0),
                               binary(is_mask ? op::less_equal : op::less,
                                      binary(op::subtract, high, start), size)});
    const expr bits = convert(ulong_type(), size);
    if (is_mask)
        needs.push_back(binary(op::equal, binary(op::bit_and, bits, binary(op::add, bits, 1)), 0));
    if (!assume(needs)) return nullptr;
    pays = pays || !is_mask;
    if (e->kind == op::divide) return convert(e->of, binary(op::divide, low, size));
    return binary(op::subtract, e->operands[0], convert(e->of, start));
}

expr edge_assumptions::decide(const expr& tree, bool is_guard) {
    return rewrite(tree, [&](const expr& e) {
        const bool is_period = divides_integers(e) || (e->kind == op::bit_and && is_integer(e->of));
        const bool is_test = is_comparison(e->kind) && is_integer(e->operands[0]->of);
        expr decided;
        reader_.conditions.clear();
        if (e->kind == op::select && is_integer(e->of) && which_ == edges::all) {
            decided = decide_choice(e);
        } else if ((is_period && which_ != edges::borders) || (is_test && which_ != edges::wraps)) {
            const expr resolved = resolve_(e);
            if (has_lane(resolved) && resolved->kind == e->kind)
                decided =
                    is_test ? decide_comparison(resolved, is_guard) : decide_period(e, resolved);
        }
        return decided ? decided : e;
    });
}

expr edge_assumptions::enter_loop(const variable& runs, const expr& count, const expr& bound) {
    reader_.moving.insert(runs.get());
    reader_.conditions.clear();
    spans_.push_back({runs});
    const symbolic from = read(resolve_(count));
    const symbolic to = read(resolve_(bound));
    conditions needs;
    if (from && to) {
        const auto [per_pass, passes] = reader_.along(reader_.symbols.subtract(to, from), runs);
        // The test itself runs once more than the body.
        const expr all = spans_.back().last = reader_.symbols.to_expr(passes);
        if (all && as_constant(per_pass) == -1 && !reader_.moves(passes)) {
            needs = {binary(op::greater, all, 0), binary(op::less_equal, all, most_passes)};
            if (add_ranges({from, to}, needs)) {
                spans_.back() = {runs,
                                 reader_.symbols.to_expr(
                                     reader_.symbols.subtract(passes, reader_.symbols.constant(1))),
                                 needs};
                return spans_.back().last;
            }
        }
    }
    spans_.pop_back();
    return nullptr;
}

std::optional<linear> linear_in_lane(const tile& work, const expr& formula) {
    edge_assumptions edges(work, edges::all, std::identity());
    analysis::integer_reader& reader = edges.reader_;
    reader.anchor = work.lane;
    const expr decided = edges.decide(convert(long_type(), formula));
    reader.conditions.clear();
    const analysis::symbolic value = reader.modular(decided);
    std::vector<expr> needs;
    if (!value || !edges.add_ranges({}, needs) || !edges.assume(needs)) return std::nullopt;
    const auto [stride, first] = reader.along(value, work.lane);
    if (reader.moves(stride)) return std::nullopt;
    return linear{reader.symbols.to_expr(first), reader.symbols.to_expr(stride),
                  std::move(edges.assumed)};
}

} // namespace cleat::tiling
