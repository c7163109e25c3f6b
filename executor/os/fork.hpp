// Tells a process that it is the child of a fork.
#pragma once

namespace cleat::os {

/// At each later fork, `before` runs in the parent, and `in_child` runs in the child if that gave
/// true. Neither may allocate or lock. To be called once.
void watch_forks(bool (*before)(), void (*in_child)());

} // namespace cleat::os
