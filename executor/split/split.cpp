#include "split/split.hpp"

#include "launch/choice.hpp"
#include "split/chunk_runner.hpp"

#include <future>

namespace cleat::detail {
namespace {

/// Host memory that is bound in place takes none of the device's.
bool counts_host_arrays(const device_traits& device) {
    return device.has_forced_limit || !device.transfers.in_place || !device.transfers.coherent;
}

/// Past this, the driver's own needs may leave no room for the whole.
std::size_t comfortable_total(const device_traits& device) {
    const auto total = static_cast<std::size_t>(device.info.global_memory);
    return device.has_forced_limit ? total : total - total / 4;
}

/// Why one device cannot hold the arrays, or nothing.
std::string why_not_whole(const kernel_state& kernel, const transfer_plan& plan, std::size_t room) {
    const executor_state& owner = *kernel.module->owner;
    std::size_t total = 0;
    for (const region& shared : plan.regions) {
        total += shared.size();
        if (const std::string reason = owner.why_too_large(shared.size()); !reason.empty())
            return "'" + kernel.prepared.source().parameters[plan.arrays[shared.first]].name +
                   "' is too large: " + reason;
    }
    if (total <= room || !counts_host_arrays(owner.device)) return {};
    return "its arrays take " + std::to_string(total) + " bytes, and " + owner.device.info.name +
           " has " + std::to_string(owner.device.info.global_memory);
}

memory_limits common_limits(const std::vector<kernel_state*>& kernels) {
    memory_limits limits{SIZE_MAX, SIZE_MAX};
    for (const kernel_state* each : kernels) {
        const device_traits& device = each->module->owner->device;
        const auto sharers = std::ranges::count_if(kernels, [&](const kernel_state* other) {
            return other->module->owner->device.handle() == device.handle();
        });
        limits = {std::min<std::size_t>(limits.total, device.info.global_memory / sharers),
                  std::min<std::size_t>(limits.allocation, device.info.max_allocation)};
    }
    return limits;
}

/// Buffers lie on the first device, and keep a launch there. So does printing, to keep its order.
std::vector<kernel_state*> kernels_for(kernel_state& kernel, const bound_call& call) {
    std::vector<kernel_state*> kernels{&kernel};
    if (kernel.prepared.source().prints) return kernels;
    if (std::ranges::any_of(call.arguments, [](const bound_argument& given) {
            return given.memory && !given.on_host;
        }))
        return kernels;
    for (const auto& sibling : kernel.siblings) kernels.push_back(sibling.get());
    return kernels;
}

/// A chunk's pointers are those of the whole array, though it holds only a slice.
void check_addressable(const kernel_state& kernel, const bound_call& call) {
    const device_traits& device = kernel.module->owner->device;
    if (device.address_bits >= 64) return;
    for (std::size_t at = 0; at < call.arguments.size(); ++at)
        if (const bound_argument& array = call.arguments[at];
            array.needs_region() && array.high - array.low > largest_narrow_array)
            kernel.prepared.callee.refuse(at, "it spans " + std::to_string(array.high - array.low) +
                                                  " bytes, but " + device.info.name +
                                                  " has 32-bit addresses, and so allows " +
                                                  std::to_string(largest_narrow_array));
}

/// Nothing if the launch had better run whole. It may leave only the first of the kernels.
std::optional<split_plan> plan_for(std::vector<kernel_state*>& kernels, const bound_call& call,
                                   const transfer_plan& whole) {
    const kernel_state& kernel = *kernels.front();
    const auto plan = [&](const std::string& motive) {
        const auto allowing = [&](subscripts allowed) {
            return split_plan(kernel.prepared.callee, call, whole, common_limits(kernels),
                              kernels.size(), allowed, motive);
        };
        // Chunks that hold whatever a subscript can reach need no checks, and so keep their speed.
        try {
            return allowing(subscripts::stray);
        } catch (const argument_error&) {
            return allowing(subscripts::in_bounds);
        }
    };
    try {
        if (kernels.size() > 1)
            return plan("across " + std::to_string(kernels.size()) + " devices");
    } catch (const argument_error&) {
        // Devices could only take turns at a scatter.
        if (std::ranges::count(kernel.prepared.source().parameters, metadata::sharing_kind::scatter,
                               &metadata::parameter::sharing) == 0)
            throw;
        kernels.resize(1);
    }

    const device_traits& device = kernel.module->owner->device;
    if (why_not_whole(kernel, whole, comfortable_total(device)).empty()) return std::nullopt;
    const std::string need = why_not_whole(kernel, whole, device.info.global_memory);
    try {
        return plan("into chunks (" + need + ")");
    } catch (const argument_error&) {
        if (need.empty()) return std::nullopt;
        throw;
    }
}

void run_on_all(std::vector<kernel_state*> kernels, const split_plan& plan, const launch& overrides,
                std::span<const argument> arguments) {
    kernels.resize(std::min<std::size_t>(kernels.size(), plan.pieces()));
    chunk_schedule schedule(plan.pieces(), kernels.size(),
                            [&](piece_run run) { return plan.suits_pipeline(run); });
    const executor_state& owner = *kernels.front()->module->owner;
    std::atomic<std::int64_t> pieces_done = 0;
    const auto report_progress = [&](piece_run done) {
        const auto so_far = static_cast<double>(pieces_done += done.count);
        if (owner.progress_listener)
            owner.progress_listener(so_far / static_cast<double>(plan.pieces()));
    };
    std::stop_source failed;
    std::mutex turn;
    const split_job job{plan,
                        schedule,
                        overrides,
                        arguments,
                        report_progress,
                        failed.get_token(),
                        kernels.size() > 1 ? &turn : nullptr};

    const auto work = [&](std::size_t at) -> std::optional<kernel_error> {
        try {
            return run_chunks(*kernels[at], at, job);
        } catch (...) {
            // What fails first is the cause; the other devices then only give up.
            schedule.cancel();
            if (!failed.request_stop()) return std::nullopt;
            throw;
        }
    };
    std::vector<std::future<std::optional<kernel_error>>> outcomes;
    outcomes.reserve(kernels.size());
    for (std::size_t at = 0; at < kernels.size(); ++at)
        outcomes.push_back(
            std::async(at == 0 ? std::launch::deferred : std::launch::async, work, at));
    std::optional<kernel_error> earliest;
    for (auto& outcome : outcomes)
        if (std::optional<kernel_error> failure = outcome.get();
            failure && (!earliest || failure->work_item() < earliest->work_item()))
            earliest = std::move(failure);
    if (earliest) throw kernel_error(*earliest);
}

} // namespace

bool may_need_split(const kernel_state& kernel, const bound_call& call) {
    if (!kernel.siblings.empty()) return true;
    const device_traits& device = kernel.module->owner->device;
    metadata::wide_integer total = 0;
    for (const bound_argument& array : call.arguments)
        if (array.on_host) total += array.high - array.low;
    return total > device.info.max_allocation || total > comfortable_total(device);
}

bool run_split(kernel_state& kernel, const launch& overrides, std::span<const argument> arguments,
               bool is_trial) {
    bound_call call;
    kernel.prepared.callee.bind(overrides, arguments, call);
    if (call.empty) return false;
    const transfer_plan transfers = plan_regions(kernel.prepared.callee, {}, call);
    place_host_arrays(transfers, call);
    std::vector<kernel_state*> kernels = kernels_for(kernel, call);
    for (const kernel_state* each : kernels) check_addressable(*each, call);
    const std::optional<split_plan> plan = plan_for(kernels, call, transfers);
    // No device may start on its chunks if another is going to refuse.
    for (const kernel_state* each : kernels) check_runnable(*each, call);
    if (plan && !is_trial) run_on_all(kernels, *plan, overrides, arguments);
    return plan.has_value();
}

} // namespace cleat::detail
