#include "ast/declarations.hpp"

namespace cleat::lower {
namespace {

void visit_declaration(const clang::Decl& decl, llvm::function_ref<bool(const clang::Decl&)> enter);

template <class Template>
void visit_instances(const Template& pattern, llvm::function_ref<bool(const clang::Decl&)> enter) {
    if (!pattern.isCanonicalDecl()) return;
    for (const auto* instance : pattern.specializations()) visit_declaration(*instance, enter);
}

void visit_declaration(const clang::Decl& decl,
                       llvm::function_ref<bool(const clang::Decl&)> enter) {
    if (const auto* befriended = dyn_cast<clang::FriendDecl>(&decl)) {
        if (befriended->getFriendDecl()) visit_declaration(*befriended->getFriendDecl(), enter);
        return;
    }
    if ((decl.isTemplated() && !isa<clang::TemplateDecl>(decl)) || !enter(decl)) return;
    if (const auto* function = dyn_cast<clang::FunctionTemplateDecl>(&decl))
        visit_instances(*function, enter);
    else if (const auto* record = dyn_cast<clang::ClassTemplateDecl>(&decl))
        visit_instances(*record, enter);
    else if (const auto* variable = dyn_cast<clang::VarTemplateDecl>(&decl))
        visit_instances(*variable, enter);
    else if (const auto* context = dyn_cast<clang::DeclContext>(&decl))
        visit_declarations(*context, enter);
}

// A variable of a lambda in `e`.
bool is_within(const clang::VarDecl& variable, const clang::Expr& e) {
    return variable.getASTContext().getSourceManager().isPointWithin(
        variable.getLocation(), e.getBeginLoc(), e.getEndLoc());
}

} // namespace

void visit_declarations(const clang::DeclContext& context,
                        llvm::function_ref<bool(const clang::Decl&)> enter) {
    for (const clang::Decl* decl : context.decls()) visit_declaration(*decl, enter);
}

ir::type aligned_for(const clang::VarDecl& decl, ir::type of) {
    const std::int64_t wanted = decl.getMaxAlignment() / 8;
    if (wanted <= of->alignment || of->size == 0 || decl.getType()->isReferenceType()) return of;
    ir::type_node* record = ir::new_record("aligned_" + decl.getNameAsString());
    record->fields = {{"value", of}};
    record->alignment = wanted;
    record->size = (of->size + wanted - 1) / wanted * wanted;
    return record;
}

bool is_read_only(clang::QualType of) {
    const clang::CXXRecordDecl* record = of->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    return of.getCanonicalType().isConstQualified() &&
           !(record && record->hasDefinition() && record->hasMutableFields());
}

bool is_stateless(const clang::VarDecl& decl) {
    const clang::CXXRecordDecl* record = decl.getType()->getAsCXXRecordDecl();
    return record && record->hasDefinition() && record->isEmpty() && !decl.isStaticLocal();
}

const clang::Expr* repeatable_initializer(const clang::ValueDecl& decl) {
    const auto* variable = dyn_cast<clang::VarDecl>(&decl);
    if (!variable || !variable->hasGlobalStorage()) return nullptr;
    const clang::Expr* initializer = variable->getAnyInitializer(variable);
    if (!initializer || is_stateless(*variable) || variable->evaluateValue()) return nullptr;
    bool is_repeatable = true;
    visit_tree(initializer, [&](const clang::Stmt& node) {
        const auto* reference = dyn_cast<clang::DeclRefExpr>(&node);
        const clang::ValueDecl* named =
            reference && !reference->isNonOdrUse() ? reference->getDecl() : nullptr;
        const auto* used = dyn_cast_or_null<clang::VarDecl>(named);
        // One that is declared later would still be zero on the host.
        const bool is_ready =
            !used ||
            (used->getDeclContext() != variable->getDeclContext() &&
             is_within(*used, *initializer)) ||
            (used->hasGlobalStorage() && used->getCanonicalDecl() != variable->getCanonicalDecl() &&
             used->getDefinition() == used->getFirstDecl());
        const auto* temporary = dyn_cast<clang::MaterializeTemporaryExpr>(&node);
        if (temporary && temporary->getExtendingDecl() == variable) is_repeatable = false;
        if (!is_ready || isa<clang::CXXThisExpr>(node) ||
            llvm::isa_and_nonnull<clang::BindingDecl>(named))
            is_repeatable = false;
    });
    return is_repeatable ? initializer : nullptr;
}

} // namespace cleat::lower
