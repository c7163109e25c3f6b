// A program's last words. For commands only: the library leaves signals to its user.
#pragma once

#include <string>

namespace cleat::os {

/// From now on, a fault or an abort in any thread writes `before`, its cause and `after` to
/// standard error, and ends the process with status 1.
void report_crashes(const std::string& before, const std::string& after);

/// Lets the threads that exist now report an overflow of their stack too. It interrupts the system
/// calls that they are waiting in.
void give_threads_alternate_stacks();

} // namespace cleat::os
