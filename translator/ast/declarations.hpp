// Questions about the whole translation unit.
#pragma once

#include "ast/clang.hpp"
#include "ir/type.hpp"

namespace cleat::lower {

/// Visits every declaration that is not a template's pattern, instantiations included, in source
/// order. Skips, with all that they hold, the declarations that `enter` rejects.
void visit_declarations(const clang::DeclContext& context,
                        llvm::function_ref<bool(const clang::Decl&)> enter);

/// The variables with static storage that any code, the host's included, may write: it stores to
/// them, or lets their address go where it cannot be followed.
llvm::DenseSet<const clang::VarDecl*> find_written_globals(const clang::ASTContext& ast);

/// `of`, or where the variable asks for more alignment, a record around it that has that.
ir::type aligned_for(const clang::VarDecl& decl, ir::type of);

/// Const, with no mutable member.
bool is_read_only(clang::QualType of);

/// A global of an empty class, such as a tag, which is the same however it was initialised.
bool is_stateless(const clang::VarDecl& decl);

/// The initialiser of a global or static that Clang cannot evaluate, such as
/// std::sqrt(2.0), if it uses no variable of a function. It then has the same value wherever it is
/// computed, since device code can neither read nor write a mutable global. Null otherwise.
const clang::Expr* repeatable_initializer(const clang::ValueDecl& decl);

} // namespace cleat::lower
