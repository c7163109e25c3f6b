// Clang's __atomic builtins, which std::atomic_ref and cleat::atomic_add are written with.
#include "lower/function_lowerer.hpp"

namespace cleat::lower {
namespace {

using ir::op;

// Clang and OpenCL name the operations alike.
ir::builtin_id atomic_function(llvm::StringRef operation, std::int64_t bytes) {
    return ir::find_builtin((bytes == 8 ? "atom_" : "atomic_") + operation.str());
}

ir::expr combine(llvm::StringRef operation, const ir::expr& old, const ir::expr& operand) {
    if (operation == "nand") return ir::unary(op::bit_not, ir::binary(op::bit_and, old, operand));
    return ir::atomic_result(atomic_function(operation, old->of->size)->update, old, operand);
}

// The integer that OpenCL's atomic functions see in place of an object.
ir::type word_for(ir::type of) {
    return ir::is_integer(of) ? of : ir::integer_type(of->size, false);
}

} // namespace

// The order is mostly a parameter here, and a constant once the library's functions are inlined.
void function_lowerer::fence_unless(const ir::expr& order, std::initializer_list<int> weak_orders) {
    ir::expr is_needed = ir::boolean(true);
    for (const int weak : weak_orders)
        is_needed = ir::binary(op::logical_and, is_needed, ir::binary(op::not_equal, order, weak));
    emit(ir::branch(here(), is_needed, {ir::effect(here(), nullptr, ir::fn::fence, {})}));
}

ir::expr function_lowerer::atomic_call(llvm::StringRef operation, std::vector<ir::expr> arguments) {
    const ir::type of = arguments[0]->of->element;
    const ir::type word = word_for(of);
    arguments[0] = ir::convert(ir::pointer_to(word), arguments[0]);
    for (ir::expr& operand : llvm::drop_begin(arguments)) operand = ir::reinterpret(word, operand);
    const ir::expr old = ir::place_of(ir::new_temporary(word, "old"));
    emit(ir::effect(here(), old, atomic_function(operation, word->size), std::move(arguments)));
    return ir::reinterpret(of, old);
}

ir::expr function_lowerer::atomic_update(llvm::StringRef operation, const ir::expr& pointer,
                                         const ir::expr& operand) {
    const ir::type of = operand->of;
    if (ir::is_integer(of) && operation != "nand")
        return atomic_call(operation, {pointer, operand});
    if (operation == "add" || operation == "sub") {
        ir::expr old = temporary(of, "old");
        emit(ir::effect(here(), old, of->size == 4 ? ir::fn::add_float : ir::fn::add_double,
                        {pointer, operation == "add" ? operand : ir::unary(op::negate, operand)}));
        return old;
    }

    // Retry until no other work-item got in between. The first guess is read atomically too.
    const ir::type word = word_for(of);
    const ir::expr expected = temporary(word, "expected");
    const ir::expr bits = ir::convert(ir::pointer_to(word), pointer);
    emit_assign(expected, atomic_call("add", {bits, ir::zero(word)}));
    const int label = function_.new_label();
    emit(ir::loop(here(), label, in_block([&] {
                      const ir::expr desired =
                          combine(operation, ir::reinterpret(of, expected), operand);
                      const ir::expr found = atomic_call("cmpxchg", {bits, expected, desired});
                      emit(ir::exit_if(here(), ir::binary(op::equal, found, expected), label));
                      emit_assign(expected, found);
                  })));
    block_->back().is_lock_free = true;
    return ir::reinterpret(of, expected);
}

ir::expr function_lowerer::atomic(const clang::AtomicExpr& e) {
    llvm::StringRef name = e.getOpAsString();
    if (!name.consume_front("__atomic_")) unsupported(&e);
    const ir::expr pointer = pin(value(e.getPtr()));
    const ir::type of = pointer->of->element;
    if (of->size > 8 ||
        !(ir::is_integer(of) || ir::is_bool(of) || (ir::is_floating(of) && of->size >= 4)))
        refuse("atomic operations on '" + e.getValueType().getAsString() +
                   "' are not available on devices",
               "use an integer of up to 64 bits, float or double");

    // The forms without _n pass every value through a pointer.
    const bool is_direct = name.consume_back("_n") || name.contains("fetch");
    const auto operand = [&](const clang::Expr* source) {
        return pin(is_direct ? value(source) : ir::deref(value(source)));
    };
    ir::expr order = pin(value(e.getOrder()));
    if (e.isCmpXChg()) {
        const ir::expr on_failure = value(e.getOrderFail());
        order = pin(ir::select(ir::binary(op::equal, on_failure, __ATOMIC_RELAXED), order,
                               ir::integer(order->of, __ATOMIC_SEQ_CST)));
    }
    fence_unless(order, {__ATOMIC_RELAXED, __ATOMIC_CONSUME, __ATOMIC_ACQUIRE});

    ir::expr result;
    if (name == "load") {
        const ir::type word = word_for(of);
        result = ir::reinterpret(
            of, atomic_call("add", {ir::convert(ir::pointer_to(word), pointer), ir::zero(word)}));
        if (!is_direct) emit_assign(ir::deref(value(e.getVal1())), result);
    } else if (name == "store" || name == "exchange") {
        result = atomic_call("xchg", {pointer, operand(e.getVal1())});
        if (!is_direct && name == "exchange") emit_assign(ir::deref(value(e.getVal2())), result);
    } else if (name == "compare_exchange") {
        const ir::expr expectation = ir::deref(pin(value(e.getVal1())));
        const ir::expr desired = operand(e.getVal2());
        const ir::expr expected = pin(expectation);
        const ir::expr found = atomic_call("cmpxchg", {pointer, expected, desired});
        result = ir::binary(op::equal, ir::reinterpret(word_for(of), found),
                            ir::reinterpret(word_for(of), expected));
        emit(ir::branch(here(), result, {}, {ir::assign(here(), expectation, found)}));
    } else {
        const bool gives_new_value = name.consume_back("_fetch");
        name.consume_front("fetch_");
        const ir::expr change = operand(e.getVal1());
        result = atomic_update(name, pointer, change);
        if (gives_new_value) result = combine(name, result, change);
    }
    fence_unless(order, {__ATOMIC_RELAXED, __ATOMIC_RELEASE});
    return e.getType()->isVoidType() ? nullptr : result;
}

} // namespace cleat::lower
