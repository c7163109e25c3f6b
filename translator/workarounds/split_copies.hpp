// Copies of whole structs, written out member by member.
#pragma once

#include "analysis/points_to.hpp"
#include "ir/validate.hpp"

namespace cleat::passes {

/// Splits each copy of a struct that has a member stored both before and after it. Mesa 22.3 and
/// 25.0 do not count such a copy as a read, and so drop the first store.
void split_copies_between_stores(ir::function& root, const analysis::array_parameters& arrays);
inline constexpr ir::contract split_copies_between_stores_contract{"split_copies_between_stores",
                                                                   ir::form::no_array_assignments};

/// Passes a member-by-member copy of each private struct that may change during the call that takes
/// it by value. Mesa 22.3 gives a function the caller's own struct in place of a copy.
void copy_changing_arguments(ir::function& root);
inline constexpr ir::contract copy_changing_arguments_contract{"copy_changing_arguments",
                                                               ir::form::address_spaces};

} // namespace cleat::passes
