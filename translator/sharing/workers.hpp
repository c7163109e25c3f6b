// Turns an entry into one whose work-items, the workers, each do the work of many. A worker keeps
// its own partial results and copies, and a second pass merges those.
#pragma once

#include "sharing/forms.hpp"

namespace cleat::sharing {

/// Whether a group of a GPU has the local memory for the form's partial results.
bool fits_a_group(const form& how);

/// The entry was made from `how`, which has workers. Adds to `needs` what a launch must meet.
void add_workers(ir::entry& entry, const ir::kernel& kernel, const form& how,
                 std::vector<passes::formula>& needs);

} // namespace cleat::sharing
