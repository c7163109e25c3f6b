// What the algorithms keep for each executor: the form in use, the ready modules and scratch
// memory. And how a call finds its kernels.
#pragma once

#include "metadata/module.hpp"

#include <cleat/algorithms.hpp>
#include <cleat/detail/argument.hpp>

#include <span>

namespace cleat::detail {

/// The memory is not empty.
executor owner_of(const device_memory& memory);

bool overlap(const device_memory& a, const device_memory& b);
bool same_place(const device_memory& a, const device_memory& b);
/// The largest power of two up to 8 that divides the memory's start.
std::size_t alignment_of(const device_memory& memory);

/// From the executor's pool, holding anything. It may be given back while launches are queued on
/// it, since whatever takes it next is queued behind them.
device_memory borrow(const executor& owner, std::size_t size);

algorithm_form form_of(const executor& owner);

/// The module of kernels/library/NAME.cpp, loaded on first use. It lives as long as the executor.
const program& ready_module(const executor& owner, std::string_view name);

/// Among the kernels `cleat::FAMILY_kernels<...>::MEMBER`, those whose parameters are of the types
/// that the arguments have. There is more than one only where types cannot be told apart by name.
/// `instance` is that of the request.
std::vector<const metadata::kernel*> find_instances(const metadata::module& description,
                                                    std::string_view family,
                                                    std::string_view member,
                                                    std::string_view instance,
                                                    std::span<const argument> arguments);

} // namespace cleat::detail
