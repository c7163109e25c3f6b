#include "lower/runtime/subobjects.hpp"

namespace cleat::lower {

std::vector<base_path> paths_to_bases(const program_lowerer& program,
                                      const clang::CXXRecordDecl& whole, placement within) {
    std::vector<base_path> paths{{{{&whole, 0}}}};
    for (std::size_t k = 0; k < paths.size(); ++k) {
        const base_path::step from = paths[k].base();
        for (const clang::CXXBaseSpecifier& base : from.record->bases()) {
            const clang::CXXRecordDecl* decl = base.getType()->getAsCXXRecordDecl();
            base_path longer = paths[k];
            for (base_path::step& each : longer.steps)
                each.leads_publicly &= base.getAccessSpecifier() == clang::AS_public;
            longer.steps.push_back(
                {decl, base.isVirtual()
                           ? program.base_offset(whole, *decl, true, within)
                           : from.offset + program.base_offset(*from.record, *decl, false)});
            paths.push_back(std::move(longer));
        }
    }
    return paths;
}

std::optional<std::int64_t> public_base_offset(const std::vector<base_path>& paths,
                                               const clang::CXXRecordDecl& base) {
    std::optional<std::int64_t> offset;
    bool is_public = false;
    for (const base_path& path : paths) {
        if (!is_same_class(path.base().record, &base)) continue;
        if (offset && *offset != path.base().offset) return std::nullopt;
        offset = path.base().offset;
        is_public = is_public || path.steps[0].leads_publicly;
    }
    return is_public ? offset : std::nullopt;
}

} // namespace cleat::lower
