#include "launch/host_binding.hpp"

#include <bit>

namespace cleat::detail {
namespace {

/// Mapping is what makes a driver bring the host's memory up to date.
cl::Event synchronize(command_queue& commands, const sized_buffer& memory) {
    void* mapped = checked("clEnqueueMapBuffer", [&](cl_int* status) {
        return clEnqueueMapBuffer(commands.next(), memory.buffer(), CL_FALSE, CL_MAP_READ, 0,
                                  memory.size, 0, nullptr, nullptr, status);
    });
    cl::Event done;
    check(clEnqueueUnmapMemObject(commands.next(), memory.buffer(), mapped, 0, nullptr, &done()),
          "clEnqueueUnmapMemObject");
    return done;
}

void* address_of(const transfer_plan& plan, const block& part) {
    return std::bit_cast<void*>(plan.regions[part.region].start + part.offset);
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

void host_binding::upload(const signature& callee, const bound_call& call,
                          const transfer_plan& plan, const prepared_variant& variant) {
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
        owner_.queue->copy(direction::upload, buffers_[part.region].buffer, part,
                           address_of(plan, part), copy_mode::queued);
}

void host_binding::expect_results(const signature& callee, const bound_call& call,
                                  const transfer_plan& plan) {
    for (const block& part : plan_downloads(callee, call, plan))
        downloads_.emplace_back(part, address_of(plan, part));
    for (std::size_t at = 0; at < buffers_.size(); ++at)
        if (plan.regions[at].in_place && plan.regions[at].written &&
            !owner_.device.transfers.coherent)
            synchronized_ = synchronize(owner_.commands, buffers_[at]);
}

void host_binding::download() const {
    // NVIDIA's driver ends a blocking read sooner than it ends a wait for an event.
    for (const auto& [part, host] : downloads_)
        owner_.queue->copy(direction::download, buffers_[part.region].buffer, part, host,
                           &part == &downloads_.back().first ? copy_mode::blocking
                                                             : copy_mode::queued);
}

} // namespace cleat::detail
