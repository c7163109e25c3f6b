// memcpy and its siblings. Where the types are known they are used, since a loop over bytes keeps
// small objects out of registers.
#include "lower/function_lowerer.hpp"

namespace cleat::lower {
namespace {

using ir::op;

ir::expr as_first_written(const ir::expr& pointer) {
    const bool is_erased = pointer->kind == op::convert && ir::is_void(pointer->of->element) &&
                           ir::is_pointer(pointer->operands[0]->of);
    return is_erased ? pointer->operands[0] : pointer;
}

bool is_multiple(const ir::expr& bytes, std::int64_t size) {
    if (bytes->kind == op::integer) return bytes->number % size == 0;
    return size == 1 || (bytes->kind == op::multiply && (is_multiple(bytes->operands[0], size) ||
                                                         is_multiple(bytes->operands[1], size)));
}

bool is_number_of_size(ir::type of, const ir::expr& bytes) {
    return (ir::is_integer(of) || ir::is_floating(of)) && of->size <= 8 &&
           ir::is_number(bytes, of->size);
}

ir::expr as_bytes(const ir::expr& pointer) {
    return ir::convert(ir::pointer_to(ir::byte_type()), pointer);
}

bool points_to_its_type(const clang::Expr* pointer);

bool is_of_its_type(const clang::Expr* object) {
    object = object->IgnoreParenImpCasts();
    if (const auto* item = dyn_cast<clang::ArraySubscriptExpr>(object))
        return points_to_its_type(item->getBase());
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(object))
        return unary->getOpcode() != clang::UO_Deref || points_to_its_type(unary->getSubExpr());
    return !isa<clang::ExplicitCastExpr>(object);
}

// memcpy is how C++ reads anything as anything, so a pointer from elsewhere may well have been
// cast. The driver would trust its type, both for alignment and for what it can alias.
bool points_to_its_type(const clang::Expr* pointer) {
    pointer = pointer->IgnoreParenImpCasts();
    if (pointer->getType()->isArrayType()) return is_of_its_type(pointer);
    if (const auto* written = dyn_cast<clang::ExplicitCastExpr>(pointer))
        return written->getType()->isVoidPointerType() && points_to_its_type(written->getSubExpr());
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(pointer))
        return unary->getOpcode() == clang::UO_AddrOf && is_of_its_type(unary->getSubExpr());
    if (const auto* sum = dyn_cast<clang::BinaryOperator>(pointer))
        return sum->isAdditiveOp() &&
               points_to_its_type(sum->getLHS()->getType()->isPointerType() ? sum->getLHS()
                                                                            : sum->getRHS());
    if (const auto* call = dyn_cast<clang::CallExpr>(pointer)) {
        const clang::FunctionDecl* callee = call->getDirectCallee();
        return callee && callee->getIdentifier() &&
               llvm::is_contained({"data", "begin", "addressof"}, callee->getName()) &&
               (is_in_namespace(*callee, "std") || is_in_namespace(*callee, "cleat"));
    }
    return isa<clang::CXXThisExpr>(pointer);
}

ir::expr byte_at(const ir::expr& pointer, std::int64_t offset) {
    if (pointer->kind == op::address && pointer->operands[0]->kind != op::element)
        return ir::member(pointer->operands[0], offset, ir::byte_type());
    return ir::deref(ir::pointer_add(as_bytes(pointer), ir::long_value(offset)));
}

} // namespace

