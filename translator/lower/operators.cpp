// The built-in operators.
#include "lower/function_lowerer.hpp"

namespace cleat::lower {
namespace {

using ir::op;

op operation_of(clang::BinaryOperatorKind kind) {
    switch (kind) {
    case clang::BO_Mul: return op::multiply;
    case clang::BO_Div: return op::divide;
    case clang::BO_Rem: return op::remainder;
    case clang::BO_Add: return op::add;
    case clang::BO_Sub: return op::subtract;
    case clang::BO_Shl: return op::shift_left;
    case clang::BO_Shr: return op::shift_right;
    case clang::BO_LT: return op::less;
    case clang::BO_GT: return op::greater;
    case clang::BO_LE: return op::less_equal;
    case clang::BO_GE: return op::greater_equal;
    case clang::BO_EQ: return op::equal;
    case clang::BO_NE: return op::not_equal;
    case clang::BO_And: return op::bit_and;
    case clang::BO_Xor: return op::bit_xor;
    case clang::BO_Or: return op::bit_or;
    default: throw ir::internal_error("not an arithmetic operator");
    }
}

bool is_product(const ir::expr& e) {
    return e->kind == op::negate ? is_product(e->operands[0]) : e->kind == op::multiply;
}

ir::expr fused(const ir::expr& product, bool is_negated, const ir::expr& addend) {
    if (product->kind == op::negate) return fused(product->operands[0], !is_negated, addend);
    const ir::expr& factor = product->operands[0];
    return ir::mul_add(is_negated ? ir::unary(op::negate, factor) : factor, product->operands[1],
                       addend);
}

// The one place that decides on fusing. As in Clang, a sum takes a product of its own expression,
// the left one first, unless a pragma or -ffp-contract forbids it. Any other product has been
// stored by now.
ir::expr fuse_if_allowed(const ir::expr& result, const clang::BinaryOperator& source,
                         const clang::LangOptions& language) {
    const bool subtracts = result->kind == op::subtract;
    if ((!subtracts && result->kind != op::add) || !ir::is_floating(result->of) ||
        result->of->size > 8)
        return result;
    const clang::FPOptions allowed = source.getFPFeaturesInEffect(language);
    if (!allowed.allowFPContractWithinStatement() && !allowed.allowFPContractAcrossStatement())
        return result;
    const ir::expr& left = result->operands[0];
    const ir::expr& right = result->operands[1];
    if (is_product(left))
        return fused(left, false, subtracts ? ir::unary(op::negate, right) : right);
    return is_product(right) ? fused(right, subtracts, left) : result;
}

} // namespace

ir::expr function_lowerer::complex_arithmetic(op kind, const ir::expr& left,
                                              const ir::expr& right) {
    // A real operand has no imaginary part, which is not the same as zero for infinities and -0.
    const bool left_is_real = !ir::is_record(left->of);
    const bool right_is_real = !ir::is_record(right->of);
    const ir::type of = left_is_real ? right->of : left->of;
    const ir::expr nothing = ir::zero(of->fields[0].of);
    const ir::expr a = pin(left_is_real ? left : part(left, 0));
    const ir::expr b = left_is_real ? nothing : pin(part(left, 1));
    const ir::expr c = pin(right_is_real ? right : part(right, 0));
    const ir::expr d = right_is_real ? nothing : pin(part(right, 1));

    if (ir::is_comparison(kind))
        return ir::binary(kind == op::equal ? op::logical_and : op::logical_or,
                          ir::binary(kind, a, c), ir::binary(kind, b, d));
    if (kind == op::add || kind == op::subtract) {
        ir::expr imaginary = ir::binary(kind, b, d);
        if (right_is_real) imaginary = b;
        if (left_is_real) imaginary = kind == op::add ? d : ir::unary(op::negate, d);
        return make_pair(of, ir::binary(kind, a, c), imaginary);
    }
    if (right_is_real) return make_pair(of, ir::binary(kind, a, c), ir::binary(kind, b, c));
    if (left_is_real && kind == op::multiply)
        return make_pair(of, ir::binary(kind, a, c), ir::binary(kind, a, d));
    return call_support(kind == op::multiply ? "complex_multiply" : "complex_divide", {a, b, c, d});
}

ir::expr function_lowerer::wide_arithmetic(op kind, const ir::expr& left, const ir::expr& right,
                                           bool is_signed) {
    const ir::expr sign = ir::boolean(is_signed);
    if (ir::is_comparison(kind))
        return ir::binary(kind, call_support("int128_compare", {left, right, sign}), 0);
    switch (kind) {
    case op::add: return call_support("int128_add", {left, right});
    case op::subtract: return call_support("int128_subtract", {left, right});
    case op::multiply: return call_support("int128_multiply", {left, right});
    case op::divide: return call_support("int128_divide", {left, right, sign});
    case op::remainder: return call_support("int128_remainder", {left, right, sign});
    case op::shift_left: return call_support("int128_shift_left", {left, right});
    case op::shift_right: return call_support("int128_shift_right", {left, right, sign});
    default:
        return make_pair(left->of, ir::binary(kind, part(left, 0), part(right, 0)),
                         ir::binary(kind, part(left, 1), part(right, 1)));
    }
}

ir::expr function_lowerer::arithmetic(op kind, const ir::expr& left, const ir::expr& right,
                                      clang::QualType left_type, clang::QualType right_type) {
    if (ir::is_pointer(right->of) && !ir::is_pointer(left->of))
        return arithmetic(kind, right, left, right_type, left_type);
    if (ir::is_pointer(left->of) && ir::is_pointer(right->of)) {
        const ir::expr other = ir::convert(left->of, right);
        return kind == op::subtract ? ir::pointer_difference(left, other)
                                    : ir::binary(kind, left, other);
    }
    if (ir::is_pointer(left->of)) {
        const bool is_plain = kind == op::add && ir::is_integer(right->of);
        const ir::expr count =
            is_plain ? right : convert(right, right_type, ast_.getPointerDiffType());
        return ir::pointer_add(left, kind == op::add ? count : ir::unary(op::negate, count));
    }
    if (left_type->isAnyComplexType() || right_type->isAnyComplexType())
        return complex_arithmetic(kind, left, right);
    if (left_type->isMemberFunctionPointerType()) {
        const ir::expr same_object =
            ir::binary(op::logical_or, ir::binary(op::equal, part(left, 0), 0),
                       ir::binary(op::equal, part(left, 1), part(right, 1)));
        const ir::expr equal = ir::binary(
            op::logical_and, ir::binary(op::equal, part(left, 0), part(right, 0)), same_object);
        return kind == op::equal ? equal : ir::logical_not(equal);
    }

    const bool shifts = kind == op::shift_left || kind == op::shift_right;
    const ir::expr operand = shifts && (is_wide(left_type) || is_wide(right_type))
                                 ? convert(right, right_type, ast_.IntTy)
                                 : right;
    if (is_wide(left_type))
        return wide_arithmetic(kind, left, operand, left_type->isSignedIntegerOrEnumerationType());
    if (ir::is_aggregate(left->of))
        refuse("arithmetic on '" + left_type.getAsString() + "' is not available on devices",
               "use float, double or a standard integer type");
    return scalar_arithmetic(kind, left, operand);
}

ir::expr function_lowerer::three_way(const clang::BinaryOperator& e, const ir::expr& left,
                                     const ir::expr& right) {
    using category = clang::ComparisonCategoryResult;
    const clang::ComparisonCategoryInfo& info = ast_.CompCategories.getInfoForType(e.getType());
    const ir::expr result = temporary(type_of(&e));
    const auto code = [&](category which) {
        return ir::integer(part(result, 0)->of,
                           info.getValueInfo(which)->getIntValue().getExtValue());
    };
    const auto holds = [&](op kind) {
        return arithmetic(kind, left, right, e.getLHS()->getType(), e.getRHS()->getType());
    };
    ir::expr rest = code(category::Greater);
    if (info.isPartial()) rest = ir::select(holds(op::greater), rest, code(category::Unordered));
    rest = ir::select(holds(op::equal), code(info.makeWeakResult(category::Equal)), rest);
    emit_assign(part(result, 0), ir::select(holds(op::less), code(category::Less), rest));
    return result;
}

ir::expr function_lowerer::binary_value(const clang::BinaryOperator& e) {
    if (e.isCommaOp()) {
        discard(e.getLHS());
        return value(e.getRHS());
    }
    if (e.isPtrMemOp()) return load(operator_place(e));
    if (e.isLogicalOp()) {
        const ir::expr left = condition(e.getLHS());
        const auto right = [&] { return condition(e.getRHS()); };
        if (e.getOpcode() == clang::BO_LAnd)
            return choose(left, right, [] { return ir::boolean(false); });
        return choose(left, [] { return ir::boolean(true); }, right);
    }
    ir::expr left = value(e.getLHS());
    ir::expr right;
    sequence(left, [&] { right = value(e.getRHS()); });
    if (e.getOpcode() == clang::BO_Cmp) return three_way(e, left, right);
    return fuse_if_allowed(arithmetic(operation_of(e.getOpcode()), left, right,
                                      e.getLHS()->getType(), e.getRHS()->getType()),
                           e, ast_.getLangOpts());
}

lvalue function_lowerer::assignment(const clang::BinaryOperator& e) {
    // The right side comes first, since C++17.
    ir::expr right = value(e.getRHS());
    lvalue target;
    sequence(right, [&] {
        target = place(e.getLHS());
        // The store may change what finds the place, as in a[a[0]] = 1, which is also the result.
        if (ir::root_of(target.place)->kind == op::deref || !ir::offset_in_root(target.place))
            target.place = pin_place(target.place);
    });
    if (const auto* compound = dyn_cast<clang::CompoundAssignOperator>(&e)) {
        const clang::QualType stored = e.getLHS()->getType();
        const clang::QualType computed = compound->getComputationLHSType();
        const op kind =
            operation_of(clang::BinaryOperator::getOpForCompoundAssignment(e.getOpcode()));
        right = arithmetic(kind, convert(load(target), stored, computed), right, computed,
                           e.getRHS()->getType());
        right = convert(fuse_if_allowed(right, e, ast_.getLangOpts()),
                        compound->getComputationResultType(), stored);
    }
    store(target, right);
    return target;
}

lvalue function_lowerer::increment(const clang::UnaryOperator& e, ir::expr* old_value) {
    lvalue target = place(e.getSubExpr());
    target.place = pin_place(target.place);
    ir::expr old = load(target);
    if (old_value) old = *old_value = pin(old);

    const clang::QualType stored = e.getSubExpr()->getType();
    const clang::QualType computed =
        ast_.isPromotableIntegerType(stored) ? ast_.getPromotedIntegerType(stored) : stored;
    const clang::QualType unit = stored->isPointerType() ? ast_.IntTy : computed;
    const ir::expr one = convert(ir::integer(ir::int_type(), 1), ast_.IntTy, unit);
    const ir::expr stepped = arithmetic(e.isIncrementOp() ? op::add : op::subtract,
                                        convert(old, stored, computed), one, computed, unit);
    store(target, convert(stepped, computed, stored));
    return target;
}

ir::expr function_lowerer::unary_value(const clang::UnaryOperator& e) {
    const clang::Expr* source = e.getSubExpr();
    if (e.isPostfix()) {
        ir::expr old;
        increment(e, &old);
        return old;
    }
    if (e.getOpcode() == clang::UO_AddrOf) return reference_to(source);
    if (e.getOpcode() == clang::UO_LNot) return ir::logical_not(condition(source));

    ir::expr operand = value(source);
    const bool is_complex = source->getType()->isAnyComplexType();
    switch (e.getOpcode()) {
    case clang::UO_Plus: return operand;
    case clang::UO_Real: return is_complex ? part(operand, 0) : operand;
    case clang::UO_Imag: return is_complex ? part(operand, 1) : ir::zero(operand->of);
    case clang::UO_Minus:
        if (is_wide(e.getType()))
            return wide_arithmetic(op::subtract, ir::zero(operand->of), operand, false);
        if (!is_complex) return negated(operand);
        return make_pair(operand->of, ir::unary(op::negate, part(operand, 0)),
                         ir::unary(op::negate, part(operand, 1)));
    case clang::UO_Not:
        if (is_complex)
            return make_pair(operand->of, part(operand, 0),
                             ir::unary(op::negate, part(operand, 1)));
        if (!is_wide(e.getType())) return ir::unary(op::bit_not, operand);
        return make_pair(operand->of, ir::unary(op::bit_not, part(operand, 0)),
                         ir::unary(op::bit_not, part(operand, 1)));
    default: unsupported(&e);
    }
}

} // namespace cleat::lower
