#include "device/executor_state.hpp"
#include "os/files.hpp"

#include <cleat/shared_array.hpp>

namespace cleat::detail {

shared_object map_shared_object(const std::string& name, bool writable) {
    auto [data, size] = os::map_shared_memory(name, writable);
    return {std::move(data), size};
}

shape shape_in(const shared_object& object, const std::string& name, const shape& extents,
               std::size_t element_size) {
    const std::string subject =
        "shared memory '" + name + "' has " + std::to_string(object.size) + " bytes";
    if (extents.rank() == 0) {
        if (object.size % element_size == 0) return object.size / element_size;
        throw argument_error(subject + ", which is not a whole number of " +
                             std::to_string(element_size) + "-byte elements");
    }
    const std::size_t needed = byte_size(extents, element_size);
    if (needed <= object.size) return extents;
    throw argument_error(subject + ", but the shape " + to_string(extents) + " needs " +
                         std::to_string(needed));
}

device_memory bind_in_place(const executor& owner, const shared_object& object, bool writable) {
    const std::shared_ptr<executor_state>& state = access::state(owner);
    const transfer_policy& policy = state->device.transfers;
    // Any other driver may keep a copy, and would miss what another process writes between calls.
    if (!policy.in_place || !policy.coherent || object.size == 0 ||
        !state->why_too_large(object.size).empty())
        return {};
    const cl_mem_flags flags =
        CL_MEM_USE_HOST_PTR | (writable ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY);
    auto storage = make_driver_state<allocation>(
        state, state->queue->create_buffer(flags, object.size, object.data.get()), object.size);
    storage->backing = object.data;
    return access::whole(std::move(storage));
}

} // namespace cleat::detail
