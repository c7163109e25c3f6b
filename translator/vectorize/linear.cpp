#include "vectorize/linear.hpp"

#include "analysis/polynomial.hpp"

#include <utility>

namespace cleat::vectorize {

using namespace ir;

expr linearizer::last_of(const linear& value) const {
    return binary(op::add, value.first, binary(op::multiply, value.stride, work_.lanes - 1));
}

void linearizer::assume(const expr& condition) {
    if (!is_number(condition, 1) &&
        std::ranges::none_of(assumed, [&](const expr& known) { return same(known, condition); }))
        assumed.push_back(condition);
}

bool linearizer::assume_no_wrap(const linear& value) {
    // Steps this short can pass the type's end only once in a tile, which reverses its two ends.
    constexpr std::int64_t longest_step = 1 << 24;
    const type of = value.first->of;
    const expr step = convert(integer_type(of->size, true), value.stride);
    const expr is_short = binary(op::logical_and, binary(op::less_equal, step, longest_step),
                                 binary(op::greater_equal, step, -longest_step));
    if (of->size < 4 || is_number(is_short, 0)) return false;
    const type wrapping = integer_type(of->size, false);
    const expr last =
        convert(of, last_of({convert(wrapping, value.first), convert(wrapping, step)}));
    assume(is_short);
    assume(select(binary(op::less, step, 0), binary(op::less_equal, last, value.first),
                  binary(op::less_equal, value.first, last)));
    return true;
}

bool linearizer::is_near_index(const linear& value) const {
    constexpr std::int64_t margin = 32;
    auto terms = analysis::to_polynomial(value.first);
    if (!terms || !is_number(value.stride, 1) || !value.first->of->is_signed) return false;
    const std::int64_t literal = (*terms)[{}];
    terms->erase(std::vector<const variable_node*>());
    return literal >= -margin && literal <= margin &&
           *terms == analysis::polynomial{{{work_.first.get()}, 1}};
}

std::optional<linear> linearizer::of_ordered(const expr& e) {
    const bool outer = std::exchange(idle_lanes_count_, true);
    std::optional<linear> value = of(e);
    idle_lanes_count_ = outer;
    if (!value || is_number(value->stride, 0) || is_near_index(*value)) return value;
    return assume_no_wrap(*value) ? value : std::nullopt;
}

bool linearizer::assume_outcome(const expr& test, bool outcome) {
    if (!depends_on_lane(test)) {
        assume(outcome ? test : logical_not(test));
        return true;
    }
    if (test->kind == op::logical_not) return assume_outcome(test->operands[0], !outcome);
    if (test->kind == op::logical_and || test->kind == op::logical_or)
        return assume_outcome(test->operands[0], outcome) &&
               assume_outcome(test->operands[1], outcome);
    if (!is_comparison(test->kind) || !is_integer(test->operands[0]->of)) return false;
    const op kind = outcome ? test->kind : logical_not(test)->kind;
    const auto left = of_ordered(test->operands[0]);
    const auto right = of_ordered(test->operands[1]);
    if (!left || !right || kind == op::equal) return false;

    const auto at_both_ends = [&](op order) {
        // Where the gap only grows, or only shrinks, one end decides.
        const expr slope = convert(integer_type(left->first->of->size, true),
                                   binary(op::subtract, left->stride, right->stride));
        expr at_first = binary(order, left->first, right->first);
        expr at_last = binary(order, last_of(*left), last_of(*right));
        if (slope->kind != op::integer) return binary(op::logical_and, at_first, at_last);
        return (slope->number > 0) == (order == op::less || order == op::less_equal) ? at_last
                                                                                     : at_first;
    };
    assume(kind == op::not_equal
               ? binary(op::logical_or, at_both_ends(op::less), at_both_ends(op::greater))
               : at_both_ends(kind));
    return true;
}

std::optional<linear> linearizer::of_choice(const expr& e) {
    const expr& test = e->operands[0];
    if (!depends_on_lane(test)) {
        const auto first = of(e->operands[1]);
        const auto second = of(e->operands[2]);
        if (!first || !second) return std::nullopt;
        return linear{select(test, first->first, second->first),
                      select(test, first->stride, second->stride)};
    }
    // The interior is the arm that moves with the lane, or the plainer one if both do.
    const expr& if_true = e->operands[1];
    const expr& if_false = e->operands[2];
    bool outcome = depends_on_lane(if_true);
    if (outcome == depends_on_lane(if_false))
        outcome = test->kind == op::not_equal ||
                  (test->kind != op::equal && if_true->weight < if_false->weight);
    return assume_outcome(test, outcome) ? of(outcome ? if_true : if_false) : std::nullopt;
}

// x / n, x % n and x & (n - 1), while all lanes are in one period.
std::optional<linear> linearizer::of_period(const expr& e) {
    const auto x = of(e->operands[0]);
    const expr& n = e->operands[1];
    if (!x || x->stride->kind != op::integer || x->stride->number < 0 || depends_on_lane(n))
        return std::nullopt;
    const bool is_mask = e->kind == op::bit_and;
    if (is_mask) assume(binary(op::equal, binary(op::bit_and, n, binary(op::add, n, 1)), 0));
    assume(binary(op::greater, n, 0));
    assume(binary(op::greater_equal, x->first, 0));
    if (!assume_no_wrap(*x)) return std::nullopt;
    const linear within{binary(is_mask ? op::bit_and : op::remainder, x->first, n), x->stride};
    assume(binary(is_mask ? op::less_equal : op::less, last_of(within), n));
    return e->kind == op::divide ? linear{binary(op::divide, x->first, n), zero(e->of)} : within;
}

std::optional<linear> linearizer::of(const expr& e) {
    if (!depends_on_lane(e)) return linear{e, zero(e->of)};
    if (e->named) return linear{zero(e->of), integer(e->of, 1)};
    if (e->kind == op::select) return of_choice(e);
    if (e->kind == op::divide || e->kind == op::remainder || e->kind == op::bit_and)
        return of_period(e);

    const auto left = of(e->operands[0]);
    if (!left || !is_integer(e->operands[0]->of)) return std::nullopt;
    if (e->kind == op::negate)
        return linear{unary(op::negate, left->first), unary(op::negate, left->stride)};
    if (e->kind == op::convert) {
        const type from = e->operands[0]->of;
        // A signed value cannot wrap in an active lane, unless it was cut down from a longer one.
        const bool may_wrap = !from->is_signed || any_node(e->operands[0], [&](const expr& part) {
            return part->kind == op::convert && part->of == from && depends_on_lane(part) &&
                   part->operands[0]->of->size >= from->size;
        });
        const expr stride = convert(e->of, convert(integer_type(from->size, true), left->stride));
        linear widened{convert(e->of, left->first), stride};
        if (e->of->size > from->size &&
            (may_wrap || (idle_lanes_count_ && !is_near_index(*left)))) {
            const linear unsigned_form{convert(integer_type(from->size, false), left->first),
                                       convert(integer_type(from->size, false), left->stride)};
            assume(binary(op::equal, convert(e->of, convert(from, last_of(unsigned_form))),
                          last_of(widened)));
        }
        // Later steps take it that signed values do not wrap.
        const bool is_cut_down = e->of->is_signed && e->of->size <= from->size;
        if (is_cut_down && !assume_no_wrap(widened)) return std::nullopt;
        return widened;
    }
    if (e->kind == op::shift_left) {
        linear shifted{binary(e->kind, left->first, e->operands[1]),
                       binary(e->kind, left->stride, e->operands[1])};
        if (e->of->is_signed && !assume_no_wrap(shifted)) return std::nullopt;
        return shifted;
    }
    const auto right = of(e->operands[1]);
    if (!right) return std::nullopt;
    if (e->kind == op::add || e->kind == op::subtract)
        return linear{binary(e->kind, left->first, right->first),
                      binary(e->kind, left->stride, right->stride)};
    if (e->kind != op::multiply || (!is_number(left->stride, 0) && !is_number(right->stride, 0)))
        return std::nullopt;
    return linear{binary(op::multiply, left->first, right->first),
                  binary(op::add, binary(op::multiply, left->stride, right->first),
                         binary(op::multiply, left->first, right->stride))};
}

} // namespace cleat::vectorize
