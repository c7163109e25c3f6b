// Carries out a transfer plan: gives each region a buffer and queues the copies.
#pragma once

#include "launch/launcher.hpp"

namespace cleat::detail {

/// Lives for one call. Unless that call ends with release(), destruction first waits for the queue,
/// so that the device never touches the caller's memory after a throw.
class host_binding {
public:
    explicit host_binding(executor_state& owner) : owner_(owner) {}
    host_binding(const host_binding&) = delete;
    host_binding& operator=(const host_binding&) = delete;
    ~host_binding();

    /// Gives each region a buffer, and queues what the variant needs to find there.
    void upload(const signature& callee, const bound_call& call, const transfer_plan& plan,
                const prepared_variant& variant);
    std::span<const sized_buffer> buffers() const { return buffers_; }
    /// Gives the last command queued, if there was one.
    cl::Event download(const signature& callee, const bound_call& call, const transfer_plan& plan);

    /// Everything queued is known to be over.
    void release() { in_use_ = false; }

private:
    sized_buffer acquire(const region& shared, const device_memory* lasting, bool is_exact);
    cl::Event transfer(direction way, const transfer_plan& plan, const block& part);

    executor_state& owner_;
    /// One for each region.
    std::vector<sized_buffer> buffers_;
    bool in_use_ = false;
};

} // namespace cleat::detail
