// Searches the classes that a type is made of.
#pragma once

#include "ast/clang.hpp"

namespace cleat::lower {

/// True ends the search, false leaves out the class's members, and nothing goes on to them.
using record_test = llvm::function_ref<std::optional<bool>(const clang::CXXRecordDecl&)>;

/// Whether the test is true of `of`, or of a base or field at any depth, through arrays and
/// references.
bool holds_record(clang::QualType of, record_test test);

} // namespace cleat::lower