void function_lowerer::copy_memory(const ir::expr& to, const ir::expr& from, const ir::expr& bytes,
                                   bool may_overlap) {
    const ir::type target = to->of->element;
    const ir::type source = from->of->element;
    const bool to_number = is_number_of_size(target, bytes);
    const bool from_number = is_number_of_size(source, bytes);
    // Code that uses memcpy to read a word from anywhere often casts the pointer first, so only a
    // pointer that names an object is trusted to be aligned.
    const bool to_aligned = to->kind == op::address && ir::variable_of(to->operands[0]) &&
                            ir::find_path(ir::root_of(to->operands[0])->of,
                                          ir::offset_in_root(to->operands[0]).value_or(0), target);
    // As a conversion, so that the pointer analysis sees an address become a number.
    if (to_number && ir::is_integer(target) && ir::is_pointer(source) && target->size == 8)
        return emit_assign(ir::deref(to), ir::convert(target, ir::deref(from)));
    if (to_number && from_number)
        return emit_assign(ir::deref(to), ir::reinterpret(target, ir::deref(from)));

    const ir::type word = ir::integer_type(ir::is_number(bytes, 8) ? 8 : 4, false);
    if (to_number && to_aligned) {
        ir::expr gathered = ir::zero(word);
        for (std::int64_t k = 0; k < target->size; ++k)
            gathered =
                ir::binary(op::bit_or, gathered,
                           ir::binary(op::shift_left, ir::convert(word, byte_at(from, k)), 8 * k));
        return emit_assign(
            ir::deref(to),
            ir::reinterpret(target, ir::convert(ir::integer_type(target->size, false), gathered)));
    }
    if (from_number) {
        const ir::expr bits = pin(ir::convert(
            word, ir::reinterpret(ir::integer_type(source->size, false), ir::deref(from))));
        const ir::expr start = pin(to);
        for (std::int64_t k = 0; k < source->size; ++k)
            emit_assign(byte_at(start, k),
                        ir::convert(ir::byte_type(), ir::binary(op::shift_right, bits, 8 * k)));
        return;
    }

    const bool is_typed = target == source && target->size > 0 &&
                          is_multiple(bytes, target->size) &&
                          !(ir::is_record(target) && target->fields.empty());
    if (is_typed && ir::is_number(bytes, target->size))
        return emit_assign(ir::deref(to), ir::deref(from));
    const ir::expr first_target = pin(is_typed ? to : as_bytes(to));
    const ir::expr first_source = pin(is_typed ? from : as_bytes(from));
    const ir::expr count = pin(
        ir::convert(ir::long_type(), ir::binary(op::divide, bytes, is_typed ? target->size : 1)));
    const ir::expr backwards =
        pin(may_overlap ? ir::binary(op::greater, first_target, first_source) : ir::boolean(false));
    repeat(count, [&](const ir::expr& k) {
        const ir::expr at = pin(ir::select(
            backwards, ir::binary(op::subtract, ir::binary(op::subtract, count, 1), k), k));
        emit_assign(ir::deref(ir::pointer_add(first_target, at)),
                    ir::deref(ir::pointer_add(first_source, at)));
    });
}

function_lowerer::intrinsic function_lowerer::memory_intrinsic(const clang::CallExpr& e,
                                                               llvm::StringRef name) {
    const bool copies = llvm::is_contained({"memcpy", "memcpy_inline", "memmove"}, name);
    if (name == "char_memchr") name = "memchr";
    if (name == "bcmp") name = "memcmp";
    if (!copies &&
        !llvm::is_contained({"memset", "memcmp", "memchr", "strlen", "strnlen", "strcmp", "strncmp",
                             "strchr", "strrchr", "strcpy", "strncpy", "strcat", "strstr", "wcslen",
                             "wmemchr", "wmemcmp", "wmemcpy", "wmemmove", "wmemset"},
                            name))
        return std::nullopt;

    // The standard library's own copies stand for assignments.
    const bool may_be_cast = (copies || name == "memset") && !is_in_namespace(decl_, "std");
    std::vector<ir::expr> arguments;
    for (const clang::Expr* source : e.arguments()) {
        // Keep the type that the pointer had before it became void*.
        const auto* conversion = dyn_cast<clang::ImplicitCastExpr>(source);
        const bool is_erased = conversion && conversion->getCastKind() == clang::CK_BitCast;
        append_arguments(is_erased ? conversion->getSubExpr() : source, arguments);
        if (may_be_cast && source->getType()->isPointerType() && !points_to_its_type(source))
            arguments.back() = as_bytes(arguments.back());
    }
    const ir::expr first = pin(as_first_written(arguments[0]));
    const ir::type item = first->of->element;
    if (copies) {
        copy_memory(first, as_first_written(arguments[1]), arguments[2], name == "memmove");
    } else if (name == "memset" && ir::is_number(arguments[1], 0) && item->size > 0 &&
               ir::is_number(arguments[2], item->size)) {
        emit_assign(ir::deref(first), ir::zero(item));
    } else {
        ir::function* callee = program_.support(name);
        arguments[0] = ir::convert(callee->parameters[0]->of, first);
        return ir::convert(type_of(&e), call_support(name, std::move(arguments)));
    }
    return e.getType()->isVoidType() ? nullptr : ir::convert(type_of(&e), first);
}

} // namespace cleat::lower
