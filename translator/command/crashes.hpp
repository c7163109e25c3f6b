#pragma once

#include <functional>

namespace cleat::frontend {

/// Runs `work` on a large stack and gives its result. A crash, a stack overflow included, ends the
/// process with status 1 and an internal error at the line that was being translated.
int run_reporting_crashes(const std::function<int()>& work);

} // namespace cleat::frontend
