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
expr select(const expr& condition, const expr& if_true, const expr& if_false);
expr mul_add(const expr& factor, const expr& other_factor, const expr& addend);

expr builtin(std::string name, type of, std::vector<expr> arguments);
expr compose(type of, std::vector<expr> parts);

/// The same operation on other operands.
expr rebuild(const expr& original, std::vector<expr> operands);

/// The bits of a scalar literal.
std::uint64_t bits_of(const expr& literal);

} // namespace cleat::ir
