// Compares the fields of a caller's struct with those that a module describes.
#pragma once

#include "metadata/module.hpp"

#include <cleat/detail/element_type.hpp>

namespace cleat::detail {

/// Whether there are fields to compare: `type` is an aggregate struct, or an array of them.
bool shows_fields(const element_type& type);

/// The first difference in type, number or place that can be seen, as a sentence; empty if there is
/// none. The two types are the same by same_type().
std::string field_difference(const metadata::module& owner, const std::string& wanted,
                             const element_type& given);

/// The same for the object of a class kernel.
std::string field_difference(const metadata::module& owner, const metadata::kernel& wanted,
                             const element_type& given);

} // namespace cleat::detail
