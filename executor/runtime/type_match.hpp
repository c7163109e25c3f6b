// A module's types in the form of the host's, and conversions between numbers.
#pragma once

#include "metadata/formula.hpp"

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

} // namespace cleat::detail
