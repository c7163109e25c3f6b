// The types that cross between host and device, as the metadata describes them.
#pragma once

#include "ast/type_map.hpp"
#include "metadata/module.hpp"

namespace cleat::frontend {

/// Names as a user would write them, with no file paths for unnamed types.
clang::PrintingPolicy naming_policy(const clang::ASTContext& ast);

class shared_types {
public:
    shared_types(const clang::ASTContext& ast, std::map<std::string, metadata::type>& described)
        : ast_(ast), described_(described) {}

    /// The type's name in the metadata. Throws lower::refusal if it cannot cross.
    std::string describe(clang::QualType of);

private:
    metadata::type structure_of(clang::QualType of);
    void add_fields(const clang::CXXRecordDecl& record, std::int64_t offset, metadata::type& to);

    const clang::ASTContext& ast_;
    std::map<std::string, metadata::type>& described_;
    std::unordered_map<const clang::Type*, std::string> names_;
};

} // namespace cleat::frontend
