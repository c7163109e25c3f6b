// Counts what an executor does and, while profiling, how long the device takes over it.
#pragma once

#include "device/command_queue.hpp"
#include "device/statistics.hpp"

#include <atomic>
#include <mutex>

namespace cleat::detail {

class meter {
public:
    explicit meter(const device_traits& device)
        : timeline(profile::is_on() ? std::make_unique<profile::timeline>(label_of(device))
                                    : nullptr) {}

    /// Null unless CLEAT_PROFILE is set.
    const std::unique_ptr<profile::timeline> timeline;
    /// Whether totals() is to have the device's times.
    std::atomic<bool> is_profiling = false;

    /// Whether each command needs an event with times.
    bool wants_times() const { return is_profiling || timeline; }
    profiling profiling_needed() const { return wants_times() ? profiling::on : profiling::as_is; }

    /// Lives while the thread waits for the device.
    profile::activity waiting(const char* name) const {
        return {timeline.get(), profile::kind::wait, name};
    }

    /// Tells the timeline of the commands that have finished.
    void collect() const {
        if (timeline) timeline->collect();
    }

    template <class Number>
    void add(Number statistics::* total, std::type_identity_t<Number> amount) {
        const std::scoped_lock lock(mutex_);
        totals_.*total += amount;
    }

    /// These two take a command that may be null unless times are wanted.
    void count_copy(bool is_upload, std::size_t bytes, const cl::Event& command) {
        add(is_upload ? &statistics::bytes_uploaded : &statistics::bytes_downloaded, bytes);
        time(is_upload ? &statistics::upload_seconds : &statistics::download_seconds, command);
        if (timeline)
            timeline->add(is_upload ? profile::kind::upload : profile::kind::download,
                          is_upload ? "to device" : "to host", bytes, probe_for(command));
    }

    void count_launch(const std::string& variant, const cl::Event& command,
                      const cl::Event& first_pass) {
        time(&statistics::kernel_seconds, first_pass);
        launches_.fetch_add(1, std::memory_order_relaxed);
        time(&statistics::kernel_seconds, command);
        if (timeline)
            timeline->add(profile::kind::launch, variant, 0, probe_for(command, first_pass));
    }

    /// For the waves of a launch that are neither its first nor its last.
    void count_wave(const cl::Event& command) { time(&statistics::kernel_seconds, command); }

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
    void time(double statistics::* total, const cl::Event& command) {
        if (!is_profiling || !command()) return;
        const std::scoped_lock lock(mutex_);
        timed_.emplace_back(command, total);
    }

    std::atomic<std::uint64_t> launches_ = 0;
    std::mutex mutex_;
    statistics totals_;
    std::vector<std::pair<cl::Event, double statistics::*>> timed_;
};

} // namespace cleat::detail
