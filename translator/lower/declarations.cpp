#include "lower/declarations.hpp"

namespace cleat::lower {
namespace {

void visit_declaration(const clang::Decl& decl, llvm::function_ref<bool(const clang::Decl&)> enter);

template <class Template>
void visit_instances(const Template& pattern, llvm::function_ref<bool(const clang::Decl&)> enter) {
    if (!pattern.isCanonicalDecl()) return;
    for (const auto* instance : pattern.specializations()) visit_declaration(*instance, enter);
}

void visit_declaration(const clang::Decl& decl, llvm::function_ref<bool(const clang::Decl&)> enter) {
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

struct write_finder {
    llvm::DenseSet<const clang::VarDecl*> written;

    static bool is_read_only(clang::QualType of) {
        const clang::CXXRecordDecl* record = of->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
        return of.isConstQualified() && !(record && record->hasDefinition() && record->hasMutableFields());
    }

    // `only_read` says that whatever `node` designates, or points to, is not written by its user.
    void visit(const clang::Stmt* node, bool only_read) {
        if (!node || isa<clang::UnaryExprOrTypeTraitExpr>(node)) return;
        if (const auto* reference = dyn_cast<clang::DeclRefExpr>(node)) {
            note(*reference->getDecl(), only_read);
        } else if (const auto* member = dyn_cast<clang::MemberExpr>(node)) {
            note(*member->getMemberDecl(), only_read);
            const auto* method = dyn_cast<clang::CXXMethodDecl>(member->getMemberDecl());
            visit(member->getBase(), method ? method->isConst() || reads_element(*method, only_read)
                                            : only_read);
        } else if (const auto* conversion = dyn_cast<clang::CastExpr>(node)) {
            const clang::QualType to = conversion->getType();
            visit(conversion->getSubExpr(),
                  only_read || conversion->getCastKind() == clang::CK_LValueToRValue ||
                      (conversion->isGLValue() && is_read_only(to)) ||
                      (to->isPointerType() && is_read_only(to->getPointeeType())));
        } else if (const auto* loop = dyn_cast<clang::CXXForRangeStmt>(node)) {
            const clang::QualType item = loop->getLoopVariable()->getType();
            visit(loop->getInit(), false);
            visit(loop->getRangeInit(), is_container(loop->getRangeInit()->getType()) &&
                                            (!item->isReferenceType() ||
                                             is_read_only(item.getNonReferenceType())));
            visit(loop->getBody(), false);
        } else {
            const bool inherited = only_read && passes_object_through(*node);
            for (const clang::Stmt* child : node->children()) visit(child, inherited);
        }
    }

    // Arrays, and the standard library's aggregate around one, whose accessors change nothing.
    static bool is_container(clang::QualType of) {
        const clang::CXXRecordDecl* record = of->getAsCXXRecordDecl();
        return of->isArrayType() || (record && record->isInStdNamespace() && record->isAggregate());
    }

    static bool reads_element(const clang::CXXMethodDecl& method, bool only_read) {
        return only_read && method.getReturnType()->isReferenceType() &&
               method.getOverloadedOperator() != clang::OO_Equal &&
               is_container(method.getFunctionObjectParameterType());
    }

    static bool passes_object_through(const clang::Stmt& node) {
        if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
            const auto* method = dyn_cast_or_null<clang::CXXMethodDecl>(call->getDirectCallee());
            return method && method->isInstance() && reads_element(*method, true);
        }
        if (const auto* unary = dyn_cast<clang::UnaryOperator>(&node))
            return unary->getOpcode() == clang::UO_AddrOf || unary->getOpcode() == clang::UO_Deref;
        if (const auto* binary = dyn_cast<clang::BinaryOperator>(&node)) return binary->isAdditiveOp();
        return isa<clang::ParenExpr, clang::ArraySubscriptExpr, clang::ConditionalOperator>(node);
    }

    void note(const clang::ValueDecl& decl, bool only_read) {
        const auto* variable = dyn_cast<clang::VarDecl>(&decl);
        if (variable && variable->hasGlobalStorage() && !only_read)
            written.insert(variable->getCanonicalDecl());
    }
};

} // namespace

void visit_declarations(const clang::DeclContext& context,
                        llvm::function_ref<bool(const clang::Decl&)> enter) {
    for (const clang::Decl* decl : context.decls()) visit_declaration(*decl, enter);
}

llvm::DenseSet<const clang::VarDecl*> find_written_globals(const clang::ASTContext& ast) {
    write_finder finder;
    visit_declarations(*ast.getTranslationUnitDecl(), [&](const clang::Decl& decl) {
        if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&decl))
            for (const clang::CXXCtorInitializer* initializer : constructor->inits())
                finder.visit(initializer->getInit(), false);
        if (const auto* function = dyn_cast<clang::FunctionDecl>(&decl)) {
            if (function->doesThisDeclarationHaveABody()) finder.visit(function->getBody(), false);
        } else if (const auto* variable = dyn_cast<clang::VarDecl>(&decl)) {
            if (!variable->isLocalVarDecl()) finder.visit(variable->getInit(), false);
        } else if (const auto* field = dyn_cast<clang::FieldDecl>(&decl)) {
            finder.visit(field->getInClassInitializer(), false);
        }
        return true;
    });
    return std::move(finder.written);
}

} // namespace cleat::lower
