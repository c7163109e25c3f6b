// Building an object in the place where it will live.
#include "lower/function_lowerer.hpp"

#include <llvm/Support/SaveAndRestore.h>

namespace cleat::lower {

using clang::Stmt;

void function_lowerer::init(const clang::Expr* e, const ir::expr& into) {
    e = unwrap(e);
    const llvm::SaveAndRestore position(at_, e->getExprLoc());
    if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(e))
        return construct(*construction, into, {});
    switch (e->getStmtClass()) {
    case Stmt::NoInitExprClass: return;
    case Stmt::InitListExprClass: return init_list(*cast<clang::InitListExpr>(e), into);
    case Stmt::CXXParenListInitExprClass: {
        const auto& list = *cast<clang::CXXParenListInitExpr>(e);
        if (ir::is_array(into->of))
            return init_array(list.getInitExprs(), list.getArrayFiller(), into);
        return init_record(list, list.getInitExprs(), list.getInitializedFieldInUnion(), into);
    }
    case Stmt::CXXDefaultInitExprClass: {
        const llvm::SaveAndRestore use(default_use_, default_use_ ? default_use_ : e);
        return in_default_initializer(
            [&] { init(cast<clang::CXXDefaultInitExpr>(e)->getExpr(), into); });
    }
    case Stmt::StmtExprClass: return statement_expression(*cast<clang::StmtExpr>(e), into);
    case Stmt::CompoundLiteralExprClass:
        return init(cast<clang::CompoundLiteralExpr>(e)->getInitializer(), into);
    case Stmt::LambdaExprClass: {
        const auto& lambda = *cast<clang::LambdaExpr>(e);
        const std::size_t outer = cleanups_.size();
        for (const auto [field, capture] :
             llvm::zip(lambda.getLambdaClass()->fields(), lambda.capture_inits())) {
            if (!capture) unsupported(e);
            init_field(capture, into, *field);
            guard_part(storage_of(into, *field), field->getType());
        }
        return keep_parts(outer);
    }
    case Stmt::ArrayInitLoopExprClass: {
        const auto& copy = *cast<clang::ArrayInitLoopExpr>(e);
        bind_opaque(copy.getCommonExpr());
        if (!e->getType()->getBaseElementTypeUnsafe()->isRecordType())
            return emit_assign(into, places_.at(copy.getCommonExpr()));
        return build_elements(
            ir::long_value(into->of->count), copy.getSubExpr()->getType(),
            [&](const ir::expr& k) { return ir::element(into, k); },
            [&](const ir::expr& element, const ir::expr& k) {
                const llvm::SaveAndRestore index(array_index_, k);
                init(copy.getSubExpr(), element);
            });
    }
    case Stmt::CXXStdInitializerListExprClass: {
        const ir::expr items = place(cast<clang::CXXStdInitializerListExpr>(e)->getSubExpr()).place;
        const ir::expr first = ir::address(ir::element(items, ir::long_value(0)));
        const ir::expr count = ir::long_value(items->of->count);
        const ir::expr end = part(into, 1);
        emit_assign(part(into, 0), first);
        return emit_assign(end, ir::is_pointer(end->of) ? ir::pointer_add(first, count)
                                                        : ir::convert(end->of, count));
    }
    case Stmt::StringLiteralClass:
        return emit_assign(into, ir::member(place(e).place, 0, into->of));
    default: break;
    }

    if (e->getType()->isRecordType() && e->isPRValue()) {
        if (const auto* conversion = dyn_cast<clang::CastExpr>(e)) {
            const clang::CastKind kind = conversion->getCastKind();
            if (kind == clang::CK_NoOp || kind == clang::CK_ConstructorConversion ||
                kind == clang::CK_UserDefinedConversion)
                return init(conversion->getSubExpr(), into);
        } else if (const auto* choice = dyn_cast<clang::AbstractConditionalOperator>(e)) {
            conditional_value(*choice, [&](const clang::Expr* arm) {
                init(arm, into);
                return ir::expr();
            });
            return;
        } else if (const auto* comma = dyn_cast<clang::BinaryOperator>(e);
                   comma && comma->isCommaOp()) {
            discard(comma->getLHS());
            return init(comma->getRHS(), into);
        } else if (isa<clang::CallExpr>(e) && program_.keeps_address(e->getType())) {
            if (const ir::expr constant = folded(e))
                emit_assign(into, constant);
            else
                call(*cast<clang::CallExpr>(e), into);
            return;
        }
    } else if (e->getType()->isArrayType()) {
        if (const auto* conversion = dyn_cast<clang::CastExpr>(e))
            return init(conversion->getSubExpr(), into);
    }
    if (const ir::expr result = value(e)) emit_assign(into, result);
}

