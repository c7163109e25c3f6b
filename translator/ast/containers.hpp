// std::span and std::vector, whose members the translator reads and fills itself.
#pragma once

#include "ast/type_map.hpp"
#include "ir/stmt.hpp"
#include "metadata/module.hpp"

namespace cleat::lower {

struct container {
    metadata::container_kind kind = metadata::container_kind::none;
    clang::QualType element;
    std::optional<std::int64_t> fixed_extent;
};

/// Nothing unless `of` is a std::span or a std::vector.
std::optional<container> as_container(clang::QualType of);

/// The scalars of `object`, in the order that metadata::container_kind gives. Empty if it has other
/// members, as with an allocator that has state.
std::vector<ir::expr> members_of(const container& form, const ir::expr& object, type_map& types);

/// The bounds check that a container's operator[] starts with; nothing for any other function.
std::optional<ir::stmt> subscript_check(const clang::FunctionDecl& decl, const ir::function& code,
                                        type_map& types);

} // namespace cleat::lower
