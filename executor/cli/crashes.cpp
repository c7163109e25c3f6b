#include "crashes.hpp"

#include "common/text.hpp"
#include "os/crashes.hpp"
#include "os/process.hpp"

namespace cleat::cli {
namespace {

std::string advice;

} // namespace

void choose_crash_advice(const options& given) {
    const std::string host = "--device host --sanitize finds ";
    advice = given.checked ? "--checked does not see raw pointers, private arrays or divisions; " +
                                 host + "those faults"
                           : "run it with --checked to find an index that is out of bounds; " +
                                 host + "other faults";
    if (given.file.ends_with(".cl"))
        advice = "run it with --checked to find an index that is out of bounds, or under oclgrind "
                 "if it is hand-written";
}

void blame_crashes_on(const std::string& kernel, const executor& device) {
    // Other drivers' threads run no kernels, and may be waiting for a server.
    if (device.device().type == device_type::cpu &&
        !detail::contains(os::environment("POCL_DEVICES"), "remote"))
        os::give_threads_alternate_stacks();
    os::report_crashes("cleat: error: kernel '" + kernel + "' crashed (",
                       ")\ncleat: note: " + advice + "\n");
}

std::string with_crash_advice(const std::string& device_failure) {
    const bool is_in_wait = detail::contains(device_failure, "clWaitForEvents failed") ||
                            detail::contains(device_failure, "clFinish failed");
    return device_failure + (is_in_wait ? "; the kernel may have crashed: " + advice : "");
}

} // namespace cleat::cli
