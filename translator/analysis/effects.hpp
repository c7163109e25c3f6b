// What calling a function can do, with all that it calls.
#pragma once

#include "ir/walk.hpp"

namespace cleat::analysis {

struct effects {
    /// To anything but its own variables; also atomics, printing and barriers.
    bool writes = false;
    bool traps = false;
    bool synchronizes = false;
};

class effect_table {
public:
    /// The call graph under `code` must have no cycle.
    const effects& of(const ir::function& code);

private:
    std::unordered_map<const ir::function*, effects> known_;
};

} // namespace cleat::analysis
