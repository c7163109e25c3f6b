// cleat check: the same job on the device and as host C++.
#include "cli/commands/commands.hpp"
#include "cli/job/execute.hpp"
#include "cli/job/results.hpp"

#include <nlohmann/json.hpp>

namespace cleat::cli {
namespace {

constexpr std::size_t differences_shown = 5;

/// Devices may fuse a * b + c, and their math functions may be a few units off in the last place.
number tolerance(const scalar_type& type, number size, const options& given) {
    const auto [relative, absolute] = !type.is_real()  ? std::pair(0.0, 0.0)
                                      : type.size == 8 ? std::pair(1e-10, 1e-12)
                                      : type.size == 4 ? std::pair(1e-4, 1e-6)
                                                       : std::pair(4e-3, 1e-4);
    return given.atol.value_or(absolute) + given.rtol.value_or(relative) * size;
}

/// 0 between two NaNs, and infinite between a NaN and a number.
double distance(number a, number b) {
    if (a == b || is_same(a, b)) return 0;
    return std::isfinite(a) && std::isfinite(b) ? double(std::abs(a - b)) : INFINITY;
}

/// Gives the report of one array, and adds it to `text` for people. Places are written as in C++:
/// "y[3].x".
json compare(const result& device, const array& host, const options& given, std::string& text) {
    const auto place = [&](std::int64_t element, const leaf& field) {
        return device.name + (host.extents.empty() ? "" : position_text(host.extents, element)) +
               (field.path.empty() || field.path[0] == '[' ? "" : ".") + field.path;
    };
    // Nothing says which member of a union is in use.
    const std::vector<leaf> leaves = leaves_of(host.type, true);
    const std::int64_t count = host.count();
    std::int64_t differing = 0;
    json first = json::array();
    text_rows shown;
    double largest = 0;
    double largest_relative = 0;
    std::string largest_at;
    for (std::int64_t k = 0; k < count; ++k) {
        bool differs = false;
        for (const leaf& field : leaves) {
            const number got = device.data.get(k, field);
            const number want = host.get(k, field);
            const double error = distance(got, want);
            if (error == 0) continue;
            const double size = std::abs(double(want));
            if (error > largest) std::tie(largest, largest_at) = std::pair(error, place(k, field));
            largest_relative = std::max(largest_relative, std::isinf(error) ? error : error / size);
            if (std::isfinite(error) && error <= tolerance(field.type, size, given)) continue;
            differs = true;
            if (first.size() == differences_shown) continue;
            const std::string values[] = {number_text(field.type, got),
                                          number_text(field.type, want)};
            first.push_back({{"at", place(k, field)}, {"device", values[0]}, {"host", values[1]}});
            shown.push_back({place(k, field), "device " + values[0], "host " + values[1]});
        }
        differing += differs;
    }

    const std::string elements = counted(count, "element");
    text += device.name + ": " +
            (differing > 0 ? std::to_string(differing) + " of " + elements + " differ"
                           : elements + (largest > 0 ? ", all within tolerance" : ", all equal"));
    if (largest > 0)
        text += "; the largest error is " + rounded(largest) + " at " + largest_at +
                ", and the largest relative error " + rounded(largest_relative);
    text += "\n" + aligned(shown, "  ");
    const auto spelled = [](double error) { return std::isinf(error) ? json("inf") : json(error); };
    return {{"name", device.name},
            {"elements", count},
            {"differing", differing},
            {"largest_error", spelled(largest)},
            {"largest_relative_error", spelled(largest_relative)},
            {"first_differences", first}};
}

} // namespace

int check_command(const options& given) {
    if (detail::kind_of_file(given.file) != detail::file_kind::cpp)
        throw usage_error("check compares with the original C++, so FILE must be the .cpp file");
    session source(given);
    prepared_job prepared(source);
    const job& work = prepared.work;
    check_host_can_run(work);
    const job reference = duplicate(work);
    const std::vector<result> on_device = results_of(work);
    const std::vector<result> on_host = results_of(reference);
    std::vector<array> wanted = prepared.written;
    for (const result& each : on_device) wanted.push_back(each.data);
    {
        const os::output_diversion diversion(given.json || prepared.uses_standard_output());
        run_on_device(source, work, wanted);
        try {
            run_on_host(reference);
        } catch (const kernel_error& failure) {
            throw error(std::string("the kernel ran on the device, but failed on the host: ") +
                        failure.what());
        }
    }
    prepared.write_outputs();

    std::string text;
    json arrays = json::array();
    bool agree = true;
    for (std::size_t k = 0; k < on_device.size(); ++k) {
        arrays.push_back(compare(on_device[k], on_host[k].data, given, text));
        agree = agree && arrays.back()["differing"] == 0;
    }
    const std::string device = source.device_names();
    text += device + (agree ? " agrees with the host\n" : " differs from the host\n");
    if (given.json)
        print_report({{"device", device}, {"agree", agree}, {"arrays", arrays}});
    else if (agree && !prepared.uses_standard_output())
        print(text);
    else
        print_message(text);
    return agree ? 0 : 1;
}

} // namespace cleat::cli
