// Runs the forms of one kernel on the same data, checks their results, and times them in turn.
#pragma once

#include "workload.hpp"

#include <cleat/executor.hpp>

#include <map>
#include <set>

namespace bench {

struct contest_rules {
    /// Among twin, compiled, portable, cleat, checked and reference.
    std::set<std::string> forms;
    /// Shared out among the forms. Each is timed at least once.
    double seconds = 1;
    /// No cache holds a kernel, so each form's first run also tells its "NAME build" time.
    bool is_cold = false;
};

/// Each form's median time in seconds. "twin" is the better of the two index types, and
/// "reference" is OpenBLAS or the triad. Throws if a form's results differ from the host's.
std::map<std::string, double> run_contest(const cleat::executor& device, const entry& subject,
                                          const contest_rules& rules);

} // namespace bench
