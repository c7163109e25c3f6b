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
    cleanups_.push_back({object, of, is_live, is_extended, scope_});
}

void function_lowerer::run_cleanups(std::size_t down_to) {
    for (std::size_t k = cleanups_.size(); k > down_to; --k) {
        const cleanup pending = cleanups_[k - 1];
        ir::block destruction =
            in_block([&] { destroy(pending.object, pending.of, pending.within); });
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
    if (const clang::ArrayType* array = ast_.getAsArrayType(of)) {
        const ir::expr last = ir::long_value(object->of->count - 1);
        return repeat(ir::long_value(object->of->count), [&](const ir::expr& k) {
            destroy(ir::element(object, ir::binary(ir::op::subtract, last, k)),
                    array->getElementType());
        });
    }
    guarded(nullptr, nullptr, [&] {
        const clang::CXXDestructorDecl& destructor = *of->getAsCXXRecordDecl()->getDestructor();
        emit(
            ir::call(here(), nullptr, defined_function(destructor, within), {ir::address(object)}));
    });
}

} // namespace cleat::lower
