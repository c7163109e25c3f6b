// Brings all of a kernel's barriers to one place, which every work-item reaches equally often.
#pragma once

#include "ir/stmt.hpp"

namespace cleat::passes {

/// Turns the item into a loop that runs its code up to the next barrier, meets the group, and
/// resumes. The group leaves together once a work-item has set `failed_site`, an int.
///
/// A barrier's label is 0 if the whole group is sure to reach it. Otherwise all of them have one:
/// the site to fail with where the group's work-items wait at different labels, or some have
/// returned. A sub-group's barrier then needs only that sub-group, and the others stand still
/// meanwhile. Needs the barriers in `item` itself, and not in its callees.
void meet_at_one_point(ir::function& item, const ir::expr& failed_site);

} // namespace cleat::passes
