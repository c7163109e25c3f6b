// Whether a host's C++ type is the one that a module names, and conversions between numbers.
#pragma once

#include "metadata/formula.hpp"

#include <cleat/detail/element_type.hpp>

namespace cleat::detail {

/// A name without its scopes and template arguments: "pair" for "std::pair<int, int>".
std::string_view unqualified(std::string_view name);

/// The scalar that a type is stored as, cleat::half included; null for any other type.
const metadata::scalar_type* scalar_named(std::string_view name);

/// Scalars match by name and arrays by their elements. Others match by size, alignment,
/// unqualified name and the arithmetic types among their template arguments, since compilers spell
/// the rest in different ways.
bool same_type(const metadata::module& owner, const std::string& name, const element_type& given);

/// The bytes of `value` as a `type`, or nothing if it does not fit. Floating-point types round.
std::optional<std::uint64_t> convert_number(const metadata::number& value,
                                            const metadata::scalar_type& type);

} // namespace cleat::detail
