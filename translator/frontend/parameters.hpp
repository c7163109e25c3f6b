// A kernel's parameters and fields. A struct of arrays is taken apart into a parameter for each of
// its fields, and put together again in the item.
#pragma once

#include "frontend/item_builder.hpp"

namespace cleat::frontend {

/// These two describe what they read in `built.kernel`, and give what the item passes for it.
ir::expr read_parameter(item_builder& built, const clang::FunctionDecl& kernel,
                        const clang::ParmVarDecl& parameter);
ir::expr read_kernel_object(item_builder& built, const clang::CXXRecordDecl& owner);

/// Whether it is a view, a span or a vector.
bool is_array(clang::QualType of);

/// Fills `place` from a new parameter, which is such an array or else a plain value. `path` has the
/// declarations whose attributes hold for it.
void read_field(item_builder& built, const std::string& name, clang::QualType of,
                const std::vector<const clang::ValueDecl*>& path, const ir::expr& place);

} // namespace cleat::frontend
