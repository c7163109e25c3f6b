// Counts what an executor does and, while profiling, how long the device takes over it.
#pragma once

#include "device/command_queue.hpp"
#include "device/statistics.hpp"

#include <atomic>
#include <mutex>

namespace cleat::detail {

class meter {
public:
    std::atomic<bool> is_profiling = false;

    profiling profiling_needed() const { return is_profiling ? profiling::on : profiling::as_is; }

    template <class Number>
    void add(Number statistics::* total, std::type_identity_t<Number> amount) {
        const std::scoped_lock lock(mutex_);
        totals_.*total += amount;
    }

    /// Adds the time that the command will have taken. It may be null unless profiling is on.
    void time(double statistics::* total, const cl::Event& command) {
        if (!is_profiling || !command()) return;
        const std::scoped_lock lock(mutex_);
        timed_.emplace_back(command, total);
    }

    void count_launch(const cl::Event& command) {
        launches_.fetch_add(1, std::memory_order_relaxed);
        time(&statistics::kernel_seconds, command);
    }

    void count_chunk_memory(std::uint64_t bytes_held) {
        const std::scoped_lock lock(mutex_);
        totals_.peak_chunk_bytes = std::max(totals_.peak_chunk_bytes, bytes_held);
    }

    /// Waits for the commands that are timed.
    statistics totals(const auto& queue) {
        const std::scoped_lock lock(mutex_);
        for (const auto& [command, total] : std::exchange(timed_, {})) {
            queue.wait_for(command);
            totals_.*total += seconds_of(command);
        }
        totals_.launches = launches_;
        return totals_;
    }

private:
    std::atomic<std::uint64_t> launches_ = 0;
    std::mutex mutex_;
    statistics totals_;
    std::vector<std::pair<cl::Event, double statistics::*>> timed_;
};

} // namespace cleat::detail
