// What a profile has gathered, and its two written forms. Pure.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace cleat::profile {

using nanoseconds = std::int64_t;

enum class kind : std::uint8_t {
    // On a device. `command` is a fill, or a copy within its memory.
    launch,
    upload,
    download,
    command,
    // On a thread of the host.
    wait,
    build,
    setup,
};

/// One thing that took time.
struct span {
    kind what = kind::setup;
    /// The kernel on whose behalf it was done, or empty.
    std::string kernel;
    /// A launch's variant, and otherwise what was done.
    std::string name;
    std::uint64_t bytes = 0;
    /// An index into report::devices, or -1.
    int device = -1;
    /// Counts the host's threads from 1.
    int thread = 0;
    /// By the clock of the device if it ran there. The host's counts from the start of the profile.
    nanoseconds start = 0;
    nanoseconds length = 0;

    bool is_on_device() const { return what < kind::wait; }
};

struct total {
    std::uint64_t count = 0;
    /// How many of them `time` covers.
    std::uint64_t timed = 0;
    nanoseconds time = 0;
    std::uint64_t bytes = 0;
};

/// Totals by kind and name.
using totals = std::map<kind, std::map<std::string, total>>;

struct kernel_report {
    totals work;
    /// Why its latest launch did not run in a tuned form, or empty.
    std::string not_tuned;
};

/// All the executors of one device share this.
struct device_report {
    std::string label;
    /// What to add to the device's clock to get the host's.
    nanoseconds clock_offset = INT64_MAX;
    /// What no kernel asked for is under the empty name.
    std::map<std::string, kernel_report> kernels;
};

struct report {
    nanoseconds elapsed = 0;
    std::vector<device_report> devices;
    /// What belongs to no device.
    totals host;
    /// Kept only for a trace.
    std::deque<span> spans;
    std::uint64_t spans_left_out = 0;
};

/// Tables for people.
std::string to_summary(const report& gathered);

/// Chrome's trace event format, which Perfetto reads.
std::string to_trace(const report& gathered);

} // namespace cleat::profile
