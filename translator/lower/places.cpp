// Glvalues, and loads and stores through them.
#include "ast/declarations.hpp"
#include "lower/function_lowerer.hpp"

#include <llvm/Support/SaveAndRestore.h>

namespace cleat::lower {
namespace {

using clang::Stmt;
using ir::op;

struct bit_range {
    std::int64_t first;
    std::int64_t width;
    /// An unsigned type that holds the field.
    ir::type word;

    bit_range(const clang::ASTContext& ast, const clang::FieldDecl& field, ir::type of)
        : first(static_cast<std::int64_t>(ast.getFieldOffset(&field))),
          width(std::min<std::int64_t>(bit_width(field), 8 * of->size)),
          word(width > 32 ? ir::ulong_type() : ir::uint_type()) {
        if (ir::is_record(of))
            throw refusal{"a bit-field of this type is not available on devices",
                          "use an integer of at most 64 bits"};
    }

    std::int64_t first_byte() const { return first / 8; }
    std::int64_t end_byte() const { return (first + width + 7) / 8; }
};

// Left by a positive count, right by a negative one.
ir::expr shifted(const ir::expr& value, std::int64_t count) {
    return ir::binary(count < 0 ? op::shift_right : op::shift_left, value, std::abs(count));
}

} // namespace

ir::expr function_lowerer::referent(const ir::expr& pointer) {
    return ir::is_pointer(pointer->of) ? ir::deref(pointer) : pointer;
}

ir::expr function_lowerer::reference_to(const clang::Expr* e) {
    const ir::expr object = place(e).place;
    return e->getType()->isFunctionType() ? object : ir::address(object);
}

ir::expr function_lowerer::offset_place(const ir::expr& object, const ir::expr& bytes,
                                        ir::type of) {
    if (bytes->kind == op::integer) return ir::member(object, bytes->number, of);
    const ir::expr start = ir::convert(ir::pointer_to(ir::byte_type()), ir::address(object));
    return ir::deref(ir::convert(ir::pointer_to(of), ir::pointer_add(start, bytes)));
}

lvalue function_lowerer::named_place(const clang::ValueDecl& decl) {
    if (const auto* function = dyn_cast<clang::FunctionDecl>(&decl))
        return {program_.address_of(program_.function_for(*function))};
    if (const auto* object = dyn_cast<clang::TemplateParamObjectDecl>(&decl))
        return {ir::place_of(program_.constant(*object))};
    const auto known = places_.find(&decl);
    if (const auto* binding = dyn_cast<clang::BindingDecl>(&decl))
        return known != places_.end() ? lvalue{known->second} : place(binding->getBinding());
    const auto* variable = dyn_cast<clang::VarDecl>(&decl);
    if (!variable)
        refuse("'" + decl.getNameAsString() + "' is not available on devices",
               "use a plain variable");
    ir::expr stored =
        known != places_.end() ? known->second : ir::place_of(program_.global(*variable));
    if (variable->hasGlobalStorage() && has_attribute(decl, "local"))
        return {ir::member(stored, 0, type_of(decl.getType()))};
    if (const clang::Expr* initializer = program_.initializer_to_repeat(decl)) {
        const llvm::SaveAndRestore<ir::block*> unconditional(unconditional_, nullptr);
        ir::block initializing = in_block([&] {
            full_expression([&] {
                if (decl.getType()->isReferenceType())
                    emit_assign(part(stored, 0), reference_to(initializer));
                else
                    init(initializer, part(stored, 0));
            });
            emit_assign(part(stored, 1), ir::boolean(true));
        });
        program_.refuse_if_writable(decl, here(), initializing);
        emit(ir::branch(here(), ir::logical_not(part(stored, 1)), std::move(initializing)));
        stored = part(stored, 0);
    }
    return {decl.getType()->isReferenceType() ? referent(stored) : stored};
}

ir::expr function_lowerer::storage_of(const ir::expr& object, const clang::FieldDecl& field) {
    return ir::member(object, static_cast<std::int64_t>(ast_.getFieldOffset(&field) / 8),
                      type_of(field.getType()));
}

lvalue function_lowerer::field_of(const ir::expr& object, const clang::FieldDecl& field) {
    if (field.isBitField()) return {object, &field};
    const ir::expr stored = storage_of(object, field);
    return {field.getType()->isReferenceType() ? referent(stored) : stored};
}

ir::expr function_lowerer::materialize(const clang::MaterializeTemporaryExpr& e) {
    const clang::Expr* source = e.getSubExpr();
    const ir::expr object = temporary(type_of(source));
    init(source, object);
    push_cleanup(object, source->getType(), e.getStorageDuration() == clang::SD_Automatic);
    return object;
}

lvalue function_lowerer::operator_place(const clang::BinaryOperator& e) {
    if (e.isAssignmentOp()) return assignment(e);
    if (e.isCommaOp()) {
        discard(e.getLHS());
        return place(e.getRHS());
    }
    if (!e.isPtrMemOp()) unsupported(&e);
    ir::expr object =
        e.getOpcode() == clang::BO_PtrMemI ? value(e.getLHS()) : reference_to(e.getLHS());
    ir::expr member;
    sequence(object, [&] { member = value(e.getRHS()); });
    return {offset_place(ir::deref(object), ir::binary(op::subtract, member, 1), type_of(&e))};
}

lvalue function_lowerer::place(const clang::Expr* e) {
    e = unwrap(e);
    const llvm::SaveAndRestore position(at_, e->getExprLoc());
    program_.uses_may_alias = program_.uses_may_alias || may_alias(e->getType());
    if (e->isPRValue() && !isa<clang::CompoundLiteralExpr, clang::StringLiteral>(e)) {
        const ir::expr object = temporary(type_of(e));
        init(e, object);
        push_cleanup(object, e->getType());
        return {object};
    }
    if (const auto* conversion = dyn_cast<clang::CastExpr>(e)) return cast_place(*conversion);
    if (const auto* binary = dyn_cast<clang::BinaryOperator>(e)) return operator_place(*binary);
    if (const auto* invocation = dyn_cast<clang::CallExpr>(e))
        return {referent(call(*invocation, nullptr))};
    if (const auto* choice = dyn_cast<clang::AbstractConditionalOperator>(e)) {
        if (e->refersToBitField())
            refuse("a choice between bit-fields cannot be assigned to on devices",
                   "use an if statement");
        return {referent(
            conditional_value(*choice, [&](const clang::Expr* arm) { return reference_to(arm); }))};
    }

    switch (e->getStmtClass()) {
    case Stmt::DeclRefExprClass: try { return named_place(*cast<clang::DeclRefExpr>(e)->getDecl());
        } catch (refusal& why) {
            why.where = e->getExprLoc();
            throw;
        }
    case Stmt::MemberExprClass: {
        const auto& access = *cast<clang::MemberExpr>(e);
        const auto* field = dyn_cast<clang::FieldDecl>(access.getMemberDecl());
        if (!field) {
            discard(access.getBase());
            return named_place(*access.getMemberDecl());
        }
        return field_of(access.isArrow() ? ir::deref(value(access.getBase()))
                                         : place(access.getBase()).place,
                        *field);
    }
    case Stmt::ArraySubscriptExprClass: {
        const auto& subscript = *cast<clang::ArraySubscriptExpr>(e);
        if (!subscript.getBase()->getType()->isPointerType()) unsupported(subscript.getBase());
        ir::expr left = value(subscript.getLHS());
        ir::expr right;
        sequence(left, [&] { right = value(subscript.getRHS()); });
        return {ir::deref(arithmetic(op::add, left, right, subscript.getLHS()->getType(),
                                     subscript.getRHS()->getType()))};
    }
    case Stmt::UnaryOperatorClass: {
        const auto& unary = *cast<clang::UnaryOperator>(e);
        if (unary.isIncrementDecrementOp()) return increment(unary, nullptr);
        if (unary.getOpcode() == clang::UO_Deref) return {referent(value(unary.getSubExpr()))};
        const ir::expr whole = place(unary.getSubExpr()).place;
        if (!ir::is_record(whole->of)) return {whole};
        return {part(whole, unary.getOpcode() == clang::UO_Imag ? 1 : 0)};
    }
    case Stmt::MaterializeTemporaryExprClass:
        return {materialize(*cast<clang::MaterializeTemporaryExpr>(e))};
    case Stmt::CompoundLiteralExprClass: {
        const ir::expr object = temporary(type_of(e));
        init(cast<clang::CompoundLiteralExpr>(e)->getInitializer(), object);
        push_cleanup(object, e->getType());
        return {object};
    }
    case Stmt::StringLiteralClass:
        return {
            ir::place_of(program_.text(cast<clang::StringLiteral>(e)->getBytes(), e->getType()))};
    case Stmt::CXXTypeidExprClass: return {type_info_of(*cast<clang::CXXTypeidExpr>(e))};
    case Stmt::PredefinedExprClass: return place(cast<clang::PredefinedExpr>(e)->getFunctionName());
    case Stmt::OpaqueValueExprClass: return {places_.at(e)};
    case Stmt::ConstantExprClass: {
        const auto& constant = *cast<clang::ConstantExpr>(e);
        if (!constant.isImmediateInvocation()) return place(constant.getSubExpr());
        return {referent(
            constant_value(constant.getAPValueResult(), ast_.getPointerType(e->getType())))};
    }
    case Stmt::CXXDefaultInitExprClass: {
        lvalue found;
        in_default_initializer(
            [&] { found = place(cast<clang::CXXDefaultInitExpr>(e)->getExpr()); });
        return found;
    }
    default: unsupported(e);
    }
}

ir::expr function_lowerer::load(const lvalue& from) {
    if (!from.bit_field) return from.place;
    const ir::type of = type_of(from.bit_field->getType());
    const bit_range bits(ast_, *from.bit_field, of);
    ir::expr word = ir::zero(bits.word);
    for (std::int64_t at = bits.first_byte(); at < bits.end_byte(); ++at) {
        const ir::expr byte = ir::convert(bits.word, ir::member(from.place, at, ir::byte_type()));
        word = ir::binary(op::bit_or, word, shifted(byte, 8 * at - bits.first));
    }
    // Up to the top and back, which drops the neighbours and extends the sign.
    const std::int64_t spare = 8 * bits.word->size - bits.width;
    const ir::expr top =
        ir::convert(ir::integer_type(bits.word->size, of->is_signed), shifted(word, spare));
    return ir::convert(of, shifted(top, -spare));
}

void function_lowerer::store(const lvalue& to, const ir::expr& value) {
    if (!to.bit_field) return emit_assign(to.place, value);
    const bit_range bits(ast_, *to.bit_field, value->of);
    const ir::expr word = pin(ir::convert(bits.word, value));
    const ir::expr record = pin_place(to.place);
    for (std::int64_t at = bits.first_byte(); at < bits.end_byte(); ++at) {
        const std::int64_t low = std::max<std::int64_t>(bits.first - 8 * at, 0);
        const std::int64_t high = std::min<std::int64_t>(bits.first + bits.width - 8 * at, 8);
        const std::int64_t mask = (std::int64_t{1} << high) - (std::int64_t{1} << low);
        const ir::expr byte = ir::member(record, at, ir::byte_type());
        const ir::expr kept = ir::binary(op::bit_and, ir::convert(bits.word, byte), 0xff & ~mask);
        const ir::expr changed = ir::binary(op::bit_and, shifted(word, bits.first - 8 * at), mask);
        emit_assign(byte, ir::convert(byte->of, ir::binary(op::bit_or, kept, changed)));
    }
}

void function_lowerer::store_object(const ir::expr& to, const ir::expr& value, clang::QualType of) {
    const clang::CXXRecordDecl* record = of->getAsCXXRecordDecl();
    if (!record || to->kind == op::variable || to->kind == op::element)
        return emit_assign(to, value);
    const clang::ASTRecordLayout& layout = ast_.getASTRecordLayout(record);
    const std::int64_t used =
        (record->getNumVBases() > 0 ? layout.getNonVirtualSize() : layout.getDataSize())
            .getQuantity();
    if (used >= to->of->size) return emit_assign(to, value);

    const ir::expr target = pin_place(to);
    const ir::expr source = pin(value);
    const std::function<void(ir::type, std::int64_t)> copy = [&](ir::type part, std::int64_t at) {
        if (at + part->size <= used)
            return emit_assign(ir::member(target, at, part), ir::member(source, at, part));
        for (const ir::field& inner : part->fields) copy(inner.of, at + inner.offset);
    };
    copy(to->of, 0);
}

} // namespace cleat::lower
