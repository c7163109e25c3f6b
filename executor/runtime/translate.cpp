// Runs cleat-translate, and caches its output by the content of every file that it read.
#include "metadata/read.hpp"
#include "runtime/cache.hpp"
#include "runtime/descriptor.hpp"
#include "runtime/files.hpp"
#include "runtime/modules.hpp"
#include "runtime/process.hpp"
#include "runtime/text.hpp"

#include <sys/stat.h>

#include <cstring>
#include <ctime>

namespace cleat::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view section = "translations";
constexpr std::string_view translator_name = "cleat-translate";

/// An entry is the three texts and the build's flags, then a path and a state for each file that
/// decided them.
constexpr std::size_t text_parts = 4;
constexpr std::string_view between_flags("\0", 1);
constexpr std::string_view absent = "absent";

std::string state_of(const std::string& path) {
    struct stat status = {};
    if (::stat(path.c_str(), &status) != 0) return std::string(absent);
    if (!S_ISREG(status.st_mode)) return "not a file";
    const std::optional<std::string> contents = try_read_file(path);
    return contents ? metadata::digest(*contents) : "unreadable";
}

std::string identity_of(const fs::path& program) {
    struct stat status = {};
    ::stat(program.c_str(), &status);
    return join({program, std::to_string(status.st_size), std::to_string(status.st_mtim.tv_sec),
                 std::to_string(status.st_mtim.tv_nsec)},
                " ");
}

std::string key_of(const std::vector<std::string>& command) {
    std::error_code ignored;
    std::vector<std::string> parts{identity_of(command[0]), fs::current_path(ignored)};
    for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
        parts.push_back(environment(name));
    parts.insert(parts.end(), command.begin(), command.end());
    return cache_key({parts.begin(), parts.end()});
}

std::optional<module_files> find_cached(const std::string& key, const fs::path& file) {
    std::optional<std::vector<std::string>> parts = cache_read(section, key);
    if (!parts || parts->size() < text_parts) return std::nullopt;
    std::vector<std::string> inputs;
    for (std::size_t at = text_parts; at + 1 < parts->size(); at += 2) {
        const std::string& state = (*parts)[at + 1];
        if (state_of((*parts)[at]) != state) return std::nullopt;
        if (state != absent) inputs.push_back(std::move((*parts)[at]));
    }
    module_files files = parse_module(std::move((*parts)[0]), std::move((*parts)[1]), file);
    files.warnings = std::move((*parts)[2]);
    files.build_flags = split((*parts)[3], between_flags);
    files.inputs = std::move(inputs);
    files.from_cache = true;
    return files;
}

bool unchanged_since(const std::string& path, const timespec& start) {
    struct stat status = {};
    return ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
           std::pair(status.st_ctim.tv_sec, status.st_ctim.tv_nsec) <
               std::pair(start.tv_sec, start.tv_nsec);
}

void store(const std::string& key, const module_files& files,
           const std::vector<std::string>& missing, const timespec& start) {
    std::vector<std::string> parts{files.json, files.source, files.warnings,
                                   join(files.build_flags, between_flags)};
    for (const std::string& path : files.inputs) {
        parts.insert(parts.end(), {path, state_of(path)});
        // Edited meanwhile, the file may not be what the translator saw.
        if (!unchanged_since(path, start)) return;
    }
    for (const std::string& path : missing) parts.insert(parts.end(), {path, std::string(absent)});
    cache_write(section, key, {parts.begin(), parts.end()});
}

[[noreturn]] void report_failure(process_result& result, const fs::path& file) {
    while (result.errors.ends_with('\n')) result.errors.pop_back();
    const bool refused = result.signal == 0 && result.exit_status <= 2 && !result.errors.empty();
    if (refused) throw translation_error(result.errors);
    const std::string how = result.signal != 0
                                ? "crashed (" + std::string(::strsignal(result.signal)) + ")"
                                : "failed with status " + std::to_string(result.exit_status);
    throw translation_error(std::string(translator_name) + " " + how + " on '" + file.native() +
                            "'" + (result.errors.empty() ? "" : "\n" + result.errors));
}

module_files run_translator(std::vector<std::string> command, const fs::path& file,
                            const std::optional<std::string>& key) {
    const temporary_directory output;
    const fs::path list = output.path() / "inputs";
    command.insert(command.begin() + 2, {"-o", output.path(), "--inputs", list});
    timespec start{};
    std::timespec_get(&start, TIME_UTC);
    process_result result = run_process(command);
    if (!result.succeeded()) report_failure(result, file);

    const std::string stem = output.path() / file.stem();
    std::optional<std::string> json = try_read_file(stem + ".json");
    if (!json)
        throw translation_error("'" + command[0] + "' wrote no module for '" + file.native() +
                                "'\n" + result.errors);
    module_files files = parse_module(std::move(*json), read_file(stem + ".cl"), file);
    files.warnings = std::move(result.errors);
    try {
        metadata::input_list inputs = metadata::inputs_from_json(try_read_file(list).value_or(""));
        files.inputs = std::move(inputs.read);
        files.build_flags = std::move(inputs.flags);
        if (key) store(*key, files, inputs.missing, start);
    } catch (const metadata::format_error&) {
        files.inputs = {file}; // A path that is not UTF-8 has no JSON form: go without the cache.
    }
    return files;
}

} // namespace

fs::path find_translator() {
    if (const std::string chosen = environment("CLEAT_TRANSLATOR"); !chosen.empty()) {
        const fs::path path =
            contains(chosen, "/") ? fs::path(chosen) : find_on_path(chosen).value_or("");
        if (::access(path.c_str(), X_OK) == 0) return path;
        throw translation_error("CLEAT_TRANSLATOR is '" + chosen + "', which is not a program");
    }
    const fs::path here = own_directory();
    for (const fs::path& folder : {here, here / "../bin", here / CLEAT_LIBDIR_TO_BINDIR})
        if (const fs::path path = folder / translator_name; ::access(path.c_str(), X_OK) == 0)
            return path.lexically_normal();
    if (const auto path = find_on_path(std::string(translator_name))) return *path;
    throw translation_error("cannot find cleat-translate, which translates C++: install it, put it "
                            "on PATH or set CLEAT_TRANSLATOR");
}

module_files translate(const fs::path& file, const translate_options& options) {
    try {
        if (::access(file.c_str(), R_OK) != 0) fail_to("read", file.native());
        std::vector<std::string> command{find_translator(),
                                         file.native().starts_with('-') ? "." / file : file};
        if (options.color) command.emplace_back("--color");
        command.insert(command.end(), options.flags.begin(), options.flags.end());
        std::optional<std::string> key;
        if (options.use_cache) {
            key = key_of(command);
            if (std::optional<module_files> files = find_cached(*key, file))
                return std::move(*files);
        }
        return run_translator(std::move(command), file, key);
    } catch (const error& failure) {
        throw translation_error(failure.what());
    }
}

} // namespace cleat::detail
