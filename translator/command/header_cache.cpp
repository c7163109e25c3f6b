#include "command/header_cache.hpp"

#include "metadata/module.hpp"
#include "module/cache.hpp"
#include "os/files.hpp"
#include "os/process.hpp"

#include <clang/Basic/Version.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Lex/Lexer.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/FileSystem.h>

#include <cleat/error.hpp>

namespace cleat::frontend {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view section = "headers";
constexpr const char* precompiled_path = "/cleat-headers.pch";

/// The source up to the end of its leading #include lines, among which there may be #define lines.
/// The user's own headers change more often, so one that follows a library's is left out.
std::string leading_includes(const std::string& text) {
    clang::LangOptions language;
    language.CPlusPlus = language.CPlusPlus11 = language.LineComment = true;
    clang::Lexer lexer({}, language, text.data(), text.data(), text.data() + text.size());
    clang::Token token{};
    lexer.LexFromRawLexer(token);
    const char* end = text.data();
    bool has_library = false;
    while (token.is(clang::tok::hash)) {
        std::vector<clang::Token> line;
        const char* line_end = nullptr;
        do {
            line.push_back(token);
            line_end = lexer.getBufferLocation();
            lexer.LexFromRawLexer(token);
        } while (token.isNot(clang::tok::eof) && !token.isAtStartOfLine());
        if (line.size() < 3 || line[1].isNot(clang::tok::raw_identifier)) break;
        if (line[1].getRawIdentifier() == "define") continue;
        const bool is_library = line[2].is(clang::tok::less) && line.back().is(clang::tok::greater);
        const bool is_own = line.size() == 3 && line[2].is(clang::tok::string_literal);
        if (line[1].getRawIdentifier() != "include" || !(is_library || (is_own && !has_library)))
            break;
        has_library = has_library || is_library;
        end = line_end;
    }
    return {text.data(), end};
}

std::string key_of(const std::vector<std::string>& command, const std::string& includes) {
    const fs::path self = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
    std::error_code ignored;
    std::vector<std::string> parts{
        includes, clang::getClangFullVersion(), fs::current_path(ignored),
        std::to_string(fs::last_write_time(self, ignored).time_since_epoch().count())};
    for (const char* name : {"CPATH", "CPLUS_INCLUDE_PATH"}) parts.push_back(os::environment(name));
    parts.insert(parts.end(), command.begin(), command.end());
    return detail::cache_key({parts.begin(), parts.end()});
}

/// Changes with the contents of the files that were read, and if a missing one appears.
std::string state_of(const translation& inputs) {
    std::string all;
    for (const std::string& path : inputs.read)
        all += metadata::digest(os::try_read_file(path).value_or("")) +
               (llvm::sys::fs::exists(path) ? "+" : "-");
    for (const std::string& path : inputs.missing) all += llvm::sys::fs::exists(path) ? '+' : '-';
    return metadata::digest(all);
}

struct cached_headers {
    enum kind : char { seen = 's', precompiled = 'p', unusable = 'u' } stage = seen;
    std::string bytes;
    translation inputs;
    std::string state;
};

void store(const std::string& key, const cached_headers& headers) {
    const std::string stage(1, headers.stage);
    std::vector<std::string_view> parts{stage, headers.bytes, headers.state};
    parts.insert(parts.end(), headers.inputs.read.begin(), headers.inputs.read.end());
    parts.emplace_back();
    parts.insert(parts.end(), headers.inputs.missing.begin(), headers.inputs.missing.end());
    detail::cache_write(section, key, parts);
}

/// Nothing unless its files are as they were.
std::optional<cached_headers> find_current(const std::string& key) {
    std::optional<std::vector<std::string>> parts = detail::cache_read(section, key);
    if (!parts || parts->size() < 4) return std::nullopt;
    const auto first = parts->begin() + 3;
    const auto gap = std::find(first, parts->end(), "");
    if (gap == parts->end()) return std::nullopt;
    cached_headers found{static_cast<cached_headers::kind>(parts->front()[0]),
                         std::move((*parts)[1]),
                         {.read = {first, gap}, .missing = {gap + 1, parts->end()}},
                         (*parts)[2]};
    if (state_of(found.inputs) != found.state) return std::nullopt;
    return found;
}

bool invoke(const std::vector<std::string>& command, std::unique_ptr<clang::FrontendAction> action,
            const file_system& files, clang::DiagnosticConsumer* diagnostics = nullptr) {
    const auto manager =
        llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), files);
    clang::tooling::ToolInvocation invocation(command, std::move(action), manager.get());
    invocation.setDiagnosticConsumer(diagnostics);
    return invocation.run();
}

/// `contents` must outlive the result.
file_system with_file(const file_system& files, const std::string& path,
                      const std::string& contents) {
    const auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    auto both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(files);
    both->pushOverlay(memory);
    memory->addFile(path, 0, llvm::MemoryBuffer::getMemBuffer(contents));
    return both;
}

