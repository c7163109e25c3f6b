// Keeps the program's handling of signals through calls into code that replaces it.
#pragma once

#include <array>
#include <csignal>

namespace cleat::os {

/// When it ends, puts back this thread's alternate stack, and each action whose place an intruder's
/// handler has taken. A handler that another thread of the program set meanwhile stays.
class signal_guard {
public:
    explicit signal_guard(bool (*is_intruder)(const void* handler));
    signal_guard(const signal_guard&) = delete;
    signal_guard& operator=(const signal_guard&) = delete;
    ~signal_guard();

private:
    bool (*is_intruder_)(const void* handler);
    std::array<struct sigaction, NSIG> actions_{};
    stack_t alternate_stack_{};
};

/// Holds back, in this thread, the signals that LLVM's handlers would swallow. It passes on those
/// that interrupt a program, so Ctrl-C still works. Threads that start meanwhile keep the mask.
class signal_delay {
public:
    signal_delay();
    signal_delay(const signal_delay&) = delete;
    signal_delay& operator=(const signal_delay&) = delete;
    ~signal_delay();

private:
    sigset_t before_{};
};

/// Gives SIGFPE back to the first intruder that lost it, unless the program handles it.
void return_arithmetic_signal();

} // namespace cleat::os
