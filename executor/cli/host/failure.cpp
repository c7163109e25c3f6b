#include "cli/host/failure.hpp"

#include "cli/host/compile.hpp"
#include "os/process.hpp"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <sstream>

namespace cleat::cli {
namespace {

namespace fs = std::filesystem;

struct frame {
    std::string function;
    fs::path file;
    int line = 0;
};

/// `ns::f<int>(int) const` and `void ns::f<int>(int)` become `ns::f<int>`.
std::string bare_name(std::string signature) {
    const auto outermost = [&](std::size_t from, std::string_view wanted) {
        int depth = 0;
        for (std::size_t at = from; at-- > 0;) {
            depth += std::strchr(")>}", signature[at])   ? 1
                     : std::strchr("(<{", signature[at]) ? -1
                                                         : 0;
            if (depth == 0 && wanted.find(signature[at]) != std::string_view::npos) return at;
        }
        return std::string::npos;
    };
    if (const std::size_t close = signature.rfind(')'); close != std::string::npos)
        signature = signature.substr(0, outermost(close + 1, "("));
    if (signature.ends_with('>')) signature.erase(0, outermost(signature.size(), " ") + 1);
    return signature;
}

/// Innermost first, inlined calls included. Empty without addr2line.
std::vector<frame> resolve(const protocol::reply& reply, const fs::path& executable) {
    if (!os::find_on_path("addr2line") || reply.frames[0] == 0) return {};
    std::vector<std::string> command{"addr2line",  "--functions", "--inlines",
                                     "--demangle", "-e",          executable};
    // Asked for the first time about an inlined static function, addr2line names its caller.
    for (int time = 0; time < 2; ++time)
        for (const std::uint64_t address : reply.frames)
            if (address != 0)
                command.push_back((std::ostringstream() << std::hex << address).str());
    std::istringstream lines(os::run_process(command).output);
    std::vector<frame> frames;
    for (std::string function, place;
         std::getline(lines, function) && std::getline(lines, place);) {
        const std::size_t colon = place.rfind(':');
        if (colon == std::string::npos) continue;
        frames.push_back({bare_name(function), fs::path(place.substr(0, colon)).lexically_normal(),
                          static_cast<int>(std::strtol(&place[colon + 1], nullptr, 10))});
    }
    return {frames.begin() + std::ssize(frames) / 2, frames.end()};
}

bool is_users(const frame& each, const failed_launch& launch) {
    const fs::path libraries[] = {"/usr/include", "/usr/lib", "/usr/local/include",
                                  kernel_headers() / "cleat", launch.executable.parent_path()};
    return each.line > 0 && std::ranges::none_of(libraries, [&](const fs::path& folder) {
               return std::ranges::mismatch(folder, each.file).in1 == folder.end();
           });
}

std::string message_of(const protocol::reply& reply, const failed_launch& launch) {
    std::string text = reply.text;
    switch (reply.result) {
    case protocol::outcome::assertion: return "assertion failed: " + text;
    case protocol::outcome::exception:
        return text.empty() ? "exception thrown" : "exception thrown: " + text;
    case protocol::outcome::bad_index:
        return "index " + std::to_string(reply.index) + " is out of bounds for axis " +
               std::to_string(reply.axis) + " of " +
               (launch.array ? "'" + launch.array->name + "'" : "a view") + ", whose extent is " +
               std::to_string(reply.extent);
    case protocol::outcome::signal:
        if (reply.signal == SIGABRT)
            return launch.options.sanitize ? "aborted; a sanitizer's report, if any, is above"
                                           : "abort was called";
        return std::string(strsignal(static_cast<int>(reply.signal))) +
               "; --checked or --sanitize may say why";
    default: return text;
    }
}

} // namespace

kernel_error explain_failure(const protocol::reply& reply, const failed_launch& launch) {
    kernel_error::details failure{.kernel = launch.kernel.name,
                                  .message = message_of(reply, launch),
                                  .file = launch.kernel.where.file,
                                  .line = launch.kernel.where.line,
                                  .function = launch.kernel.name,
                                  .work_item = {reply.work_item, reply.work_item + launch.rank}};
    for (const frame& each : resolve(reply, launch.executable)) {
        if (!is_users(each, launch)) continue;
        const fs::path source_folder =
            fs::absolute(launch.options.source).lexically_normal().parent_path();
        failure.file = each.file.lexically_proximate(source_folder);
        failure.line = each.line;
        failure.function = each.function;
        break;
    }
    return kernel_error(std::move(failure));
}

} // namespace cleat::cli
