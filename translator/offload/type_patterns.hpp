// Types as the arguments of partial specialisations, so that the user's own compiler decides which
// of its types is which of Clang's. What has no name there is a template parameter.
#pragma once

#include "offload/sites.hpp"

namespace cleat::offload {

/// To be written in the namespace cleat::detail::sites.
struct type_pattern {
    /// "template <...> requires ...". The first parameter is File.
    std::string head;
    std::string type;
    /// Otherwise other types fit it too.
    bool is_exact = true;
};

class pattern_writer {
public:
    pattern_writer(const clang::ASTContext& ast, site_table& sites) : ast_(ast), sites_(sites) {}

    type_pattern pattern_for(clang::QualType of);

    /// What must come before the patterns that have been made.
    const std::string& declarations() const { return declarations_; }

private:
    struct speller;

    const clang::ASTContext& ast_;
    site_table& sites_;
    /// The number in is_site of each local class, and whether that is exact.
    std::map<const clang::CXXRecordDecl*, std::pair<std::size_t, bool>> local_classes_;
    std::string declarations_;
};

} // namespace cleat::offload
