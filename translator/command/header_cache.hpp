// Keeps the headers that a source file starts with precompiled, so that an edit below them does not
// parse them again.
#pragma once

#include "command/compile_flags.hpp"
#include "command/translate.hpp"

#include <clang/Frontend/FrontendAction.h>

#include <functional>

namespace cleat::frontend {

struct clang_run {
    std::vector<std::string> command;
    std::unique_ptr<clang::FrontendAction> action;
    /// What the action does to the preprocessor before any header is read. Its callbacks do not see
    /// the lines that are precompiled.
    std::function<void(clang::CompilerInstance&)> prepare;
    /// Gives the real files, and notes in the record those that are read or looked for.
    std::function<file_system(translation& record)> recorded_files;
};

/// Runs the action, and returns whether it met no error. `result` gets every file that mattered.
///
/// The headers are precompiled when a file is translated a second time with all of them unchanged,
/// since most files are never edited. They are used while their contents stay the same.
bool run_with_cached_headers(clang_run run, const options& given, translation& result);

} // namespace cleat::frontend
