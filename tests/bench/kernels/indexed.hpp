// Gives a workload the same C++ as its host form, built by the compiler of the including file.
#pragma once

#include "run_parallel.hpp"
#include "workload.hpp"

#include <cleat/kernel.hpp>

namespace bench {

template <class Parameter>
Parameter bind(void* bytes, const cleat::shape& extents) {
    if constexpr (requires { typename Parameter::element_type; })
        return [&]<int... Axis>(cleat::detail::sequence<Axis...>) {
            return Parameter(static_cast<typename Parameter::element_type*>(bytes),
                             extents[Axis]...);
        }(cleat::detail::sequence_to<Parameter::rank>{});
    else
        return *static_cast<Parameter*>(bytes);
}

template <auto Kernel, int Rank, class... Parameters>
host_function compile(void (*)(cleat::index<Rank>, Parameters...), const workload& work) {
    std::vector<cleat::shape> extents;
    extents.reserve(work.operands.size());
    for (const operand& each : work.operands) extents.push_back(each.extents);
    return [extents, range = work.range](std::span<void* const> given) {
        [&]<std::size_t... I>(std::index_sequence<I...>) {
            run_parallel<Kernel, Rank>(range, bind<Parameters>(given[I], extents[I])...);
        }(std::index_sequence_for<Parameters...>());
    };
}

template <auto Kernel>
workload indexed(workload work) {
    work.on_host = compile<Kernel>(Kernel, work);
    work.is_parallel = true;
    return work;
}

} // namespace bench
