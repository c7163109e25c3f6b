#pragma once

#include "ir/kernel.hpp"

#include <iosfwd>

namespace cleat::passes {

/// Takes lowered kernels to entries that the emitter can print as they are, and completes the
/// program's description. Appends to `problems` whatever no device can run.
///
/// The IR is printed to `dump`, if given, after each pass. It is validated after each pass if
/// CLEAT_VALIDATE_IR is set, as in the tests, and otherwise only at the end.
std::vector<ir::entry> run_pipeline(ir::program& program, std::vector<ir::problem>& problems,
                                    std::ostream* dump);

} // namespace cleat::passes
