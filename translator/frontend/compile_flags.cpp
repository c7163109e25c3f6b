#include "frontend/compile_flags.hpp"

#include <clang/Tooling/CompilationDatabase.h>

#include <filesystem>

namespace cleat::frontend {
namespace {

namespace fs = std::filesystem;

// Only the flags that change what the source means. The rest may be another compiler's, or switch
// headers to the host's vector instructions.
void append_database_flags(const options& given, std::vector<std::string>& command) {
    std::string error;
    const auto database =
        clang::tooling::CompilationDatabase::loadFromDirectory(given.build_folder, error);
    if (!database)
        throw std::runtime_error("no compile_commands.json could be read in " + given.build_folder);
    const auto entries =
        database->getCompileCommands(fs::absolute(given.source).lexically_normal().string());
    if (entries.empty())
        throw std::runtime_error(given.source + " is not in " + given.build_folder +
                                 "/compile_commands.json");

    const std::vector<std::string>& words = entries.front().CommandLine;
    for (std::size_t k = 1; k < words.size(); ++k) {
        const llvm::StringRef word = words[k];
        const auto value_after = [&](llvm::StringRef flag) {
            return word == flag && k + 1 < words.size() ? words[++k]
                                                        : word.drop_front(flag.size()).str();
        };
        for (const char* flag : {"-I", "-isystem", "-iquote", "-idirafter", "-include"})
            if (word.starts_with(flag) && !word.starts_with("-include-pch")) {
                const std::string path = value_after(flag);
                const fs::path resolved = fs::path(entries.front().Directory) / path;
                command.insert(command.end(),
                               {flag, fs::exists(resolved) ? resolved.string() : path});
            }
        for (const char* flag : {"-D", "-U"})
            if (word.starts_with(flag)) command.push_back(flag + value_after(flag));
        const bool is_old_standard = word.starts_with("-std=") && !word.contains("++2");
        for (const char* flag :
             {"-std=", "--target=", "--sysroot=", "-stdlib=", "-fsigned-char", "-funsigned-char",
              "-fshort-enums", "-fshort-wchar", "-fpack-struct", "-fno-char8_t"})
            if (word.starts_with(flag) && !is_old_standard) command.push_back(word.str());
    }
}

} // namespace

std::vector<std::string> clang_command(const options& given, const std::string& include_folder) {
    std::vector<std::string> command{
        CLEAT_CLANG_DRIVER,    "-fsyntax-only",
        "-std=c++20",          "-D__CLEAT__",
        "-ferror-limit=0",     "-resource-dir",
        CLEAT_CLANG_RESOURCES, given.color ? "-fcolor-diagnostics" : "-fno-color-diagnostics"};
    if (!given.build_folder.empty()) append_database_flags(given, command);
    command.insert(command.end(), given.clang_flags.begin(), given.clang_flags.end());
    command.insert(command.end(), {"-isystem", include_folder, "-x", "c++", given.source});
    return command;
}

} // namespace cleat::frontend
