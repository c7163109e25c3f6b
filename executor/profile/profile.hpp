// CLEAT_PROFILE: gathers where the time goes, and reports that at exit. When it is off, each of
// these costs one test.
#pragma once

#include "profile/report.hpp"

#include <functional>
#include <mutex>
#include <optional>

namespace cleat::profile {

/// The first call reads the variable. It throws cleat::error if that makes no sense, or names a
/// file that must not or cannot be written.
bool is_on();

/// A command's times by its device's clock. All are 0 where the driver has none.
struct command_times {
    nanoseconds queued = 0;
    nanoseconds start = 0;
    nanoseconds end = 0;
};

/// Gives nothing while the command is still to finish. It neither waits nor throws.
using command_probe = std::function<std::optional<command_times>()>;

/// The commands of one executor. Only made where the profile is on.
class timeline {
public:
    explicit timeline(const std::string& device_label);

    int device() const { return device_; }

    /// Counts a command that has just been queued. Without a probe it has no time.
    void add(kind what, std::string name, std::uint64_t bytes, command_probe probe);
    /// Takes the times of the commands that have finished.
    void collect();

    /// For this thread's kernel. An empty reason says that it is tuned.
    void set_not_tuned(std::string reason) const;

private:
    struct pending {
        span command;
        nanoseconds queued_by;
        command_probe probe;
    };

    int device_;
    std::mutex mutex_;
    std::deque<pending> pending_;
};

/// While this lives, what the thread does is charged to the kernel. The name must outlive it.
class on_behalf_of {
public:
    on_behalf_of(const timeline* line, const std::string& kernel) {
        if (line) outer_ = exchange_kernel(&kernel);
    }
    on_behalf_of(const on_behalf_of&) = delete;
    on_behalf_of& operator=(const on_behalf_of&) = delete;
    ~on_behalf_of() {
        if (outer_) exchange_kernel(*outer_);
    }

private:
    static const std::string* exchange_kernel(const std::string* kernel);

    std::optional<const std::string*> outer_;
};

/// The kernel that this thread works for, or an empty name.
std::string current_kernel();

/// Times what the thread does while this lives.
class activity {
public:
    /// For the device of `line`, unless that is null.
    activity(const timeline* line, kind what, const char* name) {
        if (line) begin(line->device(), what, name);
    }
    /// For no device.
    explicit activity(const char* name) {
        if (is_on()) begin(-1, kind::setup, name);
    }
    activity(const activity&) = delete;
    activity& operator=(const activity&) = delete;
    ~activity() {
        if (name_) end();
    }

private:
    void begin(int device, kind what, const char* name);
    void end() const noexcept;

    const char* name_ = nullptr;
    kind what_ = kind::setup;
    int device_ = -1;
    nanoseconds start_ = 0;
};

} // namespace cleat::profile
