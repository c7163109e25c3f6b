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
    /// Follows the launch, while the call and its plan are still at hand.
    void expect_results(const signature& callee, const bound_call& call, const transfer_plan& plan);
    /// Copies the results back. If there are any, this waits for all that was queued before them.
    void download() const;
    /// The last command for arrays that are bound in place, or null.
    const cl::Event& synchronized() const { return synchronized_; }

    /// Everything queued is known to be over.
    void release() { in_use_ = false; }

private:
    sized_buffer acquire(const region& shared, const device_memory* lasting, bool is_exact);

    executor_state& owner_;
    /// One for each region.
    std::vector<sized_buffer> buffers_;
    std::vector<std::pair<block, void*>> downloads_;
    cl::Event synchronized_;
    bool in_use_ = false;
};

} // namespace cleat::detail
