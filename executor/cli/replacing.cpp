#include "replacing.hpp"

#include "formats/text.hpp"
#include "metadata/own_files.hpp"

#include <algorithm>

namespace cleat::cli {
namespace {

namespace fs = std::filesystem;

/// A .json file may be a module, or anything else of the user's, and only its contents tell.
bool is_other_json(const file_spec& file, const read_request& request) {
    const blob old = in_context(file.path, [&] { return read_input(file, true); });
    const std::string_view text = trimmed(old.view());
    if (file.kind != format_named("json") && text.find_first_of("[{") != 0) return false;
    return !text.empty() && !is_json_array(old, request);
}

} // namespace

bool is_same_file(const std::string& first, const std::string& second) {
    std::error_code error;
    if (fs::exists(first, error))
        return fs::is_regular_file(first, error) && fs::equivalent(first, second, error);
    const fs::path whole = fs::weakly_canonical(fs::absolute(first, error), error);
    return !error && whole == fs::weakly_canonical(fs::absolute(second, error), error);
}

std::optional<file_spec> check_replacing(const assignment& output, const read_request& request,
                                         const session& source, const options& given) {
    const file_spec file = parse_file_spec(output.value);
    const auto refuse = [&](const std::string& what) {
        throw usage_error("-o " + output.name + "=" + output.value + " would replace " + what +
                          "; name another file");
    };
    const auto is_it = [&](const std::string& path) { return is_same_file(file.path, path); };
    std::error_code error;
    if (!fs::is_regular_file(file.path, error)) return std::nullopt;
    const fs::path target = fs::canonical(file.path, error);
    if (is_it(given.file)) refuse("the kernel file");
    if (metadata::is_source_name(target) || target.filename() == "CMakeLists.txt" ||
        (source.files() && std::ranges::any_of(source.files()->inputs, is_it)))
        refuse("source code");

    const auto reads_it = [&](const assignment& input) {
        const file_spec read = parse_file_spec(input.value);
        return is_it(read.is_standard_stream() ? "/dev/stdin" : read.path);
    };
    std::optional<file_spec> origin;
    for (const launch_options& launch : given.launches) {
        const auto own = std::ranges::find(launch.arguments, output.name, &assignment::name);
        if (own != launch.arguments.end() && reads_it(*own))
            origin = parse_file_spec(own->value);
        else if (const auto other = std::ranges::find_if(launch.arguments, reads_it);
                 other != launch.arguments.end())
            refuse("the input " + quote(other->name) + ", and inputs are never modified");
    }
    if (is_stream(file.path)) return std::nullopt;
    if (!origin && lowercase(target.extension().string()) == ".json" &&
        is_other_json(file, request))
        refuse("a module, or other JSON that is no earlier result");
    return origin;
}

} // namespace cleat::cli
