#pragma once

#include "ir/kernel.hpp"

#include <iosfwd>

namespace cleat {

/// Takes lowered kernels to entries that the emitter can print as they are, and completes the
/// program's description. Appends to `problems` whatever no device can run.
/// The IR is printed to `dump`, if given, after each pass.
std::vector<ir::entry> run_pipeline(ir::program& program, std::vector<ir::problem>& problems,
                                    std::ostream* dump);

} // namespace cleat
