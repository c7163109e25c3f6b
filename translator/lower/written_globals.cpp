// Follows each address through references, local pointers, parameters and results, to see whether
// anything stores through it.
#include "ast/declarations.hpp"

#include <clang/Basic/SourceManager.h>
#include <llvm/Support/SaveAndRestore.h>

#include <map>

namespace cleat::lower {
namespace {

/// What becomes of the object that an expression designates or points to.
struct fate {
    enum class kind : std::uint8_t {
        read,
        written,
        /// It is seen as const from here on.
        constant,
        /// It is `decl`, a global, or what `decl`, a local pointer or reference, refers to.
        variable,
        /// It is the `this` of `decl`.
        object,
        /// `decl` returns its address.
        result,
    };
    kind what;
    const clang::Decl* decl = nullptr;

    auto operator<=>(const fate&) const = default;
};

constexpr fate only_read{fate::kind::read};
constexpr fate written{fate::kind::written};
constexpr fate seen_as_const{fate::kind::constant};

fate fate_of(fate::kind what, const clang::Decl& decl) { return {what, decl.getCanonicalDecl()}; }

bool is_address(clang::QualType of) { return of->isPointerType() || of->isReferenceType(); }

fate held_by(const clang::VarDecl& variable) {
    const bool is_followed = variable.hasLocalStorage() && is_address(variable.getType()) &&
                             !variable.isInitCapture() && !isa<clang::DecompositionDecl>(variable);
    return is_followed ? fate_of(fate::kind::variable, variable) : written;
}

const clang::VarDecl* local_pointer(const clang::Expr* e) {
    const auto* reference = dyn_cast<clang::DeclRefExpr>(e->IgnoreParens());
    const auto* variable = reference ? dyn_cast<clang::VarDecl>(reference->getDecl()) : nullptr;
    return variable && variable->getType()->isPointerType() && held_by(*variable) != written
               ? variable
               : nullptr;
}

bool designates_const(const clang::Expr& e) {
    const clang::QualType of = e.getType();
    return e.isGLValue() ? is_read_only(of)
                         : of->isPointerType() && is_read_only(of->getPointeeType());
}

class write_finder {
public:
    explicit write_finder(const clang::SourceManager& files) : files_(files) {}

    void visit(const clang::Decl& decl) {
        if (const auto* function = dyn_cast<clang::FunctionDecl>(&decl)) {
            if (function->doesThisDeclarationHaveABody()) visit_body(*function);
        } else if (const auto* variable = dyn_cast<clang::VarDecl>(&decl)) {
            if (!variable->isLocalVarDecl()) visit(variable->getInit(), written);
        } else if (const auto* field = dyn_cast<clang::FieldDecl>(&decl)) {
            visit(field->getInClassInitializer(), written);
        }
    }

    llvm::DenseSet<const clang::VarDecl*> written_variables() {
        llvm::DenseSet<const clang::VarDecl*> found;
        for (std::vector pending{written}; !pending.empty();) {
            const fate next = pending.back();
            pending.pop_back();
            if (next.what == fate::kind::variable) found.insert(cast<clang::VarDecl>(next.decl));
            if (const auto known = sources_.extract(next))
                llvm::append_range(pending, known.mapped());
        }
        return found;
    }

private:
    void flows(fate from, fate to) {
        if (to != only_read) sources_[to].push_back(from);
    }

    void visit_body(const clang::FunctionDecl& function) {
        const llvm::SaveAndRestore current(function_, &function);
        const auto* method = dyn_cast<clang::CXXMethodDecl>(&function);
        const bool has_unseen_callers =
            (function.isExternallyVisible() && !function.isInlined() &&
             !function.isTemplateInstantiation()) ||
            (method && (method->isVirtual() || method->getParent()->isLambda()));
        if (has_unseen_callers) flows(fate_of(fate::kind::result, function), written);
        if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&function))
            for (const clang::CXXCtorInitializer* initializer : constructor->inits())
                visit(initializer->getInit(), written);
        visit(function.getBody(), only_read);
    }

    void visit_name(const clang::ValueDecl& decl, fate then) {
        if (isa<clang::FunctionDecl>(decl))
            return flows(fate_of(fate::kind::result, decl), written);
        if (const auto* binding = dyn_cast<clang::BindingDecl>(&decl))
            return visit(binding->getBinding(), then);
        const auto* variable = dyn_cast<clang::VarDecl>(&decl);
        if (!variable) return;
        // Other files share the statics of an inline function, and can write to what it returns.
        if (variable->isStaticLocal() && variable->isExternallyVisible() && function_ &&
            !is_read_only(variable->getType()))
            flows(fate_of(fate::kind::result, *function_), written);
        // Here a local pointer is used as an object, so its value is lost from sight.
        if (variable->hasLocalStorage() && !variable->getType()->isReferenceType()) then = written;
        flows(fate_of(fate::kind::variable, *variable), then);
    }

    // An expression that reads or steps a local pointer, and whose value is that pointer's.
    const clang::VarDecl* visit_pointer_use(const clang::Expr& e) {
        const clang::VarDecl* pointer = local_pointer(&e);
        if (const auto* step = dyn_cast<clang::UnaryOperator>(e.IgnoreParens());
            step && step->isIncrementDecrementOp())
            pointer = local_pointer(step->getSubExpr());
        if (const auto* store = dyn_cast<clang::BinaryOperator>(e.IgnoreParens());
            store && store->isAssignmentOp()) {
            pointer = local_pointer(store->getLHS());
            if (pointer) visit(store->getRHS(), held_by(*pointer));
        }
        return pointer;
    }

