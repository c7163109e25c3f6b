// The process is the user's: this keeps drivers from its signals, and its forked children from
// drivers.
#pragma once

#include "os/signals.hpp"

#include <memory>

namespace cleat::detail {

/// Whether this process was forked from one that had a driver running. The driver's threads did
/// not come along and its locks may be held, so any call into it could hang.
bool is_forked_from_driver();

/// Throws device_error if so.
void refuse_if_forked();

/// As make_shared, for what holds a driver's objects. A forked child never destroys it.
template <class State, class... Arguments>
std::shared_ptr<State> make_driver_state(Arguments&&... arguments) {
    return {new State(std::forward<Arguments>(arguments)...), [](const State* state) {
                if (!is_forked_from_driver()) delete state;
            }};
}

/// Lives through each call in which a driver may start itself or its compiler. PoCL and Intel's
/// runtime then install handlers for 15 signals, and an alternate stack.
class driver_call {
public:
    /// Throws as refuse_if_forked() does.
    driver_call();

private:
    std::shared_ptr<void> delay_ = os::delay_signals();
    std::shared_ptr<void> guard_;
};

} // namespace cleat::detail
