// Mixes cleat with existing OpenCL code. The only public header that includes OpenCL's.
#pragma once

#if !defined(CL_TARGET_OPENCL_VERSION) && !defined(CL_HPP_TARGET_OPENCL_VERSION)
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#include <cleat/executor.hpp>

namespace cleat {

namespace detail {
/// All of `memory` where `extents` is empty.
CLEAT_EXPORT device_memory adopt_memory(const executor& owner, cl_mem memory, const shape& extents,
                                        std::size_t element_size);
CLEAT_EXPORT cl_mem memory_handle(const device_memory& memory);
CLEAT_EXPORT std::size_t memory_offset(const device_memory& memory);
} // namespace detail

/// An executor that works in the caller's in-order queue, and retains it.
CLEAT_EXPORT executor adopt(cl_command_queue queue);

/// A buffer over the whole of a cl_mem of the executor's context, which it retains.
template <class T>
buffer<T> adopt(const executor& owner, cl_mem memory) {
    detail::device_memory adopted = detail::adopt_memory(owner, memory, {}, sizeof(T));
    const shape extents = adopted.size() / sizeof(T);
    return {std::move(adopted), extents};
}

/// The same over its start.
template <class T, int Rank = 1>
buffer<T, Rank> adopt(const executor& owner, cl_mem memory,
                      const typename buffer<T, Rank>::extents_type& extents) {
    return {detail::adopt_memory(owner, memory, extents, sizeof(T)), extents};
}

// These handles are lent: retain one to keep it for longer than its owner.
CLEAT_EXPORT cl_command_queue native_queue(const executor& owner);
CLEAT_EXPORT cl_context native_context(const executor& owner);
CLEAT_EXPORT cl_device_id native_device(const executor& owner);

/// Null for an event that launched nothing.
CLEAT_EXPORT cl_event native_event(const event& launched);

/// Null for a buffer that was made empty.
template <class T, int Rank>
cl_mem native_memory(const buffer<T, Rank>& array) {
    return detail::memory_handle(*describe_argument(array).memory);
}

/// The byte of native_memory() at which the elements start: 0 unless the buffer came from sub().
template <class T, int Rank>
std::size_t native_offset(const buffer<T, Rank>& array) {
    return detail::memory_offset(*describe_argument(array).memory);
}

} // namespace cleat
