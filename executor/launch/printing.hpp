// Brings what a launch prints to standard output, whole, and in its place among the host's output.
// A kernel's printf calls only leave records, whose layout docs/metadata.md gives.
#pragma once

#include "device/executor_state.hpp"

#include <cstdint>
#include <cstdio>
#include <span>
#include <string>

namespace cleat::detail {

/// Writes the records in the order in which the host would have run their work-items. `texts` are
/// the module's tables. False if it met a damaged record, where it stopped reading.
bool print_records(std::span<const std::uint64_t> words, std::span<const std::string> texts,
                   std::FILE* stream);

/// Where the kernels that this thread launches print, if not to standard output.
inline thread_local std::FILE* diverted_output = nullptr;

/// Lives from before a kernel that prints is queued until its output is written. Such launches take
/// turns on an executor.
class printing_launch {
public:
    explicit printing_launch(executor_state& owner);

    /// An empty buffer for the records. Hand-written kernels, and those of older modules, use the
    /// driver's printf instead and never ask for it.
    cl_mem buffer();

    /// Waits for the launch, and writes. Throws device_error if not all of the output could be.
    void finish(std::span<const std::string> texts);

private:
    executor_state& owner_;
    std::scoped_lock<std::mutex> turn_;
    bool has_records_ = false;
};

} // namespace cleat::detail
