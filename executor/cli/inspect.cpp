// cleat translate and cleat inspect.
#include "commands.hpp"
#include "console.hpp"
#include "files.hpp"
#include "formats/text.hpp"
#include "metadata/own_files.hpp"
#include "metadata/types.hpp"
#include "plan/signature.hpp"
#include "session.hpp"

#include <set>

namespace cleat::cli {
namespace {

using table = std::vector<std::vector<std::string>>;

std::string range_rule(const metadata::kernel& kernel) {
    const std::string rank =
        kernel.range_rank > 0 ? "rank " + std::to_string(kernel.range_rank) + ", " : "";
    return rank +
           (kernel.range_from.empty() ? "given at launch" : "the shape of " + kernel.range_from);
}

std::string vector_verdict(const metadata::kernel& kernel) {
    std::set<int> widths;
    for (const metadata::variant& variant : kernel.variants)
        if (variant.name == "vector") widths.insert(variant.lanes);
    std::vector<std::string> lanes;
    lanes.reserve(widths.size());
    for (const int width : widths) lanes.push_back(std::to_string(width));
    if (!lanes.empty()) return "yes, with " + joined(lanes, " or ") + " lanes";
    if (kernel.not_vectorized.empty()) return "no";
    const metadata::location& where = kernel.not_vectorized_at;
    return "no: " + (where.line > 0 ? to_string(where) + ": " : "") + kernel.not_vectorized;
}

/// What a split launch does with each array, as far as that is known without the arguments.
std::string split_verdict(const metadata::kernel& kernel) {
    if (!kernel.not_split.empty())
        return "no: " + to_string(kernel.not_split_at) + ": " + kernel.not_split;
    if (!kernel.accesses) return "no";
    std::set<std::string> whole;
    std::set<std::string> sliced;
    for (const metadata::array_access& each : *kernel.accesses) {
        const metadata::parameter& array =
            kernel.parameters[find_parameter(kernel, each.parameter)];
        if (!each.position && array.mode != metadata::access_mode::in)
            return "no: " + to_string(each.where) + ": every row of the range may " +
                   (each.writes ? "write to any of " + quote(array.name)
                                : "read any of " + quote(array.name) + ", which is written");
        (each.position ? sliced : whole).insert(array.name);
    }
    std::erase_if(sliced, [&](const std::string& name) { return whole.contains(name); });
    std::string verdict = "yes";
    if (!sliced.empty()) verdict += "; in slices: " + joined({sliced.begin(), sliced.end()});
    if (!whole.empty()) verdict += "; whole: " + joined({whole.begin(), whole.end()});
    return verdict;
}

std::string describe(const metadata::kernel& kernel) {
    table rows = {{"style", name_of(kernel.style)}, {"range", range_rule(kernel)}};
    if (kernel.where.line > 0) rows.insert(rows.begin(), {"defined at", to_string(kernel.where)});
    std::vector<std::string> group;
    group.reserve(kernel.group.size());
    for (const std::int64_t size : kernel.group)
        group.push_back(size > 0 ? std::to_string(size) : "(set at launch)");
    if (!group.empty()) rows.push_back({"group", joined(group, "x")});
    if (kernel.local_bytes > 0) rows.push_back({"local memory", size_text(kernel.local_bytes)});
    for (const metadata::requirement& needed : kernel.requirements)
        rows.push_back({needed.implied ? "implies" : "requires", needed.text});
    for (const metadata::parameter& parameter : kernel.parameters)
        if (parameter.covered)
            rows.push_back({"covers", parameter.name + ", so it need not be uploaded"});
    for (const metadata::feature& feature : kernel.variants.front().features)
        rows.push_back({"needs", feature.name + ", for " + to_string(feature.where)});
    rows.push_back({"vectorised", vector_verdict(kernel)});
    rows.push_back({"splits", split_verdict(kernel)});
    return emphasized(detail::to_string(kernel)) + "\n" + aligned(rows, "  ");
}

std::string describe(const std::string& name, const metadata::type& type) {
    table rows;
    for (const metadata::field& field : type.fields)
        rows.push_back(
            {field.name,
             field.type + (field.bit_width ? " : " + std::to_string(field.bit_width) : ""),
             "at " + std::to_string(field.offset)});
    for (const auto& [enumerator, value] : type.enumerators)
        rows.push_back({enumerator, std::to_string(value)});
    if (rows.empty()) return "";
    return emphasized(name_of(type.kind) + (" " + name)) + ", " + counted(type.size, "byte") +
           "\n" + aligned(rows, "  ");
}

} // namespace

int translate_command(const options& given) {
    if (detail::kind_of_file(given.file) != detail::file_kind::cpp)
        throw usage_error("translate takes a C++ file, and " + quote(given.file) + " is not one");
    const detail::module_files files = detail::translate(given.file, translator_options(given));
    print_message(files.warnings);

    const std::filesystem::path folder = given.output_directory;
    const std::filesystem::path source_path = folder / files.description->source;
    const auto json_path = std::filesystem::path(source_path).replace_extension(".json");
    check_replaceable(source_path, metadata::generated_file::opencl);
    check_replaceable(json_path, metadata::generated_file::description);
    std::error_code problem;
    std::filesystem::create_directories(folder, problem);
    if (problem) throw data_error(folder.string() + ": cannot be made: " + problem.message());

    std::optional<output_file> source;
    std::optional<output_file> metadata;
    in_context(source_path, [&] { source.emplace(source_path).write(files.source); });
    in_context(json_path, [&] { metadata.emplace(json_path).write(files.json); });
    const interrupt_shield shield;
    in_context(source_path, [&] { source->commit(); });
    in_context(json_path, [&] { metadata->commit(); });
    return 0;
}

int inspect_command(const options& given) {
    const session source(given);
    const metadata::module& description = source.description();
    if (given.json) {
        print(source.files() ? source.files()->json : metadata::to_json(description));
        return 0;
    }
    if (description.kernels.empty()) print_note(given.file + " has no kernel");
    std::vector<std::string> parts;
    parts.reserve(description.kernels.size());
    for (const metadata::kernel& kernel : description.kernels) parts.push_back(describe(kernel));
    for (const auto& [name, type] : description.types) parts.push_back(describe(name, type));
    std::erase(parts, "");
    print(joined(parts, "\n"));
    return 0;
}

} // namespace cleat::cli
