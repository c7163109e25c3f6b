// One device's share of a split launch.
#pragma once

#include "launch/kernel_state.hpp"
#include "split/schedule.hpp"

namespace cleat::detail {

/// What the devices of one split launch have in common.
struct split_job {
    const split_plan& plan;
    chunk_schedule& schedule;
    const launch& overrides;
    std::span<const argument> arguments;
    /// Called from the devices' threads.
    std::function<void(piece_run)> on_done;
    /// Requested when a device has failed, so that the work of the others is no longer wanted.
    std::stop_token stop;
    /// Held by the device that is updating the shared regions. Null where there is only one.
    std::mutex* turn = nullptr;
};

/// Takes chunks until there are none, and gives the first failure of a work-item among them. If
/// anything else fails it throws, once the device has let go of host
/// memory. A device_error then names the device.
std::optional<kernel_error> run_chunks(kernel_state& kernel, std::size_t place_in_schedule,
                                       const split_job& job);

} // namespace cleat::detail
