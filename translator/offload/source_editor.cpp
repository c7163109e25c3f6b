#include "offload/source_editor.hpp"

#include "lower/program_lowerer.hpp"

#include <clang/Lex/MacroInfo.h>
#include <clang/Lex/Preprocessor.h>

namespace cleat::offload {
namespace {

namespace fs = std::filesystem;
using clang::FileID;
using clang::SourceLocation;

std::string line_directive(unsigned line, llvm::StringRef file) {
    std::string text;
    llvm::raw_string_ostream out(text);
    (out << "#line " << line << " \"").write_escaped(file) << "\"\n";
    return text;
}

/// The offset and the name of each file in quotes, in branches that Clang skipped too.
std::map<unsigned, std::string> quoted_headers(FileID file, const clang::Preprocessor& settings) {
    const clang::SourceManager& files = settings.getSourceManager();
    clang::Lexer lexer(file, files.getBufferOrFake(file), files, settings.getLangOpts());
    std::map<unsigned, std::string> found;
    std::array<llvm::StringRef, 2> before;
    for (clang::Token token; lexer.LexFromRawLexer(token), token.isNot(clang::tok::eof);) {
        const llvm::StringRef text(files.getCharacterData(token.getLocation()), token.getLength());
        const bool names_header = (before[0] == "#" && before[1] == "include") ||
                                  (before[0] == "__has_include" && before[1] == "(");
        if (names_header && token.is(clang::tok::string_literal))
            found[files.getFileOffset(token.getLocation())] = text.drop_front().drop_back();
        before = {before[1], text};
    }
    return found;
}

} // namespace

std::string header_name(const fs::path& path) {
    const std::string name = fs::absolute(path).string();
    if (name.find_first_of("\"\n") != std::string::npos)
        throw lower::refusal{"no #include can name " + name, "rename the file or its folder"};
    return '"' + name + '"';
}

class source_editor::watcher : public clang::PPCallbacks {
public:
    explicit watcher(source_editor& editor) : editor_(editor), files_(editor.files_) {}

    void MacroExpands(const clang::Token& name, const clang::MacroDefinition& definition,
                      clang::SourceRange /*range*/, const clang::MacroArgs* /*given*/) override {
        editor_.expansions_[name.getLocation()] = definition.getMacroInfo();
    }

    void MacroDefined(const clang::Token& name, const clang::MacroDirective* /*made*/) override {
        const llvm::StringRef text = name.getIdentifierInfo()->getName();
        const bool is_setting =
            text.starts_with("_") || text.starts_with("CLEAT_") || text == "NDEBUG";
        const SourceLocation where = name.getLocation();
        if (!is_setting && !files_.isInSystemHeader(where) && !files_.isWrittenInBuiltinFile(where))
            editor_.users_macros_.insert(text.str());
    }

    void InclusionDirective(SourceLocation hash, const clang::Token& /*word*/, llvm::StringRef name,
                            bool is_angled, clang::CharSourceRange range,
                            clang::OptionalFileEntryRef file, llvm::StringRef /*folder*/,
                            llvm::StringRef /*relative*/, const clang::Module* /*module*/,
                            bool /*imported*/,
                            clang::SrcMgr::CharacteristicKind /*kind*/) override {
        if (!file) return;
        if (range.getBegin().isMacroID())
            range = clang::Lexer::getAsCharRange(files_.getExpansionRange(range.getBegin()), files_,
                                                 editor_.preprocessor_.getLangOpts());
        editor_.inclusions_.push_back(
            {files_.getFileID(hash), files_.getFileOffset(range.getBegin()),
             files_.getFileOffset(range.getEnd()), is_angled ? "" : name.str(),
             first_read_.lookup(&file->getFileEntry())});
    }

