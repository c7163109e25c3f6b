// Prvalues.
#include "lower/function_lowerer.hpp"

#include <llvm/Support/SaveAndRestore.h>

namespace cleat::lower {
namespace {

using clang::Stmt;

// Evaluating at every node would take quadratic time, and the IR folds operators itself.
bool is_worth_evaluating(const clang::Expr* e) {
    if (const auto* call = dyn_cast<clang::CallExpr>(e)) {
        const clang::FunctionDecl* callee = call->getDirectCallee();
        return callee && (callee->isConstexpr() || callee->getBuiltinID() != 0);
    }
    if (const auto* conversion = dyn_cast<clang::CastExpr>(e)) {
        const clang::Expr* source = conversion->getSubExpr();
        return conversion->getCastKind() == clang::CK_LValueToRValue &&
               source->getType().isConstQualified() && !source->getType()->isRecordType();
    }
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(e))
        return unary->getOpcode() == clang::UO_AddrOf && e->getType()->isMemberPointerType();
    return isa<clang::ConstantExpr, clang::DeclRefExpr, clang::MemberExpr, clang::ImaginaryLiteral,
               clang::UnaryExprOrTypeTraitExpr, clang::OffsetOfExpr>(e) ||
           (e->children().empty() && e->getType()->isScalarType() &&
            !isa<clang::CXXThisExpr, clang::OpaqueValueExpr, clang::CXXDefaultInitExpr>(e)) ||
           isa<clang::CXXNoexceptExpr, clang::ExpressionTraitExpr, clang::ArrayTypeTraitExpr>(e);
}

bool points_to_local(const clang::APValue& value) {
    if (value.isStruct()) {
        for (unsigned k = 0; k < value.getStructNumBases(); ++k)
            if (points_to_local(value.getStructBase(k))) return true;
        for (unsigned k = 0; k < value.getStructNumFields(); ++k)
            if (points_to_local(value.getStructField(k))) return true;
    }
    if (value.isArray())
        for (unsigned k = 0; k < value.getArrayInitializedElts(); ++k)
            if (points_to_local(value.getArrayInitializedElt(k))) return true;
    if (value.isUnion()) return value.getUnionField() && points_to_local(value.getUnionValue());
    if (!value.isLValue() || !value.getLValueBase()) return false;
    const clang::APValue::LValueBase base = value.getLValueBase();
    if (const auto* source = base.dyn_cast<const clang::Expr*>())
        return !isa<clang::StringLiteral, clang::PredefinedExpr>(source);
    const auto* variable =
        dyn_cast_or_null<clang::VarDecl>(base.dyn_cast<const clang::ValueDecl*>());
    return variable && !variable->hasGlobalStorage();
}

} // namespace

ir::expr function_lowerer::constant_value(const clang::APValue& constant, clang::QualType of) {
    const ir::type lowered = type_of(of);
    if (ir::is_aggregate(lowered)) {
        const ir::variable made = program_.constant("value", of, constant);
        return made->contents.empty() ? ir::zero(lowered) : ir::place_of(made);
    }
    const auto scalars = program_.scalars(constant, of);
    return scalars.empty() ? ir::zero(lowered) : scalars.begin()->second;
}

ir::expr function_lowerer::folded(const clang::Expr* e) {
    if (!is_worth_evaluating(e) || e->getType()->isVoidType()) return nullptr;
    const auto* constant = dyn_cast<clang::ConstantExpr>(e);
    if (constant && constant->hasAPValueResult())
        return constant_value(constant->getAPValueResult(), e->getType());
    if (e->getType().isDestructedType()) return nullptr;
    // Clang notes what it folded only by courtesy, such as a division by zero.
    llvm::SmallVector<clang::PartialDiagnosticAt, 2> notes;
    clang::Expr::EvalResult result;
    result.Diag = isa<clang::CallExpr>(e) && e->getType()->isRecordType() ? &notes : nullptr;
    if (!e->EvaluateAsRValue(result, ast_) || result.HasSideEffects ||
        result.HasUndefinedBehavior || !notes.empty() || points_to_local(result.Val))
        return nullptr;
    return constant_value(result.Val, e->getType());
}

