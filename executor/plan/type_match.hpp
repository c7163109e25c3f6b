// Compares a caller's types with those that a module describes, and converts numbers.
#pragma once

#include "metadata/formula.hpp"
#include "plan/declared.hpp"

#include <cleat/detail/element_type.hpp>

#include <forward_list>

namespace cleat::detail {

/// The scalar that a type is stored as, cleat::half included; null for any other type.
const metadata::scalar_type* scalar_named(std::string_view name);

/// Adds the type to `storage`, with any that it points to. Its names point into the module.
const element_type& describe_type(const metadata::module& owner, const std::string& name,
                                  std::forward_list<element_type>& storage);

/// The bytes of `value` as a `type`, or nothing if it does not fit. Floating-point types round.
std::optional<std::uint64_t> convert_number(const metadata::number& value,
                                            const metadata::scalar_type& type);

/// Whether there are fields to compare: `type` is an aggregate struct, or an array of them.
bool shows_fields(const element_type& type);

/// The first difference in type, number or place that can be seen, as a sentence; empty if there is
/// none. The two types are the same by same_type().
std::string field_difference(const metadata::module& owner, const std::string& wanted,
                             const element_type& given);

/// The same for a struct of arrays, or the object of a class kernel.
std::string field_difference(const metadata::module& owner, const metadata::kernel& kernel,
                             const declared_part& wanted, const element_type& given);

} // namespace cleat::detail
