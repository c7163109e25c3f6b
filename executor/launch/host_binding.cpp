#include "launch/host_binding.hpp"

#include <bit>

namespace cleat::detail {
namespace {

/// Mapping is what makes a driver bring the host's memory up to date.
cl::Event synchronize(const cl::CommandQueue& commands, const sized_buffer& memory) {
    cl_int status = CL_SUCCESS;
    void* mapped = commands.enqueueMapBuffer(memory.buffer, CL_FALSE, CL_MAP_READ, 0, memory.size,
                                             nullptr, nullptr, &status);
    check(status, "clEnqueueMapBuffer");
    cl::Event done;
    check(commands.enqueueUnmapMemObject(memory.buffer, mapped, nullptr, &done),
          "clEnqueueUnmapMemObject");
    return done;
}

} // namespace

host_binding::~host_binding() {
    if (in_use_) {
        owner_.queue->finish_quietly();
        owner_.pool.clear(); // The failure may have been for want of memory.
        return;
    }
    for (sized_buffer& each : buffers_)
        if (each.is_from_pool) owner_.pool.give_back(std::move(each));
}

sized_buffer host_binding::acquire(const region& shared, const device_memory* lasting,
                                   bool is_exact) {
    const std::size_t size = shared.size();
    if (!shared.in_place) return owner_.pool.take(*owner_.queue, size, is_exact ? size : 2 * size);
    const allocation* kept = lasting ? access::storage(*lasting) : nullptr;
    void* start = std::bit_cast<void*>(shared.start);
    if (kept && kept->owner.get() == &owner_ && kept->backing.get() == start &&
        (is_exact ? kept->size == size : kept->size >= size))
        return {kept->buffer, kept->size};
    return {owner_.queue->create_buffer(CL_MEM_USE_HOST_PTR | access_flags(shared), size, start),
            size};
}

cl::Event host_binding::transfer(direction way, const transfer_plan& plan, const block& part) {
    return owner_.queue->copy(way, buffers_[part.region].buffer, part,
                              std::bit_cast<void*>(plan.regions[part.region].start + part.offset));
}

void host_binding::upload(const signature& callee, const bound_call& call,
                          const transfer_plan& plan, const prepared_variant& variant) {
    if (plan.regions.empty()) return;
    buffers_.reserve(plan.regions.size());
    for (const region& shared : plan.regions) {
        const std::size_t parameter = plan.arrays[shared.first];
        if (const std::string reason = owner_.why_too_large(shared.size()); !reason.empty())
            callee.refuse(parameter, reason);
        // A larger buffer might not fit in constant memory, where the plan found room for this one.
        const bool is_exact =
            variant.source->uses_constant_memory &&
            std::cmp_less_equal(shared.size(), owner_.device.info.constant_memory);
        buffers_.push_back(acquire(shared, call.arguments[parameter].memory, is_exact));
    }
    in_use_ = true;
    for (const block& part : plan_uploads(callee, call, plan, variant.may_fail))
        transfer(direction::upload, plan, part);
}

cl::Event host_binding::download(const signature& callee, const bound_call& call,
                                 const transfer_plan& plan) {
    cl::Event last;
    for (const block& part : plan_downloads(callee, call, plan))
        last = transfer(direction::download, plan, part);
    for (std::size_t at = 0; at < buffers_.size(); ++at)
        if (plan.regions[at].in_place && plan.regions[at].written &&
            !owner_.device.transfers.coherent)
            last = synchronize(owner_.commands, buffers_[at]);
    return last;
}

} // namespace cleat::detail