ir::expr function_lowerer::value(const clang::Expr* e) {
    e = unwrap(e);
    const llvm::SaveAndRestore position(at_, e->getExprLoc());
    if (const auto* choice = dyn_cast<clang::ConditionalOperator>(e);
        choice && e->refersToBitField())
        return conditional_value(*choice, [&](const clang::Expr* arm) { return value(arm); });
    if (e->isGLValue()) return load(place(e));
    program_.uses_may_alias = program_.uses_may_alias || may_alias(e->getType());
    if (const auto* where = dyn_cast<clang::SourceLocExpr>(e))
        return constant_value(where->EvaluateInContext(ast_, default_use_), e->getType());
    if (ir::expr constant = folded(e)) return constant;
    if (e->getType()->isVectorType() || e->getType()->isBitIntType() ||
        e->getType()->isFloat16Type())
        unsupported(e);
    if (const auto* conversion = dyn_cast<clang::CastExpr>(e)) return cast_value(*conversion);
    if (const auto* binary = dyn_cast<clang::BinaryOperator>(e)) return binary_value(*binary);
    if (const auto* invocation = dyn_cast<clang::CallExpr>(e)) return call(*invocation, nullptr);
    if (const auto* choice = dyn_cast<clang::AbstractConditionalOperator>(e))
        return conditional_value(*choice, [&](const clang::Expr* arm) { return value(arm); });

    switch (e->getStmtClass()) {
    case Stmt::UnaryOperatorClass: return unary_value(*cast<clang::UnaryOperator>(e));
    case Stmt::CXXThisExprClass: return self_;
    case Stmt::ConstantExprClass: return value(cast<clang::ConstantExpr>(e)->getSubExpr());
    case Stmt::OpaqueValueExprClass: return places_.at(e);
    case Stmt::ArrayInitIndexExprClass: return ir::convert(type_of(e), array_index_);
    case Stmt::AtomicExprClass: return atomic(*cast<clang::AtomicExpr>(e));
    case Stmt::CXXNewExprClass: return new_expression(*cast<clang::CXXNewExpr>(e));
    case Stmt::CXXDeleteExprClass:
        delete_expression(*cast<clang::CXXDeleteExpr>(e));
        return nullptr;
    case Stmt::CXXThrowExprClass: throw_expression(*cast<clang::CXXThrowExpr>(e)); return nullptr;
    case Stmt::ImplicitValueInitExprClass:
    case Stmt::CXXScalarValueInitExprClass:
        return e->getType()->isVoidType() ? nullptr : ir::zero(type_of(e));
    case Stmt::MemberExprClass: {
        const auto& access = *cast<clang::MemberExpr>(e);
        const auto* enumerator = dyn_cast<clang::EnumConstantDecl>(access.getMemberDecl());
        if (!enumerator)
            return load(field_of(place(access.getBase()).place,
                                 *cast<clang::FieldDecl>(access.getMemberDecl())));
        discard(access.getBase());
        return constant_value(clang::APValue(enumerator->getInitVal()), e->getType());
    }
    case Stmt::StmtExprClass:
        if (!e->getType()->isVoidType()) return place(e).place;
        statement_expression(*cast<clang::StmtExpr>(e), nullptr);
        return nullptr;
    case Stmt::CXXConstructExprClass:
    case Stmt::CXXTemporaryObjectExprClass: {
        const auto& construction = *cast<clang::CXXConstructExpr>(e);
        if (construction.getConstructor()->isTrivial() && construction.getNumArgs() == 1)
            return place(construction.getArg(0)).place;
        return place(e).place;
    }
    case Stmt::InitListExprClass:
        if (e->getType()->isVoidType()) return nullptr;
        return place(e).place;
    case Stmt::CXXParenListInitExprClass:
    case Stmt::LambdaExprClass:
    case Stmt::CXXStdInitializerListExprClass:
    case Stmt::CompoundLiteralExprClass:
    case Stmt::CXXDefaultInitExprClass: return place(e).place;
    default: unsupported(e);
    }
}

ir::expr function_lowerer::condition(const clang::Expr* e) {
    return convert(value(e), e->getType(), ast_.BoolTy);
}

void function_lowerer::discard(const clang::Expr* e) {
    e = unwrap(e);
    const llvm::SaveAndRestore position(at_, e->getExprLoc());
    if (isa<clang::DeclRefExpr>(e)) return;
    if (const auto* invocation = dyn_cast<clang::CallExpr>(e); invocation && print(*invocation))
        return;
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(e);
        unary && unary->isIncrementDecrementOp()) {
        increment(*unary, nullptr);
    } else if (const auto* binary = dyn_cast<clang::BinaryOperator>(e);
               binary && binary->isCommaOp()) {
        discard(binary->getLHS());
        discard(binary->getRHS());
    } else if (const auto* choice = dyn_cast<clang::AbstractConditionalOperator>(e)) {
        conditional_value(*choice, [&](const clang::Expr* arm) {
            discard(arm);
            return ir::expr();
        });
    } else if (e->isGLValue() || e->getType()->isRecordType() || e->getType()->isArrayType()) {
        place(e);
    } else {
        value(e);
    }
}

void function_lowerer::bind_opaque(const clang::OpaqueValueExpr* opaque) {
    const clang::Expr* source = opaque->getSourceExpr();
    const bool is_object = opaque->isGLValue() || opaque->getType()->isRecordType();
    places_[opaque] = is_object ? pin_place(place(source).place) : pin(value(source));
}

ir::expr function_lowerer::conditional_value(const clang::AbstractConditionalOperator& e,
                                             llvm::function_ref<ir::expr(const clang::Expr*)> arm) {
    if (const auto* shorthand = dyn_cast<clang::BinaryConditionalOperator>(&e))
        bind_opaque(shorthand->getOpaqueValue());
    const auto lower = [&](const clang::Expr* side) {
        return isa<clang::CXXThrowExpr>(unwrap(side)) ? value(side) : arm(side);
    };
    return choose(
        condition(e.getCond()), [&] { return lower(e.getTrueExpr()); },
        [&] { return lower(e.getFalseExpr()); });
}

ir::expr function_lowerer::make_pair(ir::type of, const ir::expr& first, const ir::expr& second) {
    ir::expr pair = temporary(of);
    emit_assign(part(pair, 0), first);
    emit_assign(part(pair, 1), second);
    return pair;
}

ir::expr function_lowerer::part(const ir::expr& pair, std::size_t which) {
    return ir::member(pair, pair->of->fields.at(which));
}

} // namespace cleat::lower
