// Spells out what OpenCL C cannot say directly.
#pragma once

#include "ir/kernel.hpp"
#include "ir/validate.hpp"

namespace cleat::passes {

/// C cannot assign arrays.
void expand_array_assignments(ir::function& code);
inline constexpr ir::contract expand_array_assignments_contract{"expand_array_assignments", 0,
                                                                ir::form::no_array_assignments};

/// C++20 defines a left shift of a negative number, and C99 does not.
void shift_unsigned(ir::function& code);

/// Replaces the address of each function, in code and in tables, by a small number.
void number_functions(std::vector<ir::entry>& entries);

} // namespace cleat::passes
