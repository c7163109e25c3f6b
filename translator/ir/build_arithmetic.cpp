// Conversions and operators. Floating-point arithmetic is left to the device; long double is the
// exception, as folding is the only way that it can run.
#include "ir/build.hpp"

#include <bit>
#include <cmath>

namespace cleat::ir {
namespace {

// Adding it changes no number, not even a zero.
bool is_negative_zero(const expr& e) {
    return e->kind == op::real && e->real == 0 && std::signbit(e->real);
}

bool is_integral(type of) { return is_integer(of) || is_bool(of); }
bool is_extended(type of) { return is_floating(of) && of->size > 8; }

bool holds_every_value(type wide, type narrow) {
    if (is_floating(wide)) return is_floating(narrow) && wide->size >= narrow->size;
    if (!is_integer(wide) || !is_integral(narrow)) return false;
    if (is_bool(narrow)) return true;
    if (wide->is_signed == narrow->is_signed) return wide->size >= narrow->size;
    return wide->is_signed && wide->size > narrow->size;
}

long double value_of(const expr& literal) {
    if (literal->kind == op::real) return literal->real;
    if (literal->of->is_signed) return static_cast<long double>(literal->number);
    return static_cast<long double>(static_cast<std::uint64_t>(literal->number));
}

expr convert_literal(type to, const expr& literal) {
    if (is_floating(to)) return real(to, value_of(literal));
    if (literal->kind == op::integer) return integer(to, literal->number);
    if (is_bool(to)) return boolean(literal->real != 0);
    // Undefined, so any number will do. Left to a driver, it could spoil code that never uses it.
    if (!(literal->real >= -0x1p63L && literal->real < 0x1p64L)) return integer(to, 0);
    if (literal->real < 0) return integer(to, static_cast<std::int64_t>(literal->real));
    return integer(to, static_cast<std::int64_t>(static_cast<std::uint64_t>(literal->real)));
}

// T(x * 2^n) is the same whether the product is taken in T or in long double.
expr narrow_exact_product(type to, const expr& product) {
    if (product->kind != op::multiply) return nullptr;
    const expr& widened = product->operands[0];
    const expr& factor = product->operands[1];
    if (widened->kind != op::convert || widened->operands[0]->of != to) return nullptr;
    int exponent = 0;
    if (factor->kind != op::real || std::frexp(factor->real, &exponent) != 0.5L ||
        std::abs(exponent) > 120)
        return nullptr;
    return binary(op::multiply, widened->operands[0], real(to, factor->real));
}

expr convert_pointer(type to, const expr& value) {
    if (value->kind == op::convert && is_pointer(value->operands[0]->of))
        return convert(to, value->operands[0]);
    if (value->kind == op::address && !is_void(to->element))
        return address(member(value->operands[0], 0, to->element), to->where);
    return nullptr;
}

bool compare(op kind, long double a, long double b) {
    switch (kind) {
    case op::equal: return a == b;
    case op::not_equal: return a != b;
    case op::less: return a < b;
    case op::less_equal: return a <= b;
    case op::greater: return a > b;
    default: return a >= b;
    }
}

expr fold_integers(op kind, const expr& left, const expr& right) {
    const type of = left->of;
    const auto a = static_cast<std::uint64_t>(left->number);
    const auto b = static_cast<std::uint64_t>(right->number);
    const auto result = [&](auto bits) { return integer(of, static_cast<std::int64_t>(bits)); };
    const std::uint64_t shift = b & static_cast<std::uint64_t>(8 * of->size - 1);
    switch (kind) {
    case op::add: return result(a + b);
    case op::subtract: return result(a - b);
    case op::multiply: return result(a * b);
    case op::divide:
    case op::remainder:
        if (b == 0 || (of->is_signed && right->number == -1)) return nullptr;
        if (!of->is_signed) return result(kind == op::divide ? a / b : a % b);
        return result(kind == op::divide ? left->number / right->number
                                         : left->number % right->number);
    case op::shift_left: return result(a << shift);
    case op::shift_right: return of->is_signed ? result(left->number >> shift) : result(a >> shift);
    case op::bit_and: return result(a & b);
    case op::bit_or: return result(a | b);
    case op::bit_xor: return result(a ^ b);
    default: return nullptr;
    }
}

expr fold_literals(op kind, const expr& left, const expr& right) {
    if (is_comparison(kind)) return boolean(compare(kind, value_of(left), value_of(right)));
    if (left->kind == op::integer) return fold_integers(kind, left, right);
    if (!is_extended(left->of)) return nullptr;
    switch (kind) {
    case op::add: return real(left->of, left->real + right->real);
    case op::subtract: return real(left->of, left->real - right->real);
    case op::multiply: return real(left->of, left->real * right->real);
    default: return real(left->of, left->real / right->real);
    }
}

expr fold_integer_identity(op kind, const expr& left, const expr& right) {
    const bool adds = kind == op::add || kind == op::bit_or || kind == op::bit_xor;
    const bool shifts = kind == op::shift_left || kind == op::shift_right;
    if (is_number(right, 0) && (adds || shifts || kind == op::subtract)) return left;
    if (is_number(left, 0) && adds) return right;
    if (is_number(right, 1) && (kind == op::multiply || kind == op::divide)) return left;
    if (is_number(left, 1) && kind == op::multiply) return right;
    if (kind == op::multiply || kind == op::bit_and) {
        if (is_number(left, 0)) return left;
        if (is_number(right, 0)) return right;
    }
    if (kind == op::subtract && left->kind == op::add && same(left->operands[0], right))
        return left->operands[1];
    return nullptr;
}

expr fold_logical(op kind, const expr& left, const expr& right) {
    const std::int64_t neutral = kind == op::logical_and ? 1 : 0;
    if (left->kind == op::integer) return left->number == neutral ? right : left;
    if (right->kind == op::integer) return right->number == neutral ? left : right;
    return nullptr;
}

bool is_variable_address(const expr& e) {
    return e->kind == op::address && root_of(e->operands[0])->kind == op::variable;
}

expr fold_address_comparison(op kind, const expr& left, const expr& right) {
    if (left->kind == op::function_address && right->kind == op::function_address)
        return boolean(compare(kind, left->callee == right->callee ? 0 : 1, 0));
    if ((is_variable_address(left) || left->kind == op::function_address) && is_number(right, 0))
        return boolean(compare(kind, 1, 0));
    if (!is_pointer(left->of) || is_void(left->of->element)) return nullptr;
    const expr apart = pointer_difference(left, right);
    return apart->kind == op::integer ? binary(kind, apart, 0) : nullptr;
}

op opposite(op comparison) {
    switch (comparison) {
    case op::equal: return op::not_equal;
    case op::not_equal: return op::equal;
    case op::less: return op::greater_equal;
    case op::less_equal: return op::greater;
    case op::greater: return op::less_equal;
    default: return op::less;
    }
}

} // namespace

std::uint64_t bits_of(const expr& literal) {
    if (literal->kind == op::integer || literal->number != 0)
        return static_cast<std::uint64_t>(literal->number);
    if (literal->of->size == 4)
        return std::bit_cast<std::uint32_t>(static_cast<float>(literal->real));
    return std::bit_cast<std::uint64_t>(static_cast<double>(literal->real));
}

expr convert(type to, const expr& value) {
    const type from = value->of;
    if (from == to) return value;
    expr folded;
    if (is_vector(to)) {
        if (!is_vector(from) && from != to->element)
            return convert(to, convert(to->element, value));
    } else if (is_literal(value)) {
        folded = convert_literal(to, value);
    } else if (is_bool(to)) {
        if (value->kind == op::convert && is_bool(value->operands[0]->of))
            return value->operands[0];
        return binary(op::not_equal, value, 0);
    } else if (is_pointer(to) && is_pointer(from)) {
        folded = convert_pointer(to, value);
    } else if (value->kind == op::convert && !is_pointer(to)) {
        const expr& inner = value->operands[0];
        const bool keeps_needed_bits =
            is_integer(to) && is_integer(from) && is_integral(inner->of) && to->size <= from->size;
        if (holds_every_value(from, inner->of) || keeps_needed_bits) return convert(to, inner);
    } else if (is_extended(from)) {
        folded = narrow_exact_product(to, value);
    }
    return folded ? folded : make({.kind = op::convert, .of = to, .operands = {value}});
}

expr reinterpret(type to, const expr& value) {
    const type from = value->of;
    if (from == to) return value;
    if (value->kind == op::reinterpret) return reinterpret(to, value->operands[0]);
    if (is_integral(to) && is_integral(from)) return convert(to, value);
    if (is_pointer(to) || is_pointer(from)) {
        const bool via_integer = is_floating(to) || is_floating(from);
        if (!via_integer) return convert(to, value);
        return is_pointer(to) ? convert(to, reinterpret(ulong_type(), value))
                              : reinterpret(to, convert(ulong_type(), value));
    }
    if (value->kind == op::real && is_integer(to))
        return integer(to, static_cast<std::int64_t>(bits_of(value)));
    return make({.kind = op::reinterpret, .of = to, .operands = {value}});
}

expr unary(op kind, const expr& operand) {
    if (operand->kind == kind) return operand->operands[0];
    if (operand->kind == op::real) return real(operand->of, -operand->real);
    if (operand->kind == op::integer) {
        if (kind == op::logical_not) return boolean(operand->number == 0);
        if (kind == op::bit_not) return integer(operand->of, ~operand->number);
        return binary(op::subtract, zero(operand->of), operand);
    }
    if (kind == op::logical_not && is_comparison(operand->kind)) {
        // An ordering of floats has no opposite: NaN fails both.
        const bool is_equality = operand->kind == op::equal || operand->kind == op::not_equal;
        if (is_equality || !is_floating(operand->operands[0]->of))
            return binary(opposite(operand->kind), operand->operands[0], operand->operands[1]);
    }
    return make({.kind = kind, .of = operand->of, .operands = {operand}});
}

expr binary(op kind, const expr& left, const expr& right) {
    expr folded;
    if (kind == op::logical_and || kind == op::logical_or)
        folded = fold_logical(kind, left, right);
    else if (is_literal(left) && is_literal(right))
        folded = fold_literals(kind, left, right);
    else if (is_comparison(kind))
        folded = fold_address_comparison(kind, left, right);
    else if (is_integer(left->of))
        folded = fold_integer_identity(kind, left, right);
    else if (kind == op::add && (is_negative_zero(left) || is_negative_zero(right)))
        folded = is_negative_zero(left) ? right : left;
    if (folded) return folded;

    type of = left->of;
    if (is_comparison(kind))
        of = is_vector(of) ? vector_of(integer_type(of->element->size, true), of->count)
                           : bool_type();
    return make({.kind = kind, .of = of, .operands = {left, right}});
}

expr binary(op kind, const expr& left, std::int64_t right) {
    const bool shifts = kind == op::shift_left || kind == op::shift_right;
    return binary(kind, left, integer(shifts ? int_type() : left->of, right));
}

expr wrapping(op kind, const expr& left, const expr& right) {
    const type bits = integer_type(left->of->size, false);
    return convert(left->of, binary(kind, convert(bits, left), convert(bits, right)));
}

expr select(const expr& condition, const expr& if_true, const expr& if_false) {
    if (condition->kind == op::integer) return condition->number != 0 ? if_true : if_false;
    if (same(if_true, if_false)) return if_true;
    if (condition->kind == op::logical_not)
        return select(condition->operands[0], if_false, if_true);
    if (is_bool(if_true->of)) {
        if (is_number(if_false, 0)) return binary(op::logical_and, condition, if_true);
        if (is_number(if_true, 1)) return binary(op::logical_or, condition, if_false);
        if (is_number(if_true, 0)) return binary(op::logical_and, logical_not(condition), if_false);
        if (is_number(if_false, 1)) return binary(op::logical_or, logical_not(condition), if_true);
    }
    return make(
        {.kind = op::select, .of = if_true->of, .operands = {condition, if_true, if_false}});
}

expr atomic_result(atomic_op update, const expr& old, const expr& operand) {
    const bool is_real = is_floating(old->of);
    switch (update) {
    case atomic_op::add: return binary(op::add, old, operand);
    case atomic_op::sub: return binary(op::subtract, old, operand);
    case atomic_op::min: return builtin(is_real ? fn::fmin : fn::min, old->of, {old, operand});
    case atomic_op::max: return builtin(is_real ? fn::fmax : fn::max, old->of, {old, operand});
    case atomic_op::bit_and: return binary(op::bit_and, old, operand);
    case atomic_op::bit_or: return binary(op::bit_or, old, operand);
    case atomic_op::bit_xor: return binary(op::bit_xor, old, operand);
    default: return operand;
    }
}

expr mul_add(const expr& factor, const expr& other_factor, const expr& addend) {
    if (is_negative_zero(addend)) return binary(op::multiply, factor, other_factor);
    return make(
        {.kind = op::mul_add, .of = addend->of, .operands = {factor, other_factor, addend}});
}

} // namespace cleat::ir
