// cleat check: the same job on the device and as host C++.
#include "commands.hpp"
#include "console.hpp"
#include "execute.hpp"
#include "json_text.hpp"
#include "metadata/formula.hpp"
#include "results.hpp"

namespace cleat::cli {
namespace {

constexpr std::size_t differences_shown = 5;

struct tolerance {
    double relative = 0;
    double absolute = 0;
};

/// Devices may fuse a * b + c, and their math functions may be a few units off in the last place.
tolerance tolerance_for(const scalar_type& type, const options& given) {
    tolerance usual;
    if (type.kind == scalar_kind::floating)
        usual = type.size == 8   ? tolerance{1e-10, 1e-12}
                : type.size == 4 ? tolerance{1e-4, 1e-6}
                                 : tolerance{4e-3, 1e-4};
    return {given.rtol.value_or(usual.relative), given.atol.value_or(usual.absolute)};
}

/// Exact for integers of any size. 0 between two NaNs, and infinite between a NaN and a number.
double distance(number a, number b) {
    if (!std::holds_alternative<double>(a)) {
        const auto widen = [](auto value) { return static_cast<metadata::wide_integer>(value); };
        return std::abs(static_cast<double>(std::visit(widen, a) - std::visit(widen, b)));
    }
    const double x = to_double(a);
    const double y = to_double(b);
    if (x == y || (std::isnan(x) && std::isnan(y))) return 0;
    return std::isfinite(x) && std::isfinite(y) ? std::abs(x - y) : INFINITY;
}

struct difference {
    /// As in C++: "y[3].x".
    std::string place;
    std::string device;
    std::string host;
};

struct comparison {
    std::string name;
    std::int64_t elements = 0;
    std::int64_t differing = 0;
    std::vector<difference> first;
    double largest_error = 0;
    double largest_relative_error = 0;
    std::string largest_at;
};

comparison compare(const result& device, const array& host, const options& given) {
    comparison found{.name = device.name, .elements = host.count()};
    const std::vector<leaf> leaves = leaves_and_aliases_of(host.type);
    const auto place = [&](std::int64_t element, const leaf& field) {
        return device.name + (host.extents.empty() ? "" : position_text(host.extents, element)) +
               (field.path.empty() || field.path[0] == '[' ? "" : ".") + field.path;
    };
    for (std::int64_t k = 0; k < found.elements; ++k) {
        bool differs = false;
        for (const leaf& field : leaves) {
            const number got = load(field.type, device.data.element(k) + field.offset);
            const number want = load(field.type, host.element(k) + field.offset);
            const double error = distance(got, want);
            if (error == 0) continue;
            const double size = std::abs(to_double(want));
            if (error > found.largest_error) found.largest_at = place(k, field);
            found.largest_error = std::max(found.largest_error, error);
            found.largest_relative_error =
                std::max(found.largest_relative_error, std::isinf(error) ? error : error / size);
            const tolerance allowed = tolerance_for(field.type, given);
            if (std::isfinite(error) && error <= allowed.absolute + allowed.relative * size)
                continue;
            differs = true;
            if (found.first.size() == differences_shown) continue;
            difference& shown = found.first.emplace_back(difference{place(k, field)});
            append_number(shown.device, field.type, got);
            append_number(shown.host, field.type, want);
        }
        found.differing += differs;
    }
    return found;
}

std::string report(const comparison& found) {
    std::string text = found.name + ": ";
    if (found.largest_error == 0)
        return text + counted(found.elements, "element") + ", all equal\n";
    text += found.differing == 0 ? counted(found.elements, "element") + ", all within tolerance"
                                 : std::to_string(found.differing) + " of " +
                                       counted(found.elements, "element") + " differ";
    text += "; the largest error is " + rounded(found.largest_error) + " at " + found.largest_at +
            ", and the largest relative error " + rounded(found.largest_relative_error) + "\n";
    std::vector<std::vector<std::string>> rows;
    rows.reserve(found.first.size());
    for (const difference& each : found.first)
        rows.push_back({each.place, "device " + each.device, "host " + each.host});
    return text + aligned(rows, "  ");
}

json json_report(const comparison& found) {
    std::vector<json> first;
    first.reserve(found.first.size());
    for (const difference& each : found.first)
        first.push_back(
            json::object({{"at", each.place}, {"device", each.device}, {"host", each.host}}));
    return json::object({{"name", found.name},
                         {"elements", found.elements},
                         {"differing", found.differing},
                         {"largest_error", found.largest_error},
                         {"largest_relative_error", found.largest_relative_error},
                         {"first_differences", first}});
}

} // namespace

int check_command(const options& given) {
    if (detail::kind_of_file(given.file) != detail::file_kind::cpp)
        throw usage_error("check compares with the original C++, so FILE must be the .cpp file");
    session source(given);
    job work = outline_job(source.description(), given);
    output_set outputs(work, source, given);
    load_arguments(work, source.description(), given);
    outputs.attach(work);

    const job reference = duplicate(work);
    const std::vector<result> on_device = all_results_of(work);
    const std::vector<result> on_host = all_results_of(reference);
    std::vector<array> wanted = outputs.arrays();
    for (const result& each : on_device) wanted.push_back(each.data);
    {
        const output_diversion diversion(given.json || outputs.uses_standard_output());
        run_on_device(source, work, wanted);
        try {
            run_on_host(source, given, reference);
        } catch (const kernel_error& failure) {
            throw error(std::string("the kernel ran on the device, but failed on the host: ") +
                        failure.what());
        }
    }
    outputs.write();

    std::string text;
    std::vector<json> arrays;
    bool agree = true;
    for (std::size_t k = 0; k < on_device.size(); ++k) {
        const comparison found = compare(on_device[k], on_host[k].data, given);
        agree = agree && found.differing == 0;
        text += report(found);
        arrays.push_back(json_report(found));
    }
    const std::string device = source.device_names();
    text += device + (agree ? " agrees with the host\n" : " differs from the host\n");
    if (given.json)
        print(json::object({{"device", device}, {"agree", agree}, {"arrays", arrays}}).text + "\n");
    else if (agree && !outputs.uses_standard_output())
        print(text);
    else
        print_message(text);
    return agree ? 0 : 1;
}

} // namespace cleat::cli
