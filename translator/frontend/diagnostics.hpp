#pragma once

#include "ir/location.hpp"

#include <vector>

namespace clang {
class DiagnosticsEngine;
}

namespace cleat::frontend {

/// Reports each problem once, at the user's own line, with the call chain and the advice as notes.
void report(clang::DiagnosticsEngine& diagnostics, const std::vector<ir::problem>& problems);

} // namespace cleat::frontend
