// Ctrl-C and its kin end the program at once, even within a kernel, unless that would leave a
// temporary file behind.
#pragma once

namespace cleat::cli {

void install_signal_handlers();

/// Holds back the end of the program for as long as one of these lives.
class interrupt_shield {
public:
    /// With a time limit, for work that the same Ctrl-C usually ends, such as a child process's.
    explicit interrupt_shield(unsigned at_most_seconds = 0);
    interrupt_shield(const interrupt_shield&) = delete;
    interrupt_shield& operator=(const interrupt_shield&) = delete;
    ~interrupt_shield();
};

} // namespace cleat::cli
