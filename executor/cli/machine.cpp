// cleat devices and cleat cache: what this machine has.
#include "api/control.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "json_text.hpp"
#include "module/cache.hpp"

#include <algorithm>

namespace cleat::cli {
namespace {

const char* type_name(device_type type) {
    return type == device_type::cpu ? "cpu" : type == device_type::gpu ? "gpu" : "accelerator";
}

bool has_double(const device_info& device) {
    return std::ranges::count(device.extensions, "cl_khr_fp64") > 0;
}

json to_json(const device_info& device) {
    return json::object({{"index", device.index},
                         {"name", device.name},
                         {"type", type_name(device.type)},
                         {"vendor", device.vendor},
                         {"platform", device.platform},
                         {"version", device.version},
                         {"driver_version", device.driver_version},
                         {"compute_units", device.compute_units},
                         {"global_memory", device.global_memory},
                         {"max_allocation", device.max_allocation},
                         {"local_memory", device.local_memory},
                         {"constant_memory", device.constant_memory},
                         {"max_group_size", device.max_group_size},
                         {"shares_host_memory", device.shares_host_memory},
                         {"fp64", has_double(device)},
                         {"extensions", device.extensions}});
}

} // namespace

int devices_command(const options& given) {
    const std::vector<device_info> found = devices();
    std::vector<json> objects;
    std::vector<std::vector<std::string>> rows = {
        {"index", "type", "name", "units", "memory", "double", "platform"}};
    for (const device_info& device : found) {
        objects.push_back(to_json(device));
        rows.push_back({std::to_string(device.index), type_name(device.type), device.name,
                        std::to_string(device.compute_units), size_text(device.global_memory),
                        has_double(device) ? "yes" : "no",
                        device.platform + " " + device.driver_version});
    }
    if (given.json) print(json(objects).text + "\n");
    if (found.empty()) detail::select_devices(""); // Throws, saying what to install.
    if (!given.json) print(aligned(rows));
    return 0;
}

int cache_command(const options& given) {
    if (given.clear_cache) detail::clear_cache();
    const std::string directory = detail::cache_directory();
    std::vector<std::vector<std::string>> rows = {
        {"directory", directory.empty() ? "none" : directory}};
    std::vector<json> sections;
    std::uintmax_t bytes = 0;
    for (const detail::cache_section& section : detail::cache_usage()) {
        rows.push_back(
            {section.name, size_text(section.bytes) + " in " +
                               counted(static_cast<std::int64_t>(section.entries), "file")});
        sections.push_back(json::object(
            {{"name", section.name}, {"entries", section.entries}, {"bytes", section.bytes}}));
        bytes += section.bytes;
    }
    rows.push_back({"total", size_text(bytes) + " of at most " + size_text(detail::cache_limit())});
    const json report = json::object({{"directory", directory},
                                      {"bytes", bytes},
                                      {"limit", detail::cache_limit()},
                                      {"sections", sections}});
    print(given.json ? report.text + "\n" : aligned(rows));
    return 0;
}

} // namespace cleat::cli
