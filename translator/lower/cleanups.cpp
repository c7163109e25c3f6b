// Destructors at the ends of scopes and full-expressions, and on every jump out of them.
#include "lower/function_lowerer.hpp"

#include <llvm/Support/SaveAndRestore.h>

namespace cleat::lower {

void function_lowerer::push_cleanup(const ir::expr& object, clang::QualType of, bool is_extended) {
    if (!of.isDestructedType()) return;
    ir::expr is_live;
    if (unconditional_) {
        is_live = temporary(ir::bool_type(), "is_live");
        unconditional_->push_back(ir::assign(here(), is_live, ir::boolean(false)));
        emit_assign(is_live, ir::boolean(true));
    }
    cleanups_.push_back({.object = object,
                         .of = of,
                         .is_live = is_live,
                         .is_extended = is_extended,
                         .scope = scope_,
                         .catchers = catchers_.size()});
}

void function_lowerer::push_action(std::function<void()> instead, bool only_on_throw) {
    cleanups_.push_back({.scope = scope_,
                         .instead = std::move(instead),
                         .only_on_throw = only_on_throw,
                         .catchers = catchers_.size()});
}

void function_lowerer::guard_part(const ir::expr& object, clang::QualType of, placement within) {
    if (can_be_caught() && of.isDestructedType())
        push_action([=, this] { destroy(object, of, within); }, true);
}

void function_lowerer::keep_parts(std::size_t first_cleanup) {
    const auto first = cleanups_.begin() + static_cast<std::ptrdiff_t>(first_cleanup);
    cleanups_.erase(std::remove_if(first, cleanups_.end(), std::mem_fn(&cleanup::only_on_throw)),
                    cleanups_.end());
}

void function_lowerer::build_elements(
    const ir::expr& count, clang::QualType of,
    const std::function<ir::expr(const ir::expr&)>& element,
    llvm::function_ref<void(const ir::expr&, const ir::expr&)> build) {
    repeat(count, [&](const ir::expr& k) {
        const std::size_t outer = cleanups_.size();
        if (can_be_caught() && of.isDestructedType())
            push_action([&] { destroy_elements(k, of, element); }, true);
        build(element(k), k);
        keep_parts(outer);
    });
}

void function_lowerer::destroy_elements(const ir::expr& count, clang::QualType of,
                                        const std::function<ir::expr(const ir::expr&)>& element) {
    const ir::expr last = ir::binary(ir::op::subtract, count, 1);
    repeat(count, [&](const ir::expr& k) {
        const ir::expr at = ir::binary(ir::op::subtract, last, k);
        const std::size_t outer = cleanups_.size();
        if (can_be_caught()) push_action([&] { destroy_elements(at, of, element); }, true);
        destroy(element(at), of);
        keep_parts(outer);
    });
}

void function_lowerer::run_cleanups(std::size_t down_to, bool is_unwinding) {
    if (cleanups_.size() <= down_to) return;
    // A destructor that throws sees only what is round its object.
    const llvm::SaveAndRestore all(cleanups_);
    const llvm::SaveAndRestore all_catchers(catchers_);
    const llvm::SaveAndRestore unwinding(is_unwinding_, is_unwinding_ || is_unwinding);
    while (cleanups_.size() > down_to) {
        const cleanup pending = std::move(cleanups_.back());
        cleanups_.pop_back();
        if (pending.only_on_throw && !is_unwinding) continue;
        catchers_.resize(std::min(catchers_.size(), pending.catchers));
        ir::block destruction = in_block([&] {
            if (pending.instead) return pending.instead();
            destroy(pending.object, pending.of, pending.within);
        });
        if (pending.is_live)
            emit(ir::branch(here(), pending.is_live, std::move(destruction)));
        else
            ir::append(*block_, std::move(destruction));
    }
}

void function_lowerer::in_scope(const clang::Stmt* scope, action lower) {
    const llvm::SaveAndRestore current(scope_, scope);
    const std::size_t outer = cleanups_.size();
    lower();
    if (!ir::never_falls_through(*block_)) run_cleanups(outer);
    cleanups_.resize(outer);
}

void function_lowerer::full_expression(action lower) {
    const std::size_t outer = cleanups_.size();
    lower();
    const auto extended = std::stable_partition(
        cleanups_.begin() + static_cast<std::ptrdiff_t>(outer), cleanups_.end(),
        [](const cleanup& pending) { return pending.is_extended; });
    const auto kept = static_cast<std::size_t>(extended - cleanups_.begin());
    run_cleanups(kept);
    cleanups_.resize(kept);
}

ir::expr function_lowerer::full_value(const clang::Expr* e) {
    ir::expr result;
    const std::size_t outer = cleanups_.size();
    full_expression([&] {
        result = e->isGLValue() ? reference_to(e) : value(e);
        if (result && cleanups_.size() > outer) result = pin(result);
    });
    return result;
}

void function_lowerer::destroy(const ir::expr& object, clang::QualType of, placement within) {
    if (!of.isDestructedType()) return;
    if (const clang::ArrayType* array = ast_.getAsArrayType(of))
        return destroy_elements(ir::long_value(object->of->count), array->getElementType(),
                                [&](const ir::expr& k) { return ir::element(object, k); });
    guarded(nullptr, nullptr, [&] {
        const clang::CXXDestructorDecl& destructor = *of->getAsCXXRecordDecl()->getDestructor();
        invoke(
            ir::call(here(), nullptr, defined_function(destructor, within), {ir::address(object)}));
    });
}

} // namespace cleat::lower
