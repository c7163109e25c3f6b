// Statics whose initialisers each work-item runs for itself. That is right only if nothing can
// change them, or what they own.
#include "ast/declarations.hpp"
#include "lower/program_lowerer.hpp"

namespace cleat::lower {
namespace {

/// Its elements are as const as itself.
bool is_standard_container(const clang::CXXRecordDecl& record) {
    llvm::StringRef name = record.isInStdNamespace() ? record.getName() : "";
    name.consume_front("unordered_");
    name.consume_front("multi");
    return llvm::is_contained(
        {"vector", "deque", "list", "forward_list", "basic_string", "valarray", "map", "set"},
        name);
}

/// Finds whether an object can lead to memory that its holder may write.
struct writable_finder {
    bool is_const;
    llvm::DenseSet<const clang::CXXRecordDecl*> seen;

    bool visit(clang::QualType of) {
        if (const clang::QualType pointee = of->getPointeeType(); !pointee.isNull())
            return !pointee->isFunctionType() && (!pointee.isConstQualified() || visit(pointee));
        if (of->isArrayType()) return visit(of->getAsArrayTypeUnsafe()->getElementType());
        const clang::CXXRecordDecl* record = of->getAsCXXRecordDecl();
        if (!record || !record->hasDefinition() || !seen.insert(record).second) return false;
        const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(record);
        if (instance && is_const && is_standard_container(*record))
            return llvm::any_of(instance->getTemplateArgs().asArray(), [&](const auto& argument) {
                return argument.getKind() == clang::TemplateArgument::Type &&
                       visit(argument.getAsType());
            });
        return llvm::any_of(record->bases(),
                            [&](const auto& base) { return visit(base.getType()); }) ||
               llvm::any_of(record->fields(), [&](const clang::FieldDecl* field) {
                   return field->isMutable() || visit(field->getType());
               });
    }
};

bool is_constant(clang::QualType of) { return of->isReferenceType() || is_read_only(of); }

bool leads_to_writable(clang::QualType of) { return writable_finder{is_constant(of)}.visit(of); }

bool may_allocate(ir::function& root, bool has_heap) {
    return llvm::any_of(ir::callees_first(root), [&](const ir::function* code) {
        return ir::any_statement(code->body, [&](const ir::stmt& s) {
            return ir::any_node(s, ir::is_heap_operation) ||
                   (has_heap && s.kind == ir::action::call && !s.callee);
        });
    });
}

} // namespace

bool program_lowerer::is_written(const clang::VarDecl& decl) {
    if (is_constant(decl.getType())) return false;
    if (decl.isExternallyVisible() && !decl.isStaticLocal()) return true;
    if (!written_globals_) written_globals_ = find_written_globals(ast);
    return written_globals_->contains(decl.getCanonicalDecl());
}

const clang::Expr* program_lowerer::initializer_to_repeat(const clang::ValueDecl& decl) {
    const clang::Expr* initializer = repeatable_initializer(decl);
    if (!initializer || is_constant(decl.getType())) return initializer;
    const bool may_change = has_attribute(decl, "local") || leads_to_writable(decl.getType()) ||
                            is_written(cast<clang::VarDecl>(decl));
    return may_change ? nullptr : initializer;
}

void program_lowerer::refuse_if_writable(const clang::ValueDecl& decl, const ir::location& where,
                                         ir::block& initializing) {
    if (!leads_to_writable(decl.getType())) return;
    const ir::problem why{where,
                          "the global or static variable '" + decl.getQualifiedNameAsString() +
                              "' may own memory that can be written, and work-items share none",
                          "keep the values in a const container, or pass them as an array"};
    ir::function* check =
        summary("check_static", {&decl, where.get()}, ir::bool_type(), ir::void_type(),
                [this, why, initializing](const ir::expr& /*unused*/) {
                    ir::function whole{.body = initializing};
                    const bool has_heap =
                        globals_.contains(cast<clang::VarDecl>(&support_declaration("heap")));
                    return may_allocate(whole, has_heap) ? ir::block{ir::refuse(why)} : ir::block();
                });
    initializing.push_back(ir::call(nullptr, nullptr, check, {ir::boolean(false)}));
}

} // namespace cleat::lower
