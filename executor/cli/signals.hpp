// Ctrl-C and its kin end the program at once, even within a kernel, unless that would leave a
// temporary file behind.
#pragma once

namespace cleat::cli {

void install_signal_handlers();

/// Holds back the end of the program for as long as one of these lives.
class interrupt_shield {
public:
    interrupt_shield();
    interrupt_shield(const interrupt_shield&) = delete;
    interrupt_shield& operator=(const interrupt_shield&) = delete;
    ~interrupt_shield();
};

} // namespace cleat::cli
