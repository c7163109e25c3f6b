// Adds text round tokens of a translation unit, and writes the files that the user's compiler then
// builds in its place. Every token keeps its file and line, and all else is left for that compiler
// to preprocess.
//
// A header that changes is copied, and so is each file that includes a copied one. A token in a
// macro's definition is changed in a copy of the macro, which serves that one expansion.
#pragma once

#include "ast/clang.hpp"

#include <filesystem>
#include <map>
#include <set>

namespace clang {
class MacroInfo;
class Preprocessor;
class Token;
} // namespace clang

namespace cleat::offload {

struct copied_file {
    std::filesystem::path path;
    /// As the compiler would have named it.
    std::string original;
    std::string text;
};

/// The path as #include takes it. Throws lower::refusal for one that it cannot take.
std::string header_name(const std::filesystem::path& path);

class source_editor {
public:
    /// Watches the preprocessor from here on.
    explicit source_editor(clang::Preprocessor& preprocessor);
    source_editor(const source_editor&) = delete;
    source_editor& operator=(const source_editor&) = delete;

    /// To be given each token that the parser gets.
    void see(const clang::Token& token);
    /// The `]` that matches a `[`.
    clang::SourceLocation closing_bracket(clang::SourceLocation opening) const {
        return closing_brackets_.lookup(opening);
    }

    /// The same for each use that a macro makes of one argument.
    clang::SourceLocation written_at(clang::SourceLocation token) const;

    /// `text` has no comma outside parentheses, and those are balanced. A text is added once.
    /// These throw lower::refusal where the token cannot be reached.
    void insert_before(clang::SourceLocation token, const std::string& text);
    void insert_after(clang::SourceLocation token, const std::string& text);

    /// The macros that the copies need, to be defined before the main file's first line.
    std::string definitions() const;
    /// Removes the user's macros, for code that comes after the main file's last line.
    std::string undefinitions() const;

    /// The main file is first.
    std::vector<copied_file> copies(const std::filesystem::path& folder) const;

private:
    class watcher;

    struct edit {
        std::string before;
        std::string after;
        /// The name of a macro's copy.
        std::string replacement;
        /// No directive can stand there.
        bool is_in_argument = false;
    };

    struct inclusion {
        clang::FileID includer;
        /// Of the name, with its quotes.
        unsigned begin = 0;
        unsigned end = 0;
        /// Empty unless it is in quotes.
        std::string quoted_name;
        /// This time, or else the first time that it was read.
        clang::FileID included;
    };

    /// What to put in place of some bytes of a file.
    struct splice {
        unsigned length = 0;
        std::string text;
    };
    using file_paths = std::map<clang::FileID, std::filesystem::path>;

    edit& edit_at(clang::SourceLocation token);
    void copy_macro(clang::SourceLocation token);
    const clang::MacroInfo* macro_of(clang::SourceLocation token) const;
    std::string macro_for(const std::string& text);
    std::string copy_of_macro(clang::FileID expansion, const std::string& name) const;
    file_paths files_to_copy(const std::filesystem::path& folder) const;
    std::map<unsigned, splice> splices_in(clang::FileID file, const file_paths& paths) const;

    const clang::Preprocessor& preprocessor_;
    const clang::SourceManager& files_;
    /// By where the macro's name stood.
    llvm::DenseMap<clang::SourceLocation, const clang::MacroInfo*> expansions_;
    std::vector<inclusion> inclusions_;
    std::set<std::string> users_macros_;
    std::vector<clang::SourceLocation> open_brackets_;
    llvm::DenseMap<clang::SourceLocation, clang::SourceLocation> closing_brackets_;

    std::map<clang::SourceLocation, edit> edits_;
    std::vector<std::string> texts_;
    std::map<clang::FileID, std::string> copied_macros_;
};

} // namespace cleat::offload
