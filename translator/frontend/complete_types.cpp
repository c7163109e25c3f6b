#include "frontend/complete_types.hpp"

#include "ast/declarations.hpp"

#include <clang/Sema/Sema.h>

namespace cleat::frontend {
namespace {

struct type_completer {
    clang::Sema& sema;
    clang::SourceLocation where;
    llvm::DenseSet<const clang::Type*> seen;

    void complete(clang::QualType written) {
        const clang::Type* of = written.getCanonicalType()->getBaseElementTypeUnsafe();
        if (!seen.insert(of).second) return;
        if (of->isPointerType() || of->isReferenceType()) return complete(of->getPointeeType());
        if (!of->isRecordType() || !sema.isCompleteType(where, clang::QualType(of, 0))) return;
        const clang::CXXRecordDecl& record = *of->getAsCXXRecordDecl();
        for (const clang::CXXBaseSpecifier& base : record.bases()) complete(base.getType());
        for (const clang::FieldDecl* field : record.fields()) complete(field->getType());
    }
};

} // namespace

void complete_parameter_types(clang::Sema& sema) {
    std::vector<const clang::FunctionDecl*> kernels;
    lower::visit_declarations(*sema.Context.getTranslationUnitDecl(), [&](const clang::Decl& decl) {
        const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&decl);
        if (function && !function->isTemplated() && lower::has_attribute(decl, "kernel"))
            kernels.push_back(function);
        const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(&decl);
        return !space || !space->isStdNamespace();
    });
    for (const clang::FunctionDecl* kernel : kernels) {
        type_completer types{sema, kernel->getLocation()};
        for (const clang::ParmVarDecl* each : kernel->parameters()) types.complete(each->getType());
        if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(kernel);
            method && method->isInstance())
            types.complete(method->getThisType());
    }
}

} // namespace cleat::frontend
