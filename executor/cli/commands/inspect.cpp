// cleat translate and cleat inspect.
#include "cli/commands/commands.hpp"
#include "cli/job/session.hpp"
#include "metadata/own_files.hpp"
#include "os/output_file.hpp"
#include "plan/launch_plan.hpp"

#include <set>

namespace cleat::cli {
namespace {

std::string range_rule(const metadata::kernel& kernel) {
    const std::string rank =
        kernel.range_rank > 0 ? "rank " + std::to_string(kernel.range_rank) + ", " : "";
    return rank +
           (kernel.range_from.empty() ? "given at launch" : "the shape of " + kernel.range_from);
}

std::string vector_verdict(const metadata::kernel& kernel) {
    std::set<int> widths;
    for (const metadata::variant& variant : kernel.variants)
        if (variant.lanes > 1 && variant.device_class != metadata::device_kind::gpu)
            widths.insert(variant.lanes);
    const auto lanes = texts_of(widths, [](int width) { return std::to_string(width); });
    if (!lanes.empty() && kernel.style == metadata::kernel_style::grouped)
        return "yes, across each group";
    if (!lanes.empty()) return "yes, with " + join(lanes, " or ") + " lanes";
    if (kernel.not_vectorized.empty()) return "no";
    const metadata::location& where = kernel.not_vectorized_at;
    return "no: " + (where.line > 0 ? to_string(where) + ": " : "") + kernel.not_vectorized;
}

/// As in "saxpy_gpu: 4 points for each work-item, in groups of 256 or 128".
std::string describe_candidate(const metadata::variant& variant) {
    const auto groups = texts_of(variant.geometry.groups, [&](const auto& sizes) {
        return to_string(detail::in_array_order(variant, sizes));
    });
    return variant.entry + ": " + counted(variant.lanes, "point") + " for each work-item" +
           (groups.empty() ? "" : ", in groups of " + join(groups, " or ")) +
           (variant.local_bytes > 0
                ? ", with " + size_text(variant.local_bytes) + " of local memory"
                : "");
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
        if (!each.position && array.mode != metadata::access_mode::in &&
            array.sharing == metadata::sharing_kind::none)
            return "no: " + to_string(each.where) + ": every row of the range may " +
                   (each.writes ? "write to any of " + quote(array.name)
                                : "read any of " + quote(array.name) + ", which is written");
        (each.position ? sliced : whole).insert(array.name);
    }
    std::erase_if(sliced, [&](const std::string& name) { return whole.contains(name); });
    std::string verdict = "yes";
    if (!sliced.empty()) verdict += "; in slices: " + join({sliced.begin(), sliced.end()});
    if (!whole.empty()) verdict += "; whole: " + join({whole.begin(), whole.end()});
    return verdict;
}

std::string describe_kernel(const metadata::kernel& kernel) {
    text_rows rows = {{"style", name_of(kernel.style)}, {"range", range_rule(kernel)}};
    if (kernel.where.line > 0) rows.insert(rows.begin(), {"defined at", to_string(kernel.where)});
    const auto group = texts_of(kernel.group, [](std::int64_t size) {
        return size > 0 ? std::to_string(size) : "(set at launch)";
    });
    if (!group.empty()) rows.push_back({"group", join(group, "x")});
    if (kernel.local_bytes > 0) rows.push_back({"local memory", size_text(kernel.local_bytes)});
    for (const metadata::requirement& needed : kernel.requirements)
        rows.push_back({needed.implied ? "implies" : "requires", needed.text});
    for (const metadata::parameter& parameter : kernel.parameters)
        if (parameter.covered)
            rows.push_back({"covers", parameter.name + ", so it need not be uploaded"});
    for (const metadata::parameter& parameter : kernel.parameters)
        if (parameter.sharing != metadata::sharing_kind::none)
            rows.push_back({parameter.sharing == metadata::sharing_kind::reduction ? "reduces into"
                                                                                   : "scatters to",
                            parameter.name});
    std::vector<std::string> untouched;
    for (const metadata::parameter& parameter : kernel.parameters)
        if (parameter.untouched) untouched.push_back(parameter.name);
    if (!untouched.empty()) rows.push_back({"not copied", join(untouched)});
    for (const metadata::feature& feature : kernel.variants.front().features)
        rows.push_back({"needs", feature.name + ", for " + to_string(feature.where)});
    rows.push_back({"vectorised", vector_verdict(kernel)});
    for (const metadata::variant& variant : kernel.variants)
        if (variant.device_class == metadata::device_kind::gpu)
            rows.push_back({"on a GPU", describe_candidate(variant)});
    for (const metadata::variant& variant : kernel.variants)
        if (variant.name == "sub_group")
            rows.push_back({"sub-groups", variant.features.back().name == metadata::warps_feature
                                              ? "native on NVIDIA's devices"
                                              : "native on NVIDIA's and Intel's devices"});
    rows.push_back({"splits", split_verdict(kernel)});
    return emphasized(detail::to_string(kernel)) + "\n" + aligned(rows, "  ");
}

std::string describe_type(const std::string& name, const metadata::type& type) {
    text_rows rows;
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
    const detail::module_files files = session(given).files.value();

    const std::filesystem::path folder = given.output_directory;
    const std::filesystem::path source_path = folder / files.description->source;
    const auto json_path = std::filesystem::path(source_path).replace_extension(".json");
    check_replaceable(source_path, metadata::generated_file::opencl);
    check_replaceable(json_path, metadata::generated_file::description);
    std::error_code problem;
    std::filesystem::create_directories(folder, problem);
    if (problem) throw data_error(folder.string() + ": cannot be made: " + problem.message());

    os::output_file source(source_path);
    os::output_file description(json_path);
    source.write(files.source);
    description.write(files.json);
    const os::interrupt_shield shield;
    source.commit();
    description.commit();
    return 0;
}

int inspect_command(const options& given) {
    session source(given);
    const metadata::module& description = source.description();
    if (given.json) {
        print(source.files ? source.files->json : metadata::to_json(description));
        return 0;
    }
    if (description.kernels.empty()) print_note(given.file + " has no kernel");
    std::vector<std::string> parts = texts_of(description.kernels, describe_kernel);
    for (const auto& [name, type] : description.types) parts.push_back(describe_type(name, type));
    std::erase(parts, "");
    print(join(parts, "\n"));
    return 0;
}

} // namespace cleat::cli