    void LexedFileChanged(FileID file, LexedFileChangeReason reason,
                          clang::SrcMgr::CharacteristicKind /*kind*/, FileID includer,
                          SourceLocation /*where*/) override {
        const clang::FileEntry* entry = files_.getFileEntryForID(file);
        if (reason != LexedFileChangeReason::EnterFile || !entry) return;
        first_read_.try_emplace(entry, file);
        if (!editor_.inclusions_.empty() && editor_.inclusions_.back().includer == includer)
            editor_.inclusions_.back().included = file;
    }

private:
    source_editor& editor_;
    const clang::SourceManager& files_;
    llvm::DenseMap<const clang::FileEntry*, FileID> first_read_;
};

source_editor::source_editor(clang::Preprocessor& preprocessor)
    : preprocessor_(preprocessor), files_(preprocessor.getSourceManager()) {
    preprocessor.addPPCallbacks(std::make_unique<watcher>(*this));
}

void source_editor::see(const clang::Token& token) {
    if (token.is(clang::tok::l_square)) open_brackets_.push_back(token.getLocation());
    if (token.isNot(clang::tok::r_square) || open_brackets_.empty()) return;
    closing_brackets_[open_brackets_.back()] = token.getLocation();
    open_brackets_.pop_back();
}

SourceLocation source_editor::written_at(SourceLocation token) const {
    while (files_.isMacroArgExpansion(token)) token = files_.getImmediateSpellingLoc(token);
    return token;
}

const clang::MacroInfo* source_editor::macro_of(SourceLocation token) const {
    return expansions_.lookup(files_.getImmediateExpansionRange(token).getBegin());
}

void source_editor::copy_macro(SourceLocation token) {
    const clang::MacroInfo* macro = macro_of(token);
    const SourceLocation spelled = files_.getImmediateSpellingLoc(token);
    if (!macro || llvm::none_of(macro->tokens(), [&](const clang::Token& each) {
            return each.getLocation() == spelled;
        }))
        throw lower::refusal{"this comes from a macro whose name is pasted together, which "
                             "cleat_offload cannot rewrite",
                             "write the lambda in the macro's argument, or name the macro itself",
                             token};
    const std::string name = "CLEAT_MACRO_" + std::to_string(copied_macros_.size());
    if (!copied_macros_.emplace(files_.getFileID(token), name).second) return;
    // A name that was an argument may be used many times, so it changes where it is used.
    SourceLocation use = files_.getImmediateExpansionRange(token).getBegin();
    if (files_.isMacroArgExpansion(use) && files_.isAtStartOfImmediateMacroExpansion(use))
        use = files_.getImmediateExpansionRange(use).getBegin();
    edit_at(use).replacement = name;
}

source_editor::edit& source_editor::edit_at(SourceLocation token) {
    const SourceLocation place = written_at(token);
    if (place.isMacroID()) copy_macro(place);
    edit& made = edits_[place];
    made.is_in_argument |= token.isMacroID();
    return made;
}

// As a macro of its own, the text is safe from the parameters of a macro that it stands in.
std::string source_editor::macro_for(const std::string& text) {
    const auto number = llvm::find(texts_, text) - texts_.begin();
    if (number == std::ssize(texts_)) texts_.push_back(text);
    return " CLEAT_ADDED_" + std::to_string(number) + " ";
}

void source_editor::insert_before(SourceLocation token, const std::string& text) {
    std::string& before = edit_at(token).before;
    if (before.find(macro_for(text)) == std::string::npos) before += macro_for(text);
}

void source_editor::insert_after(SourceLocation token, const std::string& text) {
    std::string& after = edit_at(token).after;
    if (after.find(macro_for(text)) == std::string::npos) after += macro_for(text);
}

std::string source_editor::copy_of_macro(FileID expansion, const std::string& name) const {
    const clang::MacroInfo* macro = nullptr;
    std::map<SourceLocation, const edit*> changes;
    for (const auto& [place, change] : edits_) {
        if (files_.getFileID(place) != expansion) continue;
        macro = macro_of(place);
        changes[files_.getImmediateSpellingLoc(place)] = &change;
    }
    std::vector<std::string> parameters;
    for (const clang::IdentifierInfo* each : macro->params())
        parameters.push_back(each->isStr("__VA_ARGS__") ? "" : each->getName().str());
    std::string text = "#define " + name;
    if (macro->isFunctionLike())
        text += "(" + llvm::join(parameters, ", ") + (macro->isVariadic() ? "...)" : ")");
    text += ' ';
    for (const clang::Token& token : macro->tokens()) {
        const auto found = changes.find(token.getLocation());
        const edit change = found == changes.end() ? edit() : *found->second;
        text += (token.hasLeadingSpace() ? " " : "") + change.before;
        text += change.replacement.empty() ? preprocessor_.getSpelling(token) : change.replacement;
        text += change.after;
    }
    return text + '\n';
}

std::string source_editor::definitions() const {
    std::string text;
    for (std::size_t k = 0; k < texts_.size(); ++k)
        text += "#define CLEAT_ADDED_" + std::to_string(k) + " " + texts_[k] + "\n";
    for (const auto& [expansion, name] : copied_macros_) text += copy_of_macro(expansion, name);
    return text;
}

std::string source_editor::undefinitions() const {
    std::string text;
    for (const std::string& name : users_macros_) text += "#undef " + name + "\n";
    return text;
}

source_editor::file_paths source_editor::files_to_copy(const fs::path& folder) const {
    file_paths paths;
    std::vector<FileID> pending{files_.getMainFileID()};
    for (const auto& [place, change] : edits_)
        if (place.isFileID()) pending.push_back(files_.getFileID(place));
    for (std::size_t k = 0; k < pending.size(); ++k) {
        const FileID file = pending[k];
        if (paths.contains(file)) continue;
        const std::string prefix = paths.empty() ? "" : std::to_string(paths.size()) + "_";
        const fs::path original = files_.getFileEntryRefForID(file)->getName().str();
        paths[file] = folder / (prefix + original.filename().string());
        for (const inclusion& each : inclusions_) {
            if (each.included != file) continue;
            if (!files_.getFileEntryRefForID(each.includer))
                throw lower::refusal{
                    "a lambda that runs on a device is in a header that the compiler reads before "
                    "the file itself, by way of " +
                        original.string(),
                    "leave that header out of -include and of the precompiled headers"};
            pending.push_back(each.includer);
        }
    }
    return paths;
}

std::map<unsigned, source_editor::splice> source_editor::splices_in(FileID file,
                                                                    const file_paths& paths) const {
    std::map<unsigned, splice> splices;
    // A name in quotes is first sought beside the file, which the copy is not.
    const fs::path folder =
        fs::path(files_.getFileEntryRefForID(file)->getName().str()).parent_path();
    const auto anchor = [&](unsigned begin, unsigned length, const std::string& name) {
        if (std::error_code ignored; !name.empty() && fs::is_regular_file(folder / name, ignored))
            splices[begin] = {length, header_name(folder / name)};
    };
    for (const auto& [begin, name] : quoted_headers(file, preprocessor_))
        anchor(begin, name.size() + 2, name);
    for (const inclusion& each : inclusions_) {
        if (each.includer != file) continue;
        anchor(each.begin, each.end - each.begin, each.quoted_name);
        if (const auto copy = paths.find(each.included); copy != paths.end())
            splices[each.begin] = {each.end - each.begin, header_name(copy->second)};
    }

    for (const auto& [place, change] : edits_) {
        if (files_.getFileID(place) != file) continue;
        const unsigned length =
            clang::Lexer::MeasureTokenLength(place, files_, preprocessor_.getLangOpts());
        const auto with_column_kept = [&](const std::string& added, SourceLocation next) {
            if (added.empty() || change.is_in_argument) return added;
            const clang::PresumedLoc at = files_.getPresumedLoc(next);
            return added + "\n#line " + std::to_string(at.getLine()) + "\n" +
                   std::string(at.getColumn() - 1, ' ');
        };
        const std::string token = change.replacement.empty()
                                      ? std::string(files_.getCharacterData(place), length)
                                      : change.replacement;
        splices[files_.getFileOffset(place)] = {
            length,
            with_column_kept(change.before, place) + token +
                with_column_kept(change.after, place.getLocWithOffset(static_cast<int>(length)))};
    }
    return splices;
}

std::vector<copied_file> source_editor::copies(const fs::path& folder) const {
    const file_paths paths = files_to_copy(folder);
    std::vector<copied_file> made;
    for (const auto& [file, path] : paths) {
        const llvm::StringRef source = files_.getBufferData(file);
        copied_file copy{path, files_.getFileEntryRefForID(file)->getName().str()};
        if (files_.isInSystemHeader(files_.getLocForStartOfFile(file)))
            copy.text = "#pragma GCC system_header\n";
        copy.text += line_directive(1, copy.original);
        const llvm::StringRef byte_order_mark = "\xEF\xBB\xBF";
        std::size_t done = source.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
        for (const auto& [begin, change] : splices_in(file, paths)) {
            copy.text += source.slice(done, begin).str() + change.text;
            done = begin + change.length;
        }
        copy.text += source.substr(done).str() + "\n\n";
        made.insert(file == files_.getMainFileID() ? made.begin() : made.end(), std::move(copy));
    }
    return made;
}

} // namespace cleat::offload
