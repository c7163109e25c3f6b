// The only way to make expressions. Each function folds what it can see, so a pass that rebuilds
// a tree around new operands simplifies it for free.
#pragma once

#include "ir/expr.hpp"

namespace cleat::ir {

variable new_variable(std::string name, type of);
variable new_temporary(type of, std::string name = "t");

/// A node exactly as given.
expr make(expr_node node);

expr integer(type of, std::int64_t value);
expr real(type of, long double value);
expr boolean(bool value);
inline expr long_value(std::int64_t value) { return integer(long_type(), value); }
expr zero(type of);
expr function_address(function* callee);
expr verbatim(type of, std::string text);
/// An argument for a macro of the prelude, such as a type's name.
inline expr word(std::string text) { return verbatim(ulong_type(), std::move(text)); }

expr place_of(const variable& named);
expr deref(const expr& pointer);
expr member(const expr& whole, std::int64_t offset, type of);
inline expr member(const expr& whole, const field& part) {
    return member(whole, part.offset, part.of);
}
expr element(const expr& array, const expr& index);
/// The result points into `where`, unless the place is reached through a pointer of its own.
expr address(const expr& place, space where = space::unknown);
expr pointer_add(const expr& pointer, const expr& count);
expr pointer_difference(const expr& last, const expr& first);

expr convert(type to, const expr& value);
expr reinterpret(type to, const expr& value);
expr unary(op kind, const expr& operand);
inline expr logical_not(const expr& operand) { return unary(op::logical_not, operand); }
/// The operands have one type, but for shifts. Comparing vectors gives lanes of -1 or 0.
expr binary(op kind, const expr& left, const expr& right);
/// With a literal of the left operand's type.
expr binary(op kind, const expr& left, std::int64_t right);
/// Of integers, computed as unsigned so that it cannot overflow.
expr wrapping(op kind, const expr& left, const expr& right);
expr select(const expr& condition, const expr& if_true, const expr& if_false);
inline expr both(const expr& left, const expr& right) {
    return binary(op::logical_and, left, right);
}
inline expr either(const expr& left, const expr& right) {
    return binary(op::logical_or, left, right);
}
expr mul_add(const expr& factor, const expr& other_factor, const expr& addend);

expr builtin(builtin_id called, type of, std::vector<expr> arguments);
/// What one of OpenCL's work-item functions gives for a dimension.
inline expr ask_launch(builtin_id called, int dimension) {
    return builtin(called, ulong_type(), {integer(uint_type(), dimension)});
}
/// What an atomic operation leaves in place of `old`. Not for cmpxchg.
expr atomic_result(atomic_op update, const expr& old, const expr& operand);
expr compose(type of, std::vector<expr> parts);
/// Some lanes of a vector, in any order.
expr swizzle(const expr& vector, const std::vector<std::int64_t>& lanes);

/// The same operation on other operands.
expr rebuild(const expr& original, std::vector<expr> operands);

/// The bits of a scalar literal.
std::uint64_t bits_of(const expr& literal);

} // namespace cleat::ir
