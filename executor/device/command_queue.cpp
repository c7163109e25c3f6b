#include "device/command_queue.hpp"

namespace cleat::detail {

command_queue::command_queue(const cl::Context& context, const device_traits& device,
                             cl::CommandQueue adopted)
    : is_guarded_(device.info.type != device_type::cpu && !device.is_remote),
      is_remote_(device.is_remote), profiled_(std::move(adopted)) {
    const auto make = [&](cl_command_queue_properties properties) {
        return create<cl::CommandQueue>("clCreateCommandQueue", context, device.handle, properties);
    };
    if (!profiled_()) {
        profiled_ = make(CL_QUEUE_PROFILING_ENABLE);
        if (is_guarded_) plain_ = make(0);
    }
    current_ = plain_() ? plain_() : profiled_();
}

command_queue::~command_queue() {
    // A thread that was left behind in the driver may still be using a remote device's queue.
    if (is_remote_) profiled_() = nullptr;
}

void command_queue::move_to(cl_command_queue other) {
    cl::Event so_far;
    check(clEnqueueMarkerWithWaitList(current(), 0, nullptr, &so_far()),
          "clEnqueueMarkerWithWaitList");
    flush(); // One queue may wait only for what another has been told to start.
    check(clEnqueueBarrierWithWaitList(other, 1, &so_far(), nullptr),
          "clEnqueueBarrierWithWaitList");
    current_ = other;
}

command_queue::turn command_queue::guarded_turn(profiling wish, bool alone) {
    const std::scoped_lock lock(gate_);
    if (wish == profiling::on && current() != profiled_()) {
        const std::scoped_lock no_turns(turns_);
        move_to(profiled_());
    } else if (wish == profiling::off && plain_() && current() != plain_() && !is_lent_) {
        // This move only saves time, so it does not wait for another thread's blocking copy.
        if (const std::unique_lock no_turns(turns_, std::try_to_lock); no_turns) move_to(plain_());
    }
    if (alone) return {.queue = current(), .alone = std::unique_lock(turns_)};
    return {.queue = current(), .shared = std::shared_lock(turns_)};
}

cl_command_queue command_queue::lend() {
    is_lent_ = true;
    return next(profiling::on);
}

} // namespace cleat::detail
