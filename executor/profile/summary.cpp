#include "common/text.hpp"
#include "profile/report.hpp"

#include <array>
#include <span>

namespace cleat::profile {
namespace {

using row = std::vector<std::string>;

/// With a point, whatever the program's locale.
std::string decimal(double value, int places) {
    std::array<char, 32> text{};
    return {text.data(),
            std::to_chars(text.begin(), text.end(), value, std::chars_format::fixed, places).ptr};
}

std::string milliseconds(nanoseconds time) { return decimal(static_cast<double>(time) / 1e6, 3); }

std::string size_text(std::uint64_t bytes) {
    if (bytes < 1000) return std::to_string(bytes) + " B";
    constexpr std::array units{" kB", " MB", " GB", " TB"};
    double scaled = static_cast<double>(bytes) / 1000;
    std::size_t unit = 0;
    for (; scaled >= 1000 && unit + 1 < units.size(); ++unit) scaled /= 1000;
    return decimal(scaled, 1) + units.at(unit);
}

/// The algorithms' kernels would otherwise make every row too long.
std::string short_name(std::string kernel) {
    constexpr std::string_view ours = "cleat::detail::";
    for (std::size_t at = 0; (at = kernel.find(ours, at)) != std::string::npos;)
        kernel.erase(at, ours.size());
    return kernel.empty() ? "(no kernel)" : kernel;
}

total sum_of(const totals& work, std::initializer_list<kind> kinds) {
    total sum;
    for (const auto& [what, by_name] : work)
        if (std::ranges::count(kinds, what) != 0)
            for (const auto& [name, part] : by_name)
                sum = {sum.count + part.count, sum.timed + part.timed, sum.time + part.time,
                       sum.bytes + part.bytes};
    return sum;
}

std::string time_text(const total& sum) {
    return sum.count > 0 && sum.timed == 0 ? "?" : milliseconds(sum.time);
}

/// The first `names` columns are flush left, and the numbers after them flush right.
std::string table(std::span<const row> rows, std::size_t names) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const row& cells : rows)
        for (std::size_t at = 0; at < cells.size(); ++at)
            widths[at] = std::max(widths[at], cells[at].size());
    std::string text;
    for (const row& cells : rows) {
        for (std::size_t at = 0; at < cells.size(); ++at) {
            const std::string gap(widths[at] - cells[at].size(), ' ');
            text += "  " + (at < names ? cells[at] + gap : gap + cells[at]);
        }
        text += '\n';
    }
    return text;
}

/// One row for all that a kernel did, and one for each variant if it ran in several.
void add_rows(const std::string& name, const totals& work, std::vector<row>& rows) {
    const auto launches = work.find(kind::launch);
    const std::size_t variants = launches == work.end() ? 0 : launches->second.size();
    const total builds = sum_of(work, {kind::build});
    const total waits = sum_of(work, {kind::wait});
    const total calls = sum_of(work, {kind::launch, kind::command});
    rows.push_back(
        {name, variants == 1 ? launches->second.begin()->first : "", std::to_string(calls.count),
         time_text(calls), size_text(sum_of(work, {kind::upload}).bytes),
         size_text(sum_of(work, {kind::download}).bytes),
         time_text(sum_of(work, {kind::upload, kind::download})), std::to_string(builds.count),
         time_text(builds), std::to_string(waits.count), time_text(waits)});
    if (variants < 2) return;
    for (const auto& [variant, part] : launches->second)
        rows.push_back({"", variant, std::to_string(part.count), time_text(part)});
}

std::string describe(const device_report& device) {
    std::vector<const decltype(device.kernels)::value_type*> order;
    order.reserve(device.kernels.size());
    for (const auto& each : device.kernels) order.push_back(&each);
    std::ranges::stable_sort(order, std::greater(), [](const auto* each) {
        return each->first.empty() ? -1 : sum_of(each->second.work, {kind::launch}).time;
    });

    std::vector<row> rows{{"kernel", "variant", "calls", "device ms", "to device", "to host",
                           "copy ms", "builds", "build ms", "waits", "wait ms"}};
    // Many kernels often have one reason.
    std::map<std::string, std::vector<std::string>> not_tuned;
    std::uint64_t untimed = 0;
    for (const auto* each : order) {
        const std::string name = short_name(each->first);
        const kernel_report& kernel = each->second;
        add_rows(name, kernel.work, rows);
        if (!kernel.not_tuned.empty()) not_tuned[kernel.not_tuned].push_back(name);
        const total commands =
            sum_of(kernel.work, {kind::launch, kind::upload, kind::download, kind::command});
        untimed += commands.count - commands.timed;
    }
    std::string text = device.label + "\n" + table(rows, 2);
    for (const auto& [reason, names] : not_tuned)
        text += "  not tuned: " + detail::join(names) + ": " + reason + "\n";
    if (untimed > 0)
        text += "  the driver gave no time for " + std::to_string(untimed) + " of the commands\n";
    return text;
}

} // namespace

std::string to_summary(const report& gathered) {
    std::string text = "cleat: profile of " + milliseconds(gathered.elapsed) + " ms\n";
    for (const device_report& device : gathered.devices)
        if (!device.kernels.empty()) text += describe(device);
    std::vector<row> rows{{"step", "calls", "ms"}};
    for (const auto& [what, by_name] : gathered.host)
        for (const auto& [name, part] : by_name)
            rows.push_back({name, std::to_string(part.count), time_text(part)});
    return rows.size() > 1 ? text + "host\n" + table(rows, 1) : text;
}

} // namespace cleat::profile
