#include "profile/report.hpp"

#include <nlohmann/json.hpp>

#include <array>

namespace cleat::profile {
namespace {

using json = nlohmann::ordered_json;

/// The host is a process of the trace, and so is each device.
constexpr int host_process = 1;
int process_of(int device) { return (1 << 29) + device; }

/// A device can copy while it runs a kernel, so each of the two has a thread of the trace. No two
/// threads may share a number, and the host's count from 1.
int thread_of(int device, bool copies) { return (1 << 30) + 2 * device + (copies ? 1 : 0); }

double microseconds(nanoseconds time) { return static_cast<double>(time) / 1e3; }

json naming(const char* what, int process, int thread, const std::string& name) {
    return {
        {"ph", "M"}, {"name", what}, {"pid", process}, {"tid", thread}, {"args", {{"name", name}}}};
}

json event_for(const span& done, const report& gathered) {
    constexpr std::array categories{"kernel", "copy", "copy", "command", "wait", "build", "setup"};
    const bool is_copy = done.what == kind::upload || done.what == kind::download;
    json details = json::object();
    if (done.what == kind::launch)
        details["variant"] = done.name;
    else if (!done.kernel.empty())
        details["kernel"] = done.kernel;
    if (done.bytes != 0) details["bytes"] = done.bytes;

    const bool on_device = done.is_on_device();
    const nanoseconds offset = on_device ? gathered.devices.at(done.device).clock_offset : 0;
    return {{"ph", "X"},
            {"name", done.what == kind::launch ? done.kernel : done.name},
            {"cat", categories.at(static_cast<std::size_t>(done.what))},
            {"pid", on_device ? process_of(done.device) : host_process},
            {"tid", on_device ? thread_of(done.device, is_copy) : done.thread},
            // Perfetto drops what starts before 0, and the two clocks agree only roughly.
            {"ts", microseconds(std::max<nanoseconds>(done.start + offset, 0))},
            {"dur", microseconds(done.length)},
            {"args", std::move(details)}};
}

/// A file's name need not be UTF-8.
std::string text_of(const json& value) {
    return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

} // namespace

std::string to_trace(const report& gathered) {
    const json about{{"format", "cleat.trace"},
                     {"summary", to_summary(gathered)},
                     {"events_left_out", gathered.spans_left_out}};
    // Event by event, since a tree of them all would take ten times the memory.
    std::string text = "{\"otherData\":" + text_of(about) + ",\n\"traceEvents\":[\n" +
                       text_of(naming("process_name", host_process, 0, "host"));
    const auto add = [&](const json& event) { text.append(",\n").append(text_of(event)); };
    for (int device = 0; device < std::ssize(gathered.devices); ++device) {
        add(naming("process_name", process_of(device), 0, gathered.devices[device].label));
        add(naming("thread_name", process_of(device), thread_of(device, false), "kernels"));
        add(naming("thread_name", process_of(device), thread_of(device, true), "copies"));
    }
    for (const span& done : gathered.spans) add(event_for(done, gathered));
    return text.append("\n]}\n");
}

} // namespace cleat::profile
