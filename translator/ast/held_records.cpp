#include "ast/held_records.hpp"

namespace cleat::lower {
namespace {

bool search(clang::QualType of, record_test test, llvm::SmallPtrSetImpl<const clang::Decl*>& seen) {
    const auto* record = of.getNonReferenceType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (!record || !seen.insert(record).second) return false;
    if (const std::optional<bool> answer = test(*record)) return *answer;
    record = record->getDefinition();
    if (!record) return false;
    return llvm::any_of(record->bases(),
                        [&](const auto& base) { return search(base.getType(), test, seen); }) ||
           llvm::any_of(record->fields(),
                        [&](const auto* field) { return search(field->getType(), test, seen); });
}

} // namespace

bool holds_record(clang::QualType of, record_test test) {
    llvm::SmallPtrSet<const clang::Decl*, 8> seen;
    return search(of, test, seen);
}

} // namespace cleat::lower
