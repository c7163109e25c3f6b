#include "ir/updates.hpp"

#include "ir/walk.hpp"

#include <limits>

namespace cleat::ir {
namespace {

/// Fast math has no infinities or NaNs, so there the largest number stands in for them.
expr beyond_numbers(type of, long double exact, int sign) {
    const long double largest =
        of->size == 4 ? std::numeric_limits<float>::max() : std::numeric_limits<double>::max();
    return builtin(fn::unless_fast, of, {real(of, exact), real(of, sign * largest)});
}

expr extreme_integer(type of, bool is_largest) {
    if (!of->is_signed) return integer(of, is_largest ? -1 : 0);
    const std::int64_t largest = INT64_MAX >> (64 - 8 * of->size);
    return integer(of, is_largest ? largest : -largest - 1);
}

} // namespace

expr combined(atomic_op update, const expr& left, const expr& right) {
    if (update == atomic_op::least) return select(binary(op::less, right, left), right, left);
    if (update == atomic_op::greatest) return select(binary(op::less, left, right), right, left);
    if (update != atomic_op::add && update != atomic_op::multiply)
        return atomic_result(update, left, right);
    const op kind = update == atomic_op::add ? op::add : op::multiply;
    const type of = left->of;
    if (!is_integer(scalar_of(of))) return binary(kind, left, right);
    const type bits = is_vector(of) ? vector_of(integer_type(of->element->size, false), of->count)
                                    : integer_type(std::max<std::int64_t>(of->size, 4), false);
    return convert(of, binary(kind, convert(bits, left), convert(bits, right)));
}

expr identity_of(atomic_op update, type of) {
    using limits = std::numeric_limits<long double>;
    const bool is_real = is_floating(of);
    switch (update) {
    case atomic_op::add: return is_real ? real(of, -0.0L) : zero(of);
    case atomic_op::multiply: return is_real ? real(of, 1) : integer(of, 1);
    case atomic_op::bit_and: return integer(of, -1);
    case atomic_op::least: return beyond_numbers(of, limits::infinity(), 1);
    case atomic_op::greatest: return beyond_numbers(of, -limits::infinity(), -1);
    case atomic_op::min:
    case atomic_op::max:
        return is_real ? beyond_numbers(of, limits::quiet_NaN(), update == atomic_op::min ? 1 : -1)
                       : extreme_integer(of, update == atomic_op::min);
    default: return zero(of);
    }
}

builtin_id exclusive_update(atomic_op update) {
    return &*std::ranges::find_if(builtin_table, [&](const builtin_function& each) {
        return each.is_exclusive && each.update == update;
    });
}

void lower_exclusive_updates(function& code) {
    expand_statements(code.body, [](stmt& s, block& into) {
        if (!s.called || !s.called->is_exclusive) return into.push_back(std::move(s));
        const expr place = pin_operands(s.where, deref(s.operands[0]), into);
        const expr value = place_of(new_temporary(place->of, "operand"));
        into.push_back(assign(s.where, value, s.operands[1]));
        into.push_back(assign(s.where, place, combined(s.called->update, place, value)));
    });
}

} // namespace cleat::ir
