#include "simd/vector_writer.hpp"

#include "tile/speculation.hpp"

#include <bit>

namespace cleat::simd {

using namespace ir;

vector_writer::vector_writer(const tile_plan& planned)
    : plan(planned), lanes(plan.work.lanes), code{.name = plan.work.code.name,
                                                  .where = plan.work.code.where,
                                                  .parameters = plan.work.code.parameters,
                                                  .labels = plan.work.code.labels} {}

expr vector_writer::hold(const expr& value, const char* name) {
    set(place_of(new_temporary(value->of, name)), value);
    return block_->back().target;
}

block vector_writer::in_block(const std::function<void()>& write) {
    block made;
    block* outer = std::exchange(block_, &made);
    write();
    block_ = outer;
    return made;
}

type vector_writer::vector_type(type scalar) const {
    return vector_of(is_bool(scalar) ? int_type() : scalar, lanes);
}

expr vector_writer::variable(const expr& scalar) {
    expr& made = vectors_[scalar->named.get()];
    if (!made) made = place_of(new_temporary(vector_type(scalar->of), scalar->named->name));
    return made;
}

expr vector_writer::splat(const expr& scalar) const {
    return convert(vector_type(scalar->of),
                   is_bool(scalar->of) ? unary(op::negate, convert(int_type(), scalar)) : scalar);
}

expr vector_writer::blend(const expr& set, const expr& if_set, const expr& otherwise) const {
    return select(convert(vector_type(integer_type(if_set->of->element->size, true)), set), if_set,
                  otherwise);
}

expr vector_writer::any_of(const expr& set) const {
    return builtin(lanes == 8 ? fn::any8 : fn::any16, bool_type(), {set});
}
expr vector_writer::all_of(const expr& set) const {
    return logical_not(any_of(unary(op::bit_not, set)));
}
expr vector_writer::bits_of(const expr& set) const {
    return builtin(lanes == 8 ? fn::bits8 : fn::bits16, uint_type(), {set});
}

expr vector_writer::lane_numbers(type of) const {
    std::vector<expr> numbers;
    numbers.reserve(lanes);
    for (int lane = 0; lane < lanes; ++lane) numbers.push_back(integer(of, lane));
    return compose(vector_type(of), std::move(numbers));
}

expr vector_writer::compare_with_lane(const expr& e, const lane_comparison& sides) {
    const expr first = hold(sides.first);
    const expr bound = hold(sides.bound);
    const expr apart = e->operands[0]->of->size < 8
                           ? binary(op::subtract, bound, first)
                           : builtin(fn::sub_sat, long_type(), {bound, first});
    const expr gap = splat(convert(
        int_type(), builtin(fn::clamp, long_type(), {apart, long_value(-1), long_value(lanes)})));
    return sides.has_lane_on_left ? binary(e->kind, lane_numbers(int_type()), gap)
                                  : binary(e->kind, gap, lane_numbers(int_type()));
}

// Processors lack some operations for vectors of 64-bit numbers. Most such numbers are small, so a
// test picks the 32-bit form; drivers drop the test where they can tell.
expr vector_writer::by_size(const expr& is_large, const expr& if_any_is, const expr& if_none_is,
                            const expr& is_native) {
    expr result = place_of(new_temporary(if_any_is->of, "result"));
    emit(declare(where, result->named));
    emit(branch(where,
                either(is_native, any_of(active(convert(vector_type(bool_type()), is_large)))),
                {assign(where, result, if_any_is)}, {assign(where, result, if_none_is)}));
    return result;
}

expr vector_writer::divide_integers(op kind, const expr& left, const expr& right) {
    const expr a = hold(left);
    const expr b = hold(right);
    const auto computed_in = [&](type of) {
        const expr x = convert(vector_type(of), a);
        const expr y = convert(vector_type(of), b);
        const expr quotient =
            builtin(of->size < 8 ? fn::divide : fn::named("cleat_divide_longs"), x->of,
                    {word(describe(of)), word(std::to_string(lanes)), x, y});
        return kind == op::divide ? quotient
                                  : binary(op::subtract, x, binary(op::multiply, quotient, y));
    };
    if (a->of->element->size < 8) return computed_in(a->of->element);
    const expr high_bits = binary(op::shift_right, binary(op::bit_or, a, b), 31);
    return by_size(binary(op::not_equal, high_bits, 0), computed_in(a->of->element),
                   convert(a->of, computed_in(int_type())));
}

expr vector_writer::convert_wide(type to, const expr& wide) {
    const expr x = hold(wide);
    const expr as_ints = convert(vector_type(int_type()), x);
    expr is_large;
    if (is_floating(x->of->element))
        is_large = unary(op::bit_not, binary(op::less, builtin(fn::fabs, x->of, {x}),
                                             splat(real(x->of->element, 0x1p30L))));
    else if (x->of->element->is_signed)
        is_large = binary(op::not_equal, convert(x->of, as_ints), x);
    else
        is_large = binary(op::not_equal, binary(op::shift_right, x, 31), 0);
    return by_size(is_large, convert(to, x), convert(to, as_ints),
                   builtin(fn::named("cleat_converts_longs"), bool_type(), {}));
}

expr vector_writer::value_where(const expr& users, const expr& e) {
    const expr outer = mask;
    if (any_node(e, tiling::truncates)) mask = hold(active(users), "active");
    expr result;
    emit(tiling::always_defined(in_block([&] { result = value(e); })));
    mask = outer;
    return tiling::always_defined(result);
}

bool vector_writer::needs_lazy_value(const expr& e) const {
    if (!tiling::is_lazy(e)) return false;
    const bool stays_a_choice = e->kind == op::select && plan.shapes.is_uniform(e->operands[0]);
    const auto may_be_undefined = [&](const expr& part) {
        return tiling::truncates(part) ||
               (!stays_a_choice && tiling::may_overflow(part) && plan.shapes.is_uniform(part));
    };
    return std::any_of(e->operands.begin() + 1, e->operands.end(),
                       [&](const expr& later) { return any_node(later, may_be_undefined); });
}

expr vector_writer::lazy_value(const expr& e) {
    const expr holds = hold(value(e->operands[0]), "condition");
    const expr fails = unary(op::bit_not, holds);
    if (e->kind == op::logical_or)
        return binary(op::bit_or, holds, value_where(fails, e->operands[1]));
    const expr if_it_holds = value_where(holds, e->operands[1]);
    if (e->kind == op::logical_and) return binary(op::bit_and, holds, if_it_holds);
    return blend(holds, if_it_holds, value_where(fails, e->operands[2]));
}

expr vector_writer::binary_value(const expr& e) {
    if (const auto sides = plan.as_lane_comparison(e)) return compare_with_lane(e, *sides);
    const expr& first = e->operands[0];
    const expr& second = e->operands[1];
    expr left = value(first);
    const bool shifts = e->kind == op::shift_left || e->kind == op::shift_right;
    expr right = shifts && plan.shapes.is_uniform(second) ? convert(first->of, second)
                                                          : convert(left->of, value(second));
    if (divides_integers(e)) {
        // Some lane is active, so a divisor that all have is not 0. But -1 could overflow.
        const bool is_safe = e->of->is_signed ? is_literal(second) && second->number > 0
                                              : plan.shapes.is_uniform(second);
        if (mask && !is_safe) right = blend(mask, right, integer(right->of, 1));
        // A compiler multiplies in place of dividing by a literal, but 64 bits lane by lane.
        if (!is_literal(second) ||
            (e->of->size == 8 && !std::has_single_bit(static_cast<std::uint64_t>(second->number))))
            return divide_integers(e->kind, left, right);
    }
    if (e->kind == op::logical_and || e->kind == op::logical_or)
        return binary(e->kind == op::logical_and ? op::bit_and : op::bit_or, left, right);
    if (!is_comparison(e->kind)) return binary(e->kind, left, right);
    // True is -1 in a vector, which would turn the order of bools around.
    if (is_bool(first->of)) std::swap(left, right);
    return convert(vector_type(bool_type()), binary(e->kind, left, right));
}

expr vector_writer::builtin_value(const expr& e) {
    std::vector<expr> arguments;
    arguments.reserve(e->operands.size());
    for (const expr& operand : e->operands) arguments.push_back(value(operand));
    const type of = vector_type(e->of);
    if (e->called->kind == builtin_kind::predicate) {
        const type result = vector_type(integer_type(e->operands[0]->of->size, true));
        return unary(op::negate, convert(of, builtin(e->called, result, std::move(arguments))));
    }
    if (e->called == fn::abs && e->operands[0]->of->is_signed) {
        // Some drivers' own works on two lanes at a time.
        const expr x = hold(arguments[0]);
        return select(binary(op::less, x, 0), unary(op::negate, reinterpret(of, x)),
                      reinterpret(of, x));
    }
    if (e->called->kind == builtin_kind::elementwise)
        return builtin(e->called, of, std::move(arguments));
    const expr all = hold(arguments[0]);
    std::vector<expr> results;
    results.reserve(lanes);
    for (int lane = 0; lane < lanes; ++lane)
        results.push_back(builtin(e->called, e->of, {swizzle(all, {lane})}));
    return compose(of, std::move(results));
}

expr vector_writer::value(const expr& e) {
    const shape is = plan.shapes.of(e);
    if (is == shape::uniform) return splat(e);
    if (e->named == plan.work.lane) return lane_numbers(e->of);
    if (e->named) return is == shape::formula ? value(plan.expand(e)) : variable(e);
    if (needs_lazy_value(e)) return lazy_value(e);
    if (is_binary(e->kind)) return binary_value(e);
    if (e->kind == op::builtin) return builtin_value(e);

    const type of = vector_type(e->of);
    const type from = e->operands[0]->of;
    const bool is_plain_choice = e->kind == op::select && plan.shapes.is_uniform(e->operands[0]);
    std::vector<expr> parts;
    parts.reserve(e->operands.size());
    for (const expr& operand : e->operands)
        parts.push_back(is_plain_choice && parts.empty() ? operand : value(operand));
    switch (e->kind) {
    case op::convert:
        if (mask && tiling::truncates(e)) parts[0] = blend(mask, parts[0], zero(parts[0]->of));
        if (is_floating(from) != is_floating(e->of) &&
            (is_floating(from) ? e->of : from)->size == 8)
            return convert_wide(of, parts[0]);
        return convert(of, is_bool(from) ? unary(op::negate, parts[0]) : parts[0]);
    case op::reinterpret: return reinterpret(of, parts[0]);
    case op::logical_not: return unary(op::bit_not, parts[0]);
    case op::negate:
    case op::bit_not: return unary(e->kind, parts[0]);
    case op::mul_add: return mul_add(parts[0], parts[1], parts[2]);
    case op::select:
        return is_plain_choice ? select(parts[0], parts[1], parts[2])
                               : blend(parts[0], parts[1], parts[2]);
    default: throw tiling::obstacle{where, "it has an operation with no vector form"};
    }
}

} // namespace cleat::simd
