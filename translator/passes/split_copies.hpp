// Copies of whole structs, written out member by member.
#pragma once

#include "analysis/points_to.hpp"

namespace cleat::passes {

/// Appends `to = from` as assignments of scalars; `to` and `from` are evaluated many times. Returns
/// false if some union's members differ in layout, so that it had to be copied as bytes.
bool copy_scalars(ir::function& code, const ir::location& where, const ir::expr& to,
                  const ir::expr& from, ir::block& out);

/// Splits each copy of a struct that has a member stored both before and after it. Needs a call
/// tree with no array assignments.
void split_copies_between_stores(ir::function& root, const analysis::array_parameters& arrays);

/// Passes a member-by-member copy of each private struct that may change during the call that takes
/// it by value. Needs address spaces.
void copy_changing_arguments(ir::function& root);

} // namespace cleat::passes
