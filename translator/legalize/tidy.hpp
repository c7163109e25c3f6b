// The last passes, which change nothing but how the output reads.
#pragma once

#include "ir/kernel.hpp"
#include "ir/validate.hpp"

namespace cleat::passes {

/// Folds calls without effects, and structs built field by field, into the expressions that use
/// them.
void tidy(ir::function& root);
inline constexpr ir::contract tidy_contract{"tidy",
                                            ir::form::structured | ir::form::address_spaces};

/// Makes all entries share one copy of the functions that came out the same.
void merge_duplicates(std::vector<ir::entry>& entries);

} // namespace cleat::passes
