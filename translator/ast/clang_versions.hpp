// What Clang 19 and Clang 22 spell differently.
#pragma once

#include "ast/clang.hpp"

#include <clang/Basic/Version.h>

namespace cleat::lower {

inline clang::QualType type_declared_by(const clang::TypeDecl& decl) {
    return decl.getASTContext().getTypeDeclType(&decl);
}

inline unsigned bit_width(const clang::FieldDecl& field) {
#if CLANG_VERSION_MAJOR >= 20
    return field.getBitWidthValue();
#else
    return field.getBitWidthValue(field.getASTContext());
#endif
}

inline std::string assembly_text(const clang::GCCAsmStmt& s) {
#if CLANG_VERSION_MAJOR >= 21
    return s.getAsmString();
#else
    return s.getAsmString()->getString().str();
#endif
}

} // namespace cleat::lower