// Only of a file that is replaced in this way does Clang allow the size to change.
void replace_source(clang::CompilerInstance& compiler, const std::string& text) {
    const llvm::StringRef path = compiler.getFrontendOpts().Inputs.front().getFile();
    compiler.getPreprocessorOpts().addRemappedFile(
        path, llvm::MemoryBuffer::getMemBufferCopy(text, path).release());
}

class precompiling_action : public clang::GeneratePCHAction {
public:
    precompiling_action(const clang_run& run, std::string text, std::string output,
                        translation& inputs)
        : run_(run), text_(std::move(text)), output_(std::move(output)), inputs_(inputs) {}

protected:
    bool BeginInvocation(clang::CompilerInstance& compiler) override {
        inputs_.missing.clear();
        replace_source(compiler, text_);
        compiler.getFrontendOpts().OutputFile = output_;
        compiler.getPreprocessorOpts().GeneratePreamble = true;
        compiler.getDiagnosticOpts().ShowCarets = false;
        meaning_ = meaning_of(compiler);
        return true;
    }

    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                          llvm::StringRef file) override {
        run_.prepare(compiler);
        return GeneratePCHAction::CreateASTConsumer(compiler, file);
    }

    // A later run would not see the pragma that changed these.
    bool shouldEraseOutputFiles() override {
        return meaning_of(getCompilerInstance()) != meaning_ ||
               GeneratePCHAction::shouldEraseOutputFiles();
    }

private:
    static std::pair<bool, bool> meaning_of(clang::CompilerInstance& compiler) {
        return {compiler.getLangOpts().isSignedOverflowDefined(),
                compiler.getCodeGenOpts().RelaxedAliasing != 0};
    }

    const clang_run& run_;
    std::string text_;
    std::string output_;
    translation& inputs_;
    std::pair<bool, bool> meaning_;
};

/// Headers with warnings stay as they are, so that every run shows those.
void precompile(const clang_run& run, const std::string& includes, cached_headers& headers) {
    const os::temporary_directory folder;
    const std::string output = folder.path() / "headers.pch";
    translation inputs;
    clang::DiagnosticConsumer counted;
    const bool is_clean =
        invoke(run.command,
               std::make_unique<precompiling_action>(run, includes + "\n", output, inputs),
               run.recorded_files(inputs), &counted) &&
        counted.getNumWarnings() == 0;
    std::optional<std::string> bytes = os::try_read_file(output);
    const std::string state = state_of(inputs);
    // One may have been edited meanwhile.
    if (is_clean && bytes && state_of(headers.inputs) == headers.state)
        headers = {cached_headers::precompiled, std::move(*bytes), std::move(inputs), state};
    else
        headers.stage = cached_headers::unusable;
}

class resuming_action : public clang::WrapperFrontendAction {
public:
    resuming_action(std::unique_ptr<clang::FrontendAction> action, std::string text,
                    std::size_t skipped)
        : WrapperFrontendAction(std::move(action)), text_(std::move(text)),
          skipped_(static_cast<unsigned>(skipped)) {}

protected:
    bool BeginInvocation(clang::CompilerInstance& compiler) override {
        clang::PreprocessorOptions& options = compiler.getPreprocessorOpts();
        replace_source(compiler, text_);
        options.ImplicitPCHInclude = precompiled_path;
        options.PrecompiledPreambleBytes = {skipped_, false};
        options.DisablePCHOrModuleValidation = clang::DisableValidationForModuleKind::PCH;
        // These came before the headers, and must not come again after them.
        options.Macros.clear();
        options.Includes.clear();
        options.MacroIncludes.clear();
        return WrapperFrontendAction::BeginInvocation(compiler);
    }

private:
    std::string text_;
    unsigned skipped_;
};

} // namespace

bool run_with_cached_headers(clang_run run, const options& given, translation& result) {
    file_system files = run.recorded_files(result);
    const auto source = files->getBufferForFile(given.source);
    const std::string text = source && given.uses_cache ? (*source)->getBuffer().str() : "";
    const std::string includes = leading_includes(text);
    if (includes.empty()) return invoke(run.command, std::move(run.action), files);

    const std::string key = key_of(run.command, includes);
    std::optional<cached_headers> headers = find_current(key);
    if (headers && headers->stage == cached_headers::seen) try {
            precompile(run, includes, *headers);
            store(key, *headers);
        } catch (const error&) {
            headers->stage = cached_headers::unusable; // There is no folder for temporary files.
        }
    const bool resumes = headers && headers->stage == cached_headers::precompiled;
    if (resumes) {
        files = with_file(files, precompiled_path, headers->bytes);
        run.action =
            std::make_unique<resuming_action>(std::move(run.action), text, includes.size());
    }
    const bool has_succeeded = invoke(run.command, std::move(run.action), files);
    if (resumes) {
        result.read.merge(headers->inputs.read);
        result.missing.merge(headers->inputs.missing);
    } else if (!headers) {
        translation inputs{.read = result.read, .missing = result.missing};
        inputs.read.erase(fs::absolute(given.source));
        store(key, {.inputs = inputs, .state = state_of(inputs)});
    }
    return has_succeeded;
}

} // namespace cleat::frontend
