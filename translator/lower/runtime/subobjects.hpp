// The bases of a class, as dynamic_cast and handlers see them.
#pragma once

#include "lower/program_lowerer.hpp"

namespace cleat::lower {

/// One path from a class to a base, or to itself. A virtual base has several.
struct base_path {
    struct step {
        const clang::CXXRecordDecl* record;
        std::int64_t offset;
        /// Whether the rest of the path is public.
        bool leads_publicly = true;
    };
    /// The whole class is first, and the base last.
    std::vector<step> steps;

    const step& base() const { return steps.back(); }
};

std::vector<base_path> paths_to_bases(const program_lowerer& program,
                                      const clang::CXXRecordDecl& whole, placement within = {});

/// The offset of `base`, if there is just one, and it is public.
std::optional<std::int64_t> public_base_offset(const std::vector<base_path>& paths,
                                               const clang::CXXRecordDecl& base);

inline bool is_same_class(const clang::CXXRecordDecl* a, const clang::CXXRecordDecl* b) {
    return a->getCanonicalDecl() == b->getCanonicalDecl();
}

} // namespace cleat::lower
