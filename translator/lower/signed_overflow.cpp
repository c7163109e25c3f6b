// -fwrapv and -ftrapv. To every pass and driver signed overflow is undefined, so arithmetic that
// may overflow is done unsigned.
#include "lower/function_lowerer.hpp"

namespace cleat::lower {
namespace {

using ir::op;
using behaviour = clang::LangOptions::SignedOverflowBehaviorTy;

bool can_overflow(op kind, ir::type of) {
    return ir::is_integer(of) && of->is_signed &&
           (kind == op::add || kind == op::subtract || kind == op::multiply);
}

// A view's offsets stay inside its array, and the analyses read them best as they are.
bool is_part_of_view(const clang::FunctionDecl& decl) {
    const auto* owner = dyn_cast<clang::CXXRecordDecl>(decl.getParent());
    return owner && is_in_namespace(*owner, "cleat") &&
           (owner->getName() == "view" || owner->getName() == "strided_view");
}

ir::expr overflowed(op kind, const ir::expr& left, const ir::expr& right, const ir::expr& result) {
    if (kind == op::multiply)
        return ir::binary(op::not_equal, ir::builtin(ir::fn::mul_hi, left->of, {left, right}),
                          ir::binary(op::shift_right, result, 8 * left->of->size - 1));
    // A sum overflows if it has the sign of neither term, and a - b = r is the sum r + b = a.
    const ir::expr other_change = ir::binary(op::bit_xor, kind == op::add ? result : left, right);
    return ir::binary(
        op::less, ir::binary(op::bit_and, ir::binary(op::bit_xor, result, left), other_change), 0);
}

} // namespace

ir::expr function_lowerer::scalar_arithmetic(op kind, const ir::expr& left, const ir::expr& right) {
    const behaviour asked = ast_.getLangOpts().getSignedOverflowBehavior();
    if (asked == behaviour::SOB_Undefined || !can_overflow(kind, left->of) ||
        is_part_of_view(decl_))
        return ir::binary(kind, left, right);
    if (asked == behaviour::SOB_Defined) return ir::wrapping(kind, left, right);
    if (in_requirement_) return ir::binary(kind, left, right);

    const ir::expr first = pin(left);
    const ir::expr second = pin(right);
    ir::expr result = pin(ir::wrapping(kind, first, second));
    emit(ir::branch(here(), overflowed(kind, first, second, result),
                    in_block([&] { trap("signed overflow, under -ftrapv"); })));
    return result;
}

ir::expr function_lowerer::negated(const ir::expr& operand) {
    const bool is_plain =
        ast_.getLangOpts().getSignedOverflowBehavior() == behaviour::SOB_Undefined ||
        !can_overflow(op::subtract, operand->of);
    return is_plain ? ir::unary(op::negate, operand)
                    : scalar_arithmetic(op::subtract, ir::zero(operand->of), operand);
}

} // namespace cleat::lower