void function_lowerer::init_field(const clang::Expr* e, const ir::expr& object,
                                  const clang::FieldDecl& field) {
    if (field.isBitField())
        store({object, &field}, value(e));
    else if (field.getType()->isReferenceType())
        emit_assign(storage_of(object, field), reference_to(e));
    else
        init(e, storage_of(object, field));
}

void function_lowerer::init_list(const clang::InitListExpr& e, const ir::expr& into) {
    const llvm::ArrayRef<const clang::Expr*> items = e.inits();
    if (e.isStringLiteralInit()) return init(items[0], into);
    if (e.getType()->isArrayType()) return init_array(items, e.getArrayFiller(), into);
    if (e.getType()->isRecordType())
        return init_record(e, items, e.getInitializedFieldInUnion(), into);
    if (e.getType()->isVectorType()) unsupported(&e);
    if (items.empty()) return emit_assign(into, ir::zero(into->of));
    if (items.size() == 1) return init(items[0], into);
    init(items[0], part(into, 0));
    init(items[1], part(into, 1));
}

void function_lowerer::init_array(llvm::ArrayRef<const clang::Expr*> items,
                                  const clang::Expr* filler, const ir::expr& into) {
    const std::int64_t rest = into->of->count - std::ssize(items);
    const bool fills_with_zeros = rest > 0 && filler && isa<clang::ImplicitValueInitExpr>(filler);
    if (fills_with_zeros) emit_assign(into, ir::zero(into->of));
    std::int64_t done = 0;
    const std::size_t outer = cleanups_.size();
    for (const clang::Expr* item : items) {
        const ir::expr element = ir::element(into, ir::long_value(done++));
        init(item, element);
        guard_part(element, item->getType());
    }
    if (rest > 0 && filler && !fills_with_zeros)
        build_elements(
            ir::long_value(rest), filler->getType(),
            [&](const ir::expr& k) { return ir::element(into, ir::binary(ir::op::add, k, done)); },
            [&](const ir::expr& element, const ir::expr& /*index*/) { init(filler, element); });
    keep_parts(outer);
}

void function_lowerer::init_record(const clang::Expr& e, llvm::ArrayRef<const clang::Expr*> items,
                                   const clang::FieldDecl* union_member, const ir::expr& into) {
    const clang::CXXRecordDecl& record = *e.getType()->getAsCXXRecordDecl();
    const llvm::SaveAndRestore object(object_being_built_, ir::address(into));
    if (record.isUnion() ||
        llvm::any_of(record.fields(), [](const auto* f) { return f->isBitField(); }))
        emit_assign(into, ir::zero(into->of));
    if (record.isUnion()) {
        if (union_member && !items.empty()) init_field(items[0], into, *union_member);
        return;
    }
    const auto* next = items.begin();
    const std::size_t outer = cleanups_.size();
    for (const clang::CXXBaseSpecifier& base : record.bases()) {
        const clang::CXXRecordDecl& decl = *base.getType()->getAsCXXRecordDecl();
        const ir::expr part =
            ir::member(into, program_.base_offset(record, decl, false), type_of(base.getType()));
        init(*next++, part);
        guard_part(part, base.getType());
    }
    for (const clang::FieldDecl* field : record.fields()) {
        if (field->isUnnamedBitField() || next == items.end()) continue;
        init_field(*next++, into, *field);
        guard_part(storage_of(into, *field), field->getType());
    }
    keep_parts(outer);
}

} // namespace cleat::lower
