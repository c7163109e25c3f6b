// What a kernel's source says to those who call it. No launch depends on it.
#pragma once

#include "ast/clang.hpp"

#include <string>

namespace cleat::frontend {

/// The text up to the body, as it was written. Empty if a macro made it.
std::string declaration_of(const clang::FunctionDecl& kernel);

/// The comment before the kernel, or else before a class kernel's class, without its markers.
std::string comment_of(const clang::FunctionDecl& kernel);

/// A parameter's default argument in decimal, if that is a constant number. Otherwise empty.
std::string default_of(const clang::ValueDecl& parameter);

} // namespace cleat::frontend
