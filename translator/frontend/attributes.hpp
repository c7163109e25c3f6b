// The [[cleat::...]] attributes. Each becomes an AnnotateAttr, which templates carry along.
#pragma once

#include <functional>

namespace clang {
class DiagnosticsEngine;
class Token;
} // namespace clang

namespace cleat::frontend {

/// Makes a misspelt attribute, or one with arguments, an error. Clang alone would ignore them.
std::function<void(const clang::Token&)> attribute_watcher(clang::DiagnosticsEngine& diagnostics);

} // namespace cleat::frontend
