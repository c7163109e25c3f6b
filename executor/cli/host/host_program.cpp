#include "cli/host/host_program.hpp"

#include "cli/host/compile.hpp"
#include "cli/host/failure.hpp"
#include "cli/host/memory_image.hpp"
#include "module/cache.hpp"
#include "os/process.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <fstream>

namespace cleat::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* executable_name = "kernels";

detail::host_grid plan_grid(const detail::signature& signature, const launch& geometry) {
    const metadata::kernel& kernel = signature.kernel();
    // An indexed kernel cannot tell its group, and must not run past its range.
    const bool has_group =
        kernel.style != metadata::kernel_style::indexed && geometry.group.rank() != 0;
    detail::host_grid grid{.rank = geometry.range.rank()};
    for (int axis = 0; axis < grid.rank; ++axis) {
        grid.range[axis] = geometry.range[axis];
        grid.offset[axis] = geometry.offset[axis];
        if (!has_group) continue;
        if (geometry.group[axis] > detail::largest_host_group / grid.group_size())
            signature.refuse("the group " + to_string(geometry.group) +
                             " is over the host's limit of " +
                             std::to_string(detail::largest_host_group) + " work-items");
        grid.group[axis] = geometry.group[axis];
    }
    return grid;
}

std::string shell_word(const std::string& text) {
    std::string quoted;
    for (const char letter : text) {
        if (std::strchr(" \t\"'\\$`&|;<>()*?[]{}!#~", letter)) quoted += '\\';
        quoted += letter;
    }
    return quoted;
}

} // namespace

host_program::host_program(const metadata::module& description, host_options options)
    : module_(&description), options_(std::move(options)) {
    compile_harness(description, options_, folder_.path() / executable_name);
}

void host_program::run(const metadata::kernel& kernel, const launch& overrides,
                       std::span<const detail::argument> arguments) const {
    const detail::signature signature(*module_, kernel);
    detail::bound_call call;
    signature.bind(overrides, arguments, call);
    if (call.empty) return;

    const fs::path executable = folder_.path() / executable_name;
    const fs::path request_path = folder_.path() / "request";
    const fs::path reply_path = folder_.path() / "reply";
    const memory_image image(signature, call);
    std::ofstream request(request_path, std::ios::binary);
    image.write(request, {.grid = plan_grid(signature, call.geometry),
                          .kernel = std::ranges::find(module_->kernels, kernel.name,
                                                      &metadata::kernel::name) -
                                    module_->kernels.begin()});
    request.close();
    if (!request)
        throw device_error("cannot write " + request_path.string() + ": " + std::strerror(errno));
    if (options_.debug) keep_for_debugger(kernel);

    std::fflush(stdout);
    fs::remove(reply_path);
    const os::process_result ended =
        os::run_process({executable, request_path, reply_path}, os::process_streams::inherit);
    const std::string bytes = os::try_read_file(reply_path).value_or("");
    protocol::reply reply;
    if (!ended.succeeded() || bytes.size() < sizeof reply)
        throw device_error("kernel '" + kernel.name + "' ended on the host with " +
                           (ended.signal != 0
                                ? strsignal(ended.signal)
                                : "exit status " + std::to_string(ended.exit_status)));
    std::memcpy(&reply, bytes.data(), sizeof reply);
    if (reply.result != protocol::outcome::complete)
        throw explain_failure(reply, {.kernel = kernel,
                                      .rank = call.geometry.range.rank(),
                                      .array = image.array_at(reply.array),
                                      .executable = executable,
                                      .options = options_});
    image.copy_back(std::string_view(bytes).substr(sizeof reply));
}

void host_program::keep_for_debugger(const metadata::kernel& kernel) const {
    if (detail::cache_directory().empty())
        throw error("--debug keeps its files in the cache: set CLEAT_CACHE_DIR");
    // One folder for each source, so that repeated runs do not pile up.
    const fs::path folder = detail::cache_directory() / "debug" /
                            metadata::digest(fs::absolute(options_.source).string()).substr(0, 8);
    const fs::path executable = folder / options_.source.stem();
    const fs::path launch = folder / (kernel.entry + ".launch");
    std::error_code failure;
    fs::create_directories(folder, failure);
    os::write_file_atomically(executable, os::read_file(folder_.path() / executable_name), 0700);
    os::write_file_atomically(launch, os::read_file(folder_.path() / "request"), 0600);
    std::fprintf(stderr, "to debug this launch of %s: gdb --args %s %s\n", kernel.name.c_str(),
                 shell_word(executable).c_str(), shell_word(launch).c_str());
}

} // namespace cleat::cli