    void visit_cast(const clang::CastExpr& e, fate then) {
        if (e.getCastKind() == clang::CK_LValueToRValue) {
            if (const clang::VarDecl* pointer = visit_pointer_use(*e.getSubExpr()))
                return flows(held_by(*pointer), then);
            return visit(e.getSubExpr(), only_read);
        }
        const clang::QualType to = e.getType();
        if (to->isVoidType()) return discard(e.getSubExpr());
        if (e.getCastKind() == clang::CK_PointerToIntegral) then = written;
        if (e.getCastKind() == clang::CK_PointerToBoolean) then = only_read;
        if (designates_const(e))
            then = then == only_read ? then : seen_as_const;
        else if (isa<clang::ExplicitCastExpr>(e) && designates_const(*e.getSubExpr()) &&
                 !files_.isInSystemHeader(e.getExprLoc()))
            // Addresses of const are not followed, so this one could be any of them.
            flows(seen_as_const, then);
        visit(e.getSubExpr(), then);
    }

    void visit_call(const clang::CallExpr& e, fate then) {
        const clang::FunctionDecl* callee = e.getDirectCallee();
        const auto* method = dyn_cast_or_null<clang::CXXMethodDecl>(callee);
        if (!callee || !callee->hasBody(callee) || callee->isDefaulted() ||
            (method && method->isVirtual()))
            return visit_children(e, written);
        flows(fate_of(fate::kind::result, *callee), then);
        llvm::ArrayRef<const clang::Expr*> arguments(e.getArgs(), e.getNumArgs());
        const auto* access = dyn_cast<clang::MemberExpr>(e.getCallee()->IgnoreParenImpCasts());
        if (access) {
            visit(access->getBase(), fate_of(fate::kind::object, *callee));
        } else if (method && !method->isExplicitObjectMemberFunction() &&
                   isa<clang::CXXOperatorCallExpr>(e)) {
            visit(arguments.front(), fate_of(fate::kind::object, *callee));
            arguments = arguments.drop_front();
        }
        for (const auto [k, argument] : llvm::enumerate(arguments))
            visit(argument,
                  k < callee->getNumParams() ? held_by(*callee->getParamDecl(k)) : written);
    }

    void visit_binary(const clang::BinaryOperator& e, fate then) {
        if (e.isCommaOp()) {
            discard(e.getLHS());
            return visit(e.getRHS(), then);
        }
        const bool compares =
            e.isComparisonOp() || (e.isAdditiveOp() && !e.getType()->isPointerType());
        if (compares) return visit_children(e, only_read);
        visit_children(e, e.isAdditiveOp() ? then : written);
    }

    void visit_statement(const clang::Stmt& s) {
        if (const auto* declarations = dyn_cast<clang::DeclStmt>(&s)) {
            for (const clang::Decl* decl : declarations->decls())
                if (const auto* variable = dyn_cast<clang::VarDecl>(decl))
                    visit(variable->getInit(), held_by(*variable));
        } else if (isa<clang::ReturnStmt>(s)) {
            visit_children(s, function_ && is_address(function_->getReturnType())
                                  ? fate_of(fate::kind::result, *function_)
                                  : written);
        } else if (isa<clang::AsmStmt>(s)) {
            visit_children(s, written);
        } else {
            for (const clang::Stmt* child : s.children()) discard(child);
        }
    }

    void discard(const clang::Stmt* node) {
        const auto* e = dyn_cast_or_null<clang::Expr>(node);
        if (!e || !visit_pointer_use(*e)) visit(node, only_read);
    }

    void visit_children(const clang::Stmt& node, fate then) {
        for (const clang::Stmt* child : node.children()) visit(child, then);
    }

    void visit(const clang::Stmt* node, fate then) {
        if (!node || isa<clang::UnaryExprOrTypeTraitExpr>(node)) return;
        if (!isa<clang::Expr>(node)) return visit_statement(*node);
        if (const auto* name = dyn_cast<clang::DeclRefExpr>(node))
            return visit_name(*name->getDecl(), then);
        if (const auto* conversion = dyn_cast<clang::CastExpr>(node))
            return visit_cast(*conversion, then);
        if (const auto* call = dyn_cast<clang::CallExpr>(node)) return visit_call(*call, then);
        if (const auto* binary = dyn_cast<clang::BinaryOperator>(node))
            return visit_binary(*binary, then);
        if (const auto* fallback = dyn_cast<clang::CXXDefaultArgExpr>(node))
            return visit(fallback->getExpr(), then);
        if (const auto* block = dyn_cast<clang::StmtExpr>(node))
            return visit_children(*block->getSubStmt(), written);
        if (isa<clang::CXXThisExpr>(node) && function_)
            return flows(fate_of(fate::kind::object, *function_), then);
        if (const auto* member = dyn_cast<clang::MemberExpr>(node)) {
            visit_name(*member->getMemberDecl(), then);
        } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(node)) {
            if (unary->isPostfix() && local_pointer(unary->getSubExpr()))
                return flows(held_by(*local_pointer(unary->getSubExpr())), then);
            if (unary->isIncrementDecrementOp()) then = written;
        } else if (!isa<clang::ParenExpr, clang::ArraySubscriptExpr, clang::ConditionalOperator,
                        clang::FullExpr>(node)) {
            then = written;
        }
        visit_children(*node, then);
    }

    const clang::SourceManager& files_;
    const clang::FunctionDecl* function_ = nullptr;
    /// What each fate is also the fate of.
    std::map<fate, std::vector<fate>> sources_;
};

} // namespace

llvm::DenseSet<const clang::VarDecl*> find_written_globals(const clang::ASTContext& ast) {
    write_finder finder(ast.getSourceManager());
    visit_declarations(*ast.getTranslationUnitDecl(), [&](const clang::Decl& decl) {
        finder.visit(decl);
        return true;
    });
    return finder.written_variables();
}

} // namespace cleat::lower
