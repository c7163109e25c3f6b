// What tells apart the types that one lambda or one local class of the source becomes: the
// arguments of the templates round it, and what a macro declares before each use of its argument.
#pragma once

#include "ast/clang.hpp"

namespace cleat::offload {

/// The namespace of <cleat/detail/closure.hpp>.
inline const std::string in_sites = "::cleat::detail::sites::";

struct context_item {
    /// A type, as it can be written just before the lambda, or inside the class.
    std::string written;
    /// What is in that type here.
    std::vector<clang::TemplateArgument> arguments;
    bool is_pack = false;
};

struct context {
    std::vector<context_item> items;
    /// Otherwise there is more that cannot be written.
    bool is_complete = true;
};

/// `has_twins`: a macro uses the same text in other places too.
context context_of(const clang::CXXRecordDecl& record, bool has_twins);

/// All the variables of a pack, in order. Empty for a variable that is in none.
std::vector<const clang::ValueDecl*> pack_of(const clang::ValueDecl& variable);

} // namespace cleat::offload
