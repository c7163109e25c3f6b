// Casts, written and implicit.
#include "ast/declarations.hpp"
#include "lower/function_lowerer.hpp"

namespace cleat::lower {
namespace {

using ir::op;

clang::QualType part_type(clang::QualType of) {
    const auto* complex = of->getAs<clang::ComplexType>();
    return complex ? complex->getElementType() : of;
}

bool may_drop_const(const clang::CastExpr& e) {
    if (e.getCastKind() == clang::CK_IntegralToPointer) return true;
    if (!isa<clang::ExplicitCastExpr>(e) || (!e.isGLValue() && !e.getType()->isPointerType()))
        return false;
    const auto const_levels = [](clang::QualType of) {
        int count = 0;
        for (; !of.isNull(); of = of->getPointeeType()) count += of.isConstQualified() ? 1 : 0;
        return count;
    };
    return const_levels(e.getSubExpr()->getType()) > const_levels(e.getType());
}

} // namespace

ir::expr function_lowerer::convert_wide(const ir::expr& value, clang::QualType from,
                                        clang::QualType to) {
    const ir::type target = type_of(to);
    if (is_wide(from) && is_wide(to)) return value;
    if (is_wide(from)) {
        if (ir::is_bool(target))
            return ir::convert(target, ir::binary(op::bit_or, part(value, 0), part(value, 1)));
        if (!ir::is_floating(target)) return ir::convert(target, part(value, 0));
        const ir::expr is_signed = ir::boolean(from->isSignedIntegerOrEnumerationType());
        return ir::convert(target,
                           call_support(target->size == 4 ? "int128_to_float" : "int128_to_double",
                                        {value, is_signed}));
    }
    if (ir::is_floating(value->of)) return call_support("int128_from_real", {value});
    const ir::expr low = pin(ir::convert(ir::ulong_type(), value));
    const ir::expr sign = ir::binary(op::shift_right, ir::convert(ir::long_type(), low), 63);
    return make_pair(target, low,
                     value->of->is_signed ? ir::convert(low->of, sign) : ir::zero(low->of));
}

ir::expr function_lowerer::convert(const ir::expr& value, clang::QualType from,
                                   clang::QualType to) {
    const ir::type target = type_of(to);
    if (value->of == target) return value;
    if (from->isAnyComplexType() || to->isAnyComplexType()) {
        const auto component = [&](std::size_t which) {
            if (from->isAnyComplexType())
                return convert(part(value, which), part_type(from), part_type(to));
            return which == 0 ? convert(value, from, part_type(to))
                              : ir::zero(type_of(part_type(to)));
        };
        if (to->isAnyComplexType()) return make_pair(target, component(0), component(1));
        return ir::is_bool(target) ? ir::binary(op::logical_or, component(0), component(1))
                                   : component(0);
    }
    if (is_wide(from) || is_wide(to)) return convert_wide(value, from, to);
    if (from->isMemberFunctionPointerType()) return ir::convert(target, part(value, 0));
    if (ir::is_aggregate(value->of) || ir::is_aggregate(target))
        refuse("a conversion from '" + from.getAsString() + "' to '" + to.getAsString() +
                   "' is not available on devices",
               "use standard C++ types");
    return ir::convert(target, value);
}

ir::expr function_lowerer::to_base(ir::expr object, const clang::CastExpr& e,
                                   clang::QualType derived) {
    const clang::CXXRecordDecl* record = derived->getAsCXXRecordDecl();
    for (const clang::CXXBaseSpecifier* step : e.path()) {
        const clang::CXXRecordDecl* base = step->getType()->getAsCXXRecordDecl();
        // A variable is a complete object, so its virtual bases are where its class puts them.
        const bool is_known = !step->isVirtual() || object->kind == op::variable;
        const ir::expr offset =
            is_known ? ir::long_value(program_.base_offset(*record, *base, step->isVirtual()))
                     : ir::convert(ir::long_type(), program_.vtable_entry(object, *base));
        object = offset_place(object, offset, program_.types.lower(*base));
        record = base;
    }
    return object;
}

std::int64_t function_lowerer::path_offset(const clang::CastExpr& e,
                                           const clang::CXXRecordDecl* derived) {
    std::int64_t offset = 0;
    for (const clang::CXXBaseSpecifier* step : e.path()) {
        const clang::CXXRecordDecl* base = step->getType()->getAsCXXRecordDecl();
        offset += program_.base_offset(*derived, *base, false);
        derived = base;
    }
    return offset;
}

ir::expr function_lowerer::convert_class_pointer(const clang::CastExpr& e) {
    const ir::expr pointer = value(e.getSubExpr());
    const clang::QualType target = e.getType()->getPointeeType();
    const ir::expr object =
        e.getCastKind() == clang::CK_BaseToDerived
            ? ir::member(ir::deref(pointer), -path_offset(e, target->getAsCXXRecordDecl()),
                         type_of(target))
            : to_base(ir::deref(pointer), e, e.getSubExpr()->getType()->getPointeeType());
    ir::expr converted = ir::address(object);
    const bool stays_put =
        ir::same(ir::root_of(object), ir::deref(pointer)) && ir::offset_in_root(object) == 0;
    if (stays_put || pointer == self_ || e.getCastKind() == clang::CK_UncheckedDerivedToBase)
        return converted;
    return ir::select(ir::convert(ir::bool_type(), pointer), converted, ir::zero(converted->of));
}

ir::expr function_lowerer::convert_member_pointer(const clang::CastExpr& e) {
    const bool to_derived = e.getCastKind() == clang::CK_BaseToDerivedMemberPointer;
    const clang::QualType derived = to_derived ? e.getType() : e.getSubExpr()->getType();
    const std::int64_t offset =
        path_offset(e, derived->castAs<clang::MemberPointerType>()->getMostRecentCXXRecordDecl());
    const ir::expr pointer = value(e.getSubExpr());
    const auto moved = [&](const ir::expr& old) {
        return ir::binary(op::add, old, to_derived ? offset : -offset);
    };
    if (ir::is_record(pointer->of))
        return make_pair(pointer->of, part(pointer, 0), moved(part(pointer, 1)));
    return ir::select(ir::convert(ir::bool_type(), pointer), moved(pointer), pointer);
}

ir::expr function_lowerer::cast_value(const clang::CastExpr& e) {
    if (may_drop_const(e) && !program_.sources.is_library(e.getExprLoc()))
        program_.casts_away_const = true;
    const clang::Expr* source = e.getSubExpr();
    switch (e.getCastKind()) {
    case clang::CK_LValueToRValue:
        // Choosing between values, not places, also works for bit-fields and uncaptured constants.
        if (const auto* choice = dyn_cast<clang::ConditionalOperator>(unwrap(source)))
            return conditional_value(*choice, [&](const clang::Expr* arm) { return value(arm); });
        // A number computed in place is one that the driver can fold.
        if (const auto* reference = dyn_cast<clang::DeclRefExpr>(unwrap(source));
            reference && reference->getDecl()->getType()->isArithmeticType())
            if (const clang::Expr* initializer =
                    program_.initializer_to_repeat(*reference->getDecl()))
                return pin(value(initializer));
        return value(source);
    case clang::CK_NoOp:
    case clang::CK_ConstructorConversion:
    case clang::CK_UserDefinedConversion:
    case clang::CK_ReinterpretMemberPointer:
    case clang::CK_AtomicToNonAtomic:
    case clang::CK_NonAtomicToAtomic: {
        const ir::expr result = value(source);
        return result && ir::is_pointer(result->of) ? ir::convert(type_of(&e), result) : result;
    }
    case clang::CK_ToVoid: discard(source); return nullptr;
    case clang::CK_NullToPointer:
    case clang::CK_NullToMemberPointer: discard(source); return ir::zero(type_of(&e));
    case clang::CK_FunctionToPointerDecay: return reference_to(source);
    case clang::CK_ArrayToPointerDecay:
        return ir::address(ir::element(place(source).place, ir::long_value(0)));
    case clang::CK_DerivedToBase:
    case clang::CK_UncheckedDerivedToBase:
        if (!e.getType()->isPointerType())
            return to_base(place(source).place, e, source->getType());
        return convert_class_pointer(e);
    case clang::CK_BaseToDerived: return convert_class_pointer(e);
    case clang::CK_BaseToDerivedMemberPointer:
    case clang::CK_DerivedToBaseMemberPointer: return convert_member_pointer(e);
    case clang::CK_LValueToRValueBitCast: {
        const ir::expr from = place(source).place;
        const ir::expr to = temporary(type_of(&e));
        copy_memory(ir::address(to), ir::address(from), ir::long_value(to->of->size), false);
        return to;
    }
    case clang::CK_Dynamic: return dynamic_cast_of(e);
    default: return convert(value(source), source->getType(), e.getType());
    }
}

lvalue function_lowerer::cast_place(const clang::CastExpr& e) {
    if (may_drop_const(e) && !program_.sources.is_library(e.getExprLoc()))
        program_.casts_away_const = true;
    const clang::Expr* source = e.getSubExpr();
    switch (e.getCastKind()) {
    case clang::CK_NoOp:
    case clang::CK_UserDefinedConversion:
    case clang::CK_ConstructorConversion:
    case clang::CK_LValueBitCast: {
        lvalue object = place(source);
        if (object.bit_field || e.getType()->isFunctionType()) return object;
        return {ir::member(object.place, 0, type_of(&e))};
    }
    case clang::CK_DerivedToBase:
    case clang::CK_UncheckedDerivedToBase:
        return {to_base(place(source).place, e, source->getType())};
    case clang::CK_BaseToDerived:
        return {ir::member(place(source).place, -path_offset(e, e.getType()->getAsCXXRecordDecl()),
                           type_of(&e))};
    case clang::CK_Dynamic: return {ir::deref(dynamic_cast_of(e))};
    default: unsupported(&e);
    }
}

} // namespace cleat::lower
