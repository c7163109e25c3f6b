// Waits that can be given up, for a host that must answer Ctrl-C. OpenCL cannot stop a kernel.
#pragma once

#include <cleat/executor.hpp>

namespace cl {
class Event;
}

namespace cleat::detail {

/// Until `running` is done, the device may still use the call's host arrays.
struct interrupted : std::exception {
    explicit interrupted(event launch) : running(std::move(launch)) {}
    event running;
};

/// While one lives, a call on this thread that waits for its launch asks `should_stop` about every
/// 20 ms, and throws `interrupted` once that gives true.
class interruptible {
public:
    explicit interruptible(bool (*should_stop)()) : outer_(std::exchange(current_, should_stop)) {}
    interruptible(const interruptible&) = delete;
    interruptible& operator=(const interruptible&) = delete;
    ~interruptible() { current_ = outer_; }

    /// Returns once the command is over, or at once if the wait cannot be interrupted. The ordinary
    /// wait must follow, which reports failures.
    static void wait_for(executor_state& owner, const cl::Event& command);

private:
    static inline thread_local bool (*current_)() = nullptr;
    bool (*outer_)();
};

/// Waits in that way for all that is queued, and throws the first failure among this thread's
/// launches.
void wait_for_queued(const executor& owner);

} // namespace cleat::detail
