#include "device/executor_state.hpp"

#include <cleat/interop.hpp>

#include <bit>

namespace cleat {
namespace detail {

device_memory adopt_memory(const executor& owner, cl_mem memory, const shape& extents,
                           std::size_t element_size) {
    if (!memory) throw argument_error("adopt: the cl_mem is null");
    const std::shared_ptr<executor_state>& state = access::state(owner);
    const cl::Buffer buffer(memory, true);
    constexpr const char* operation = "clGetMemObjectInfo";
    if (query<CL_MEM_TYPE>(buffer, operation) != CL_MEM_OBJECT_BUFFER)
        throw argument_error("adopt: the cl_mem is not a buffer");
    if (query<CL_MEM_CONTEXT>(buffer, operation)() != state->context())
        throw argument_error("adopt: the cl_mem belongs to another context than the executor's");

    const std::size_t size = query<CL_MEM_SIZE>(buffer, operation);
    const std::size_t used =
        extents.rank() == 0 ? size - size % element_size : byte_size(extents, element_size);
    if (used > size)
        throw argument_error("adopt: the shape " + to_string(extents) + " needs " +
                             std::to_string(used) + " bytes, but the cl_mem has " +
                             std::to_string(size));
    auto storage = make_driver_state<allocation>(state, buffer, size);
    storage->kernels_may_write = (query<CL_MEM_FLAGS>(buffer, operation) & CL_MEM_READ_ONLY) == 0;
    if (const cl::Memory parent = query<CL_MEM_ASSOCIATED_MEMOBJECT>(buffer, operation); parent()) {
        storage->root = parent();
        storage->origin = query<CL_MEM_OFFSET>(buffer, operation);
    }
    // The driver may work on the caller's memory, or on an aligned copy of it.
    const void* host = query<CL_MEM_HOST_PTR>(cl::Buffer(storage->root, true), operation);
    storage->is_aligned = misalignment_of(std::bit_cast<std::uintptr_t>(host)) == 0 &&
                          misalignment_of(storage->origin) == 0;
    return access::whole(std::move(storage)).part(0, used);
}

cl_mem memory_handle(const device_memory& memory) {
    const allocation* storage = access::storage(memory);
    return storage ? storage->buffer() : nullptr;
}

std::size_t memory_offset(const device_memory& memory) { return access::offset(memory); }

} // namespace detail

executor adopt(cl_command_queue queue) {
    using detail::query;
    if (!queue) throw argument_error("adopt: the queue is null");
    detail::refuse_if_forked();
    const cl::CommandQueue retained(queue, true);
    constexpr const char* operation = "clGetCommandQueueInfo";
    if (query<CL_QUEUE_PROPERTIES>(retained, operation) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        throw argument_error("adopt: the queue is out of order, and cleat relies on order");
    return detail::access::make<executor>(detail::make_driver_state<detail::executor_state>(
        detail::describe_adopted(query<CL_QUEUE_DEVICE>(retained, operation)),
        query<CL_QUEUE_CONTEXT>(retained, operation), retained));
}

cl_command_queue native_queue(const executor& owner) {
    return detail::access::state(owner)->commands.lend();
}
cl_context native_context(const executor& owner) { return detail::access::state(owner)->context(); }
cl_device_id native_device(const executor& owner) {
    return detail::access::state(owner)->device.handle();
}

cl_event native_event(const event& launched) {
    const detail::event_state* state = detail::access::state_or_null(launched);
    return state ? state->launch() : nullptr;
}

} // namespace cleat
