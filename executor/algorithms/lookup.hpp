// Finds the instance of a kernel template that is made for a call's types.
#pragma once

#include "metadata/module.hpp"

#include <cleat/detail/argument.hpp>

#include <span>

namespace cleat::detail {

/// Among the kernels `cleat::FAMILY_kernels<...>::MEMBER`, those whose parameters are of the types
/// that the arguments have. There is more than one only where types cannot be told apart by name.
/// `instance` is that of the request.
std::vector<const metadata::kernel*> find_instances(const metadata::module& description,
                                                    std::string_view family,
                                                    std::string_view member,
                                                    std::string_view instance,
                                                    std::span<const argument> arguments);

} // namespace cleat::detail
