// The parts of Clang that lowering uses, as one precompiled header. Sema and RecursiveASTVisitor
// stay out: each would add half a minute to every file.
#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/CXXInheritance.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/RecordLayout.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>

namespace cleat::lower {

using llvm::cast;
using llvm::dyn_cast;
using llvm::dyn_cast_or_null;
using llvm::isa;

/// Whether `decl` carries [[cleat::name]].
inline bool has_attribute(const clang::Decl& decl, llvm::StringRef name) {
    return llvm::any_of(decl.specific_attrs<clang::AnnotateAttr>(), [&](const auto* attribute) {
        llvm::StringRef text = attribute->getAnnotation();
        return text.consume_front("cleat::") && text == name;
    });
}

/// Whether `decl` is declared directly in the namespace with this qualified name.
inline bool is_in_namespace(const clang::Decl& decl, llvm::StringRef qualified) {
    const auto* space = dyn_cast<clang::NamespaceDecl>(decl.getDeclContext()->getRedeclContext());
    return space && qualified.ends_with(space->getName()) &&
           space->getQualifiedNameAsString() == qualified;
}

/// Every statement and expression under `root`, parents first.
inline void visit_tree(const clang::Stmt* root,
                       llvm::function_ref<void(const clang::Stmt&)> visit) {
    if (!root) return;
    visit(*root);
    for (const clang::Stmt* child : root->children()) visit_tree(child, visit);
}

} // namespace cleat::lower
