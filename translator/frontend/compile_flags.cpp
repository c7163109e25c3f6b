#include "frontend/compile_flags.hpp"

#include <clang/Tooling/JSONCompilationDatabase.h>

#include <filesystem>

namespace cleat::frontend {
namespace {

namespace fs = std::filesystem;
namespace tooling = clang::tooling;

std::unique_ptr<tooling::CompilationDatabase>
open_database(const fs::path& folder,
              const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>& files) {
    std::unique_ptr<tooling::CompilationDatabase> database;
    std::string error = "no such file";
    fs::path file = folder / "compile_commands.json";
    if (const auto commands = files->getBufferForFile(file.string())) {
        database = tooling::JSONCompilationDatabase::loadFromBuffer(
            (*commands)->getBuffer(), error, tooling::JSONCommandLineSyntax::Gnu);
    } else if (const auto flags =
                   files->getBufferForFile((folder / "compile_flags.txt").string())) {
        file.replace_filename("compile_flags.txt");
        database = tooling::FixedCompilationDatabase::loadFromBuffer(folder.string(),
                                                                     (*flags)->getBuffer(), error);
    }
    if (!database) throw std::runtime_error("cannot read " + file.string() + ": " + error);
    database = tooling::expandResponseFiles(std::move(database), files);
    if (file.extension() == ".txt") return database;
    return tooling::inferTargetAndDriverMode(
        tooling::inferMissingCompileCommands(std::move(database)));
}

} // namespace

// The other flags may be another compiler's, or switch headers to the host's vector instructions.
std::vector<std::string>
flags_from_database(const options& given,
                    const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>& files) {
    const auto database = open_database(fs::absolute(given.build_folder), files);
    const auto entries =
        database->getCompileCommands(fs::absolute(given.source).lexically_normal().string());
    if (entries.empty())
        throw std::runtime_error(given.source + " is not in " + given.build_folder +
                                 "/compile_commands.json");

    std::vector<std::string> command;
    const std::vector<std::string>& words = entries.front().CommandLine;
    for (std::size_t k = 1; k < words.size(); ++k) {
        const llvm::StringRef word = words[k];
        // CMake lists module maps, which only the build makes.
        if (word.starts_with("@") && !word.ends_with(".modmap"))
            throw std::runtime_error("cannot read " + word.drop_front().str() +
                                     ", which holds flags for " + given.source);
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
    return command;
}

std::vector<std::string> clang_command(const options& given,
                                       const std::vector<std::string>& build_flags,
                                       const std::string& include_folder) {
    std::vector<std::string> command{
        CLEAT_CLANG_DRIVER,    "-fsyntax-only",
        "-std=c++20",          "-D__CLEAT__",
        "-ferror-limit=0",     "-resource-dir",
        CLEAT_CLANG_RESOURCES, given.color ? "-fcolor-diagnostics" : "-fno-color-diagnostics"};
    command.insert(command.end(), build_flags.begin(), build_flags.end());
    command.insert(command.end(), given.clang_flags.begin(), given.clang_flags.end());
    command.insert(command.end(), {"-isystem", include_folder, "-x", "c++", given.source});
    return command;
}

} // namespace cleat::frontend
