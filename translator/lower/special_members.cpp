// Constructors, destructors, and the other members that the compiler writes.
#include "lower/function_lowerer.hpp"

#include <llvm/Support/SaveAndRestore.h>

namespace cleat::lower {
namespace {

/// `innermost`, in as many levels of arrays as `shape` has.
clang::QualType with_extents_of(ir::type shape, clang::QualType innermost,
                                const clang::ASTContext& ast) {
    if (!ir::is_array(shape)) return innermost;
    return ast.getConstantArrayType(with_extents_of(shape->element, innermost, ast),
                                    llvm::APInt(64, shape->count), nullptr,
                                    clang::ArraySizeModifier::Normal, 0);
}

} // namespace

void function_lowerer::construct(const clang::CXXConstructExpr& e, const ir::expr& into,
                                 placement within) {
    const clang::CXXConstructorDecl& constructor = *e.getConstructor();
    const clang::QualType of = type_declared_by(*constructor.getParent());
    const bool does_nothing = constructor.isTrivial() && constructor.isDefaultConstructor();
    if (e.requiresZeroInitialization()) {
        if (within.complete)
            store_object(into, ir::zero(into->of), of);
        else
            emit_assign(into, ir::zero(into->of));
    }
    if (does_nothing) return;
    if (ir::is_array(into->of))
        return build_elements(
            ir::long_value(into->of->count), with_extents_of(into->of->element, of, ast_),
            [&](const ir::expr& k) { return ir::element(into, k); },
            [&](const ir::expr& element, const ir::expr& /*index*/) {
                construct(e, element, within);
            });

    const bool copies_bytes = constructor.isTrivial() ||
                              (constructor.isDefaulted() && constructor.isCopyOrMoveConstructor() &&
                               constructor.getParent()->isUnion());
    if (copies_bytes) {
        const ir::expr source = place(e.getArg(0)).place;
        return within.complete ? store_object(into, source, of) : emit_assign(into, source);
    }
    std::vector arguments{ir::address(into)};
    append_arguments({e.getArgs(), e.getNumArgs()}, arguments);
    ir::function* callee = defined_function(constructor, within);
    arguments.resize(callee->parameters.size());
    invoke(ir::call(here(), nullptr, callee, std::move(arguments)));
}

std::pair<ir::expr, placement> function_lowerer::own_base(const clang::CXXRecordDecl& base,
                                                          bool is_virtual) {
    const clang::CXXRecordDecl& record = *cast<clang::CXXMethodDecl>(decl_).getParent();
    const std::int64_t offset = program_.base_offset(record, base, is_virtual, within_);
    return {ir::member(ir::deref(self_), offset, program_.types.lower(base)),
            {within_.complete ? within_.complete : &record, within_.offset + offset}};
}

void function_lowerer::set_vtable_pointers(const clang::CXXRecordDecl& record) {
    for (const auto& [offset, table] : program_.vtable_pointers(record, within_))
        emit_assign(ir::member(ir::deref(self_), offset, table->of), table);
}

void function_lowerer::initialize_base(const clang::Expr* e, const ir::expr& base,
                                       placement within) {
    e = unwrap(e);
    if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(e))
        return construct(*construction, base, within);
    const auto* inherited = dyn_cast<clang::CXXInheritedCtorInitExpr>(e);
    if (!inherited) return init(e, base);
    std::vector arguments{ir::address(base)};
    for (const ir::variable& parameter : llvm::drop_begin(function_.parameters))
        arguments.push_back(ir::place_of(parameter));
    invoke(ir::call(here(), nullptr, defined_function(*inherited->getConstructor(), within),
                    std::move(arguments)));
}

void function_lowerer::constructor_prologue(const clang::CXXConstructorDecl& constructor) {
    if (constructor.isDelegatingConstructor()) {
        full_expression([&] {
            initialize_base((*constructor.init_begin())->getInit(), ir::deref(self_), within_);
        });
        return guard_part(ir::deref(self_), type_declared_by(*constructor.getParent()), within_);
    }

    for (const clang::CXXCtorInitializer* initializer : constructor.inits()) {
        // Only the complete object builds the virtual bases.
        if (!initializer->isBaseInitializer() || (initializer->isBaseVirtual() && within_.complete))
            continue;
        const auto base = own_base(*initializer->getBaseClass()->getAsCXXRecordDecl(),
                                   initializer->isBaseVirtual());
        full_expression([&] { initialize_base(initializer->getInit(), base.first, base.second); });
        guard_part(base.first, clang::QualType(initializer->getBaseClass(), 0), base.second);
    }
    set_vtable_pointers(*constructor.getParent());
    for (const clang::CXXCtorInitializer* initializer : constructor.inits()) {
        if (!initializer->isAnyMemberInitializer()) continue;
        ir::expr object = ir::deref(self_);
        if (const clang::IndirectFieldDecl* nested = initializer->getIndirectMember())
            for (const clang::NamedDecl* step : nested->chain().drop_back())
                object = storage_of(object, *cast<clang::FieldDecl>(step));
        full_expression(
            [&] { init_field(initializer->getInit(), object, *initializer->getAnyMember()); });
        // The class does not know which member of a union is alive.
        if (const clang::FieldDecl& field = *initializer->getAnyMember();
            !field.getParent()->isUnion() && !field.isBitField())
            guard_part(storage_of(object, field), field.getType());
    }
}

// Bases and members are cleanups of the whole body, so every return destroys them.
void function_lowerer::destructor_prologue(const clang::CXXRecordDecl& record) {
    set_vtable_pointers(record);
    const auto add_base = [&](const clang::CXXBaseSpecifier& base) {
        const auto [object, within] =
            own_base(*base.getType()->getAsCXXRecordDecl(), base.isVirtual());
        cleanups_.push_back({.object = object,
                             .of = base.getType(),
                             .scope = scope_,
                             .within = within,
                             .catchers = catchers_.size()});
    };
    if (!within_.complete) llvm::for_each(record.vbases(), add_base);
    for (const clang::CXXBaseSpecifier& base : record.bases())
        if (!base.isVirtual()) add_base(base);
    if (record.isUnion()) return;
    for (const clang::FieldDecl* field : record.fields())
        if (!field->isAnonymousStructOrUnion() && !field->isBitField())
            push_cleanup(storage_of(ir::deref(self_), *field), field->getType());
}

// The function that a lambda without captures converts to.
void function_lowerer::forward_to_call_operator(const clang::CXXMethodDecl& invoker) {
    clang::FunctionDecl* target = invoker.getParent()->getLambdaCallOperator();
    if (const clang::TemplateArgumentList* arguments = invoker.getTemplateSpecializationArgs()) {
        void* position = nullptr;
        target = target->getDescribedFunctionTemplate()->findSpecialization(arguments->asArray(),
                                                                            position);
    }
    std::vector<ir::expr> arguments;
    arguments.reserve(function_.parameters.size() + 1);
    for (const ir::variable& parameter : function_.parameters)
        arguments.push_back(ir::place_of(parameter));
    const ir::expr closure = temporary(program_.types.lower(*invoker.getParent()));
    arguments.insert(arguments.begin() + (result_ ? 1 : 0), ir::address(closure));
    const ir::expr result = ir::is_void(function_.result) ? nullptr : temporary(function_.result);
    invoke(ir::call(here(), result, defined_function(*target), std::move(arguments)));
    emit(ir::leave(here(), result));
}

} // namespace cleat::lower
