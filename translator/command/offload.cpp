#include "command/offload.hpp"

#include "command/compile_flags.hpp"
#include "command/flag_meanings.hpp"
#include "command/output_files.hpp"
#include "command/translate.hpp"
#include "os/files.hpp"
#include "os/process.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>

namespace cleat::frontend {
namespace {

namespace fs = std::filesystem;
using words = std::vector<std::string>;

words with_response_files_read(const words& command) {
    llvm::SmallVector<const char*> texts;
    for (const std::string& word : command) texts.push_back(word.c_str());
    llvm::BumpPtrAllocator memory;
    if (llvm::Error failure = llvm::cl::ExpansionContext(memory, llvm::cl::TokenizeGNUCommandLine)
                                  .expandResponseFiles(texts))
        throw std::runtime_error(llvm::toString(std::move(failure)));
    return {texts.begin(), texts.end()};
}

std::string ask_compiler(words compiler, const words& question) {
    compiler.insert(compiler.end(), question.begin(), question.end());
    return os::run_process(compiler).output;
}

/// Clang must see the host code as the compiler will, or the two could disagree on a constant or a
/// type that a lambda uses.
words flags_for_host_code(const words& command, const compile_command& parts) {
    const words compiler(command.begin(), command.begin() + parts.compiler_words);
    words flags = flags_from_command({command.begin() + parts.compiler_words - 1, command.end()},
                                     fs::current_path());
    llvm::append_range(flags, parts.processor_flags);
    // The compiler gives the warnings. Its own headers, such as omp.h, come last, and there GCC's
    // name a deallocator in an attribute that takes none in Clang.
    llvm::append_range(
        flags,
        words{"-D__CLEAT_OFFLOAD__", "-Wno-everything", "-D__malloc__(...)=__malloc__",
              "-idirafter",
              llvm::StringRef(ask_compiler(compiler, {"-print-file-name=include"})).trim().str()});
    if (parts.macro_flags.empty()) return flags;

    words question = parts.macro_flags;
    llvm::append_range(question, words{"-x", "c++", "-dM", "-E", "-"});
    const std::string macros = ask_compiler(compiler, question);
    for (llvm::StringRef line : llvm::split(macros, '\n')) {
        const auto [name, value] = line.substr(std::string_view("#define ").size()).split(' ');
        if (name == "_OPENMP" || name == "_OPENACC" || name.starts_with("__SANITIZE_"))
            flags.push_back("-D" + name.str() + "=" + value.str());
    }
    return flags;
}

/// The compiler has listed the copies, where the build must watch what they were made from.
void mend_depfile(const fs::path& depfile, const translation& done, const fs::path& translator) {
    std::optional<std::string> text = os::try_read_file(depfile);
    if (!text) return;
    for (const offload::copied_file& file : done.sources) {
        const std::string wanted =
            escaped_for_make(file.original.empty() ? translator.string() : file.original);
        // ccache may have made the path relative.
        for (const fs::path& path : {file.path, file.path.lexically_relative(fs::current_path())}) {
            const std::string copy = escaped_for_make(path);
            for (std::size_t at = 0; (at = text->find(copy, at)) != std::string::npos;
                 at += wanted.size())
                text->replace(at, copy.size(), wanted);
        }
    }
    // However the copies were spelled, nothing that Clang read may be missing.
    std::string inputs = " " + escaped_for_make(translator);
    for (const std::string& path : done.read) inputs += " " + escaped_for_make(path);
    if (const std::size_t colon = text->find(": "); colon != std::string::npos)
        text->insert(colon + 1, inputs);
    write_file(depfile, *text);
}

} // namespace

int compile_offloaded(const options& given, const fs::path& translator) {
    const bool is_wanted = !given.offloads_only_marked ||
                           llvm::is_contained(given.compiler_command, "-DCLEAT_OFFLOAD");
    words command =
        is_wanted ? with_response_files_read(given.compiler_command) : given.compiler_command;
    const compile_command parts = is_wanted ? take_apart(command) : compile_command();
    std::vector<std::pair<fs::path, translation>> translations;
    for (const std::size_t position : parts.sources) {
        const fs::path source = command[position];
        if (!fs::is_regular_file(source))
            throw std::runtime_error("cannot read " + source.string() + ": no such file");
        const fs::path output = parts.output.empty() || !parts.output.has_filename() ||
                                        parts.output.string().starts_with("/dev/")
                                    ? source.filename().replace_extension(".o")
                                    : parts.output;
        fs::path folder = fs::absolute(output).lexically_normal() += ".cleat";
        if (parts.sources.size() > 1) folder /= std::to_string(translations.size());

        options settings = given;
        settings.source = source;
        settings.output_folder = folder;
        // The rewriting must watch every header being read.
        settings.uses_cache = false;
        settings.color = given.color || parts.wants_color;
        llvm::append_range(settings.clang_flags, flags_for_host_code(command, parts));
        translation done = translate(settings, "lambdas", include_folder_of(translator));
        if (!done.module) return 1;
        if (done.sources.empty()) continue;

        fs::create_directories(folder);
        write_file(folder / "lambdas.cl", done.module->opencl);
        write_file(folder / "lambdas.json", done.module->json);
        for (const offload::copied_file& file : done.sources) write_file(file.path, file.text);
        command[position] = done.sources.front().path;
        translations.emplace_back(parts.depfile.empty() ? fs::path(output).replace_extension(".d")
                                                        : parts.depfile,
                                  std::move(done));
    }

    const os::process_result result = os::run_process(command, os::process_streams::inherit);
    if (result.signal != 0)
        throw std::runtime_error(command.front() + " was stopped: " + result.signal_name());
    if (parts.writes_depfile)
        for (const auto& [depfile, done] : translations) mend_depfile(depfile, done, translator);
    return result.exit_status;
}

} // namespace cleat::frontend
