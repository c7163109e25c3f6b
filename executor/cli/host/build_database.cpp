#include "cli/host/build_database.hpp"

#include "runtime/files.hpp"

#include <cleat/error.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace cleat::cli {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

/// By the shell's quoting, with nothing expanded.
std::vector<std::string> split_words(const std::string& command) {
    std::vector<std::string> words(1);
    char quote = 0;
    for (std::size_t at = 0; at < command.size(); ++at) {
        const char next = command[at];
        if (next == '\\' && quote != '\'' && at + 1 < command.size())
            words.back() += command[++at];
        else if (next == quote)
            quote = 0;
        else if (quote == 0 && (next == '"' || next == '\''))
            quote = next;
        else if (quote != 0 || next != ' ')
            words.back() += next;
        else if (!words.back().empty())
            words.emplace_back();
    }
    return words;
}

fs::path directory_of(const json& entry) { return entry.at("directory").get<std::string>(); }

const json& nearest_entry(const json& entries, const fs::path& source) {
    const json* nearest = &entries.at(0);
    std::ptrdiff_t most_shared = 0;
    for (const json& entry : entries) {
        const fs::path file =
            (directory_of(entry) / entry.at("file").get<std::string>()).lexically_normal();
        const auto shared = std::distance(source.begin(), std::ranges::mismatch(source, file).in1);
        if (shared > most_shared) {
            most_shared = shared;
            nearest = &entry;
        }
    }
    return *nearest;
}

std::vector<std::string> source_flags(const json& entry) {
    const auto words = entry.contains("arguments")
                           ? entry.at("arguments").get<std::vector<std::string>>()
                           : split_words(entry.at("command").get<std::string>());
    std::vector<std::string> flags;
    for (std::size_t at = 1; at < words.size(); ++at) {
        for (const std::string option :
             {"-D", "-U", "-std=", "-I", "-isystem", "-iquote", "-include"}) {
            if (!words[at].starts_with(option)) continue;
            std::string value = words[at].substr(option.size());
            if (value.empty() && at + 1 < words.size()) value = words[++at];
            const bool is_path = option[1] == 'I' || option[1] == 'i';
            flags.push_back(option + (is_path ? (directory_of(entry) / value).string() : value));
            break;
        }
    }
    // The kernel headers need C++20, whatever the rest of the project uses.
    std::erase_if(flags, [](const std::string& flag) {
        return flag.starts_with("-std=") && flag.find("++2") == std::string::npos;
    });
    return flags;
}

} // namespace

std::vector<std::string> flags_from_database(const fs::path& build_directory,
                                             const fs::path& source) {
    const fs::path file = fs::is_directory(build_directory)
                              ? build_directory / "compile_commands.json"
                              : build_directory;
    try {
        const json entries = json::parse(detail::read_file(file));
        return source_flags(nearest_entry(entries, source.lexically_normal()));
    } catch (const json::exception& failure) {
        throw build_error(file.string() + ": " + failure.what());
    }
}

} // namespace cleat::cli
