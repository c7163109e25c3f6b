#include "api/interruption.hpp"

#include "device/executor_state.hpp"

#include <chrono>
#include <condition_variable>

namespace cleat::detail {
namespace {

using clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// Falling asleep and waking take about this long, so a shorter command is not slept for.
constexpr clock::duration spinning_time = 50us;
constexpr clock::duration asking_interval = 20ms;

/// Rung by the driver as any awaited command ends.
struct bell {
    std::mutex mutex;
    std::condition_variable sound;
    std::uint64_t rings = 0;
};

/// Never destroyed, since a command that was given up may end at any time.
bell& the_bell() {
    static auto& only = *new bell;
    return only;
}

void ring(cl_event /*command*/, cl_int /*status*/, void* /*data*/) {
    bell& shared = the_bell();
    {
        const std::scoped_lock lock(shared.mutex);
        ++shared.rings;
    }
    shared.sound.notify_all();
}

std::uint64_t rings_so_far() {
    const std::scoped_lock lock(the_bell().mutex);
    return the_bell().rings;
}

bool is_over(const cl::Event& command) {
    return query<CL_EVENT_COMMAND_EXECUTION_STATUS>(command, "clGetEventInfo") <= CL_COMPLETE;
}

} // namespace

void interruptible::wait_for(executor_state& owner, const cl::Event& command) {
    // Only the ordinary wait notices that a server is lost.
    if (!current_ || !command() || owner.device.is_remote) return;
    owner.commands.flush();
    const clock::time_point start = clock::now();
    for (; clock::now() - start < spinning_time; std::this_thread::yield())
        if (is_over(command)) return;

    check(clSetEventCallback(command(), CL_COMPLETE, ring, nullptr), "clSetEventCallback");
    const bool is_cpu = owner.device.info.type == device_type::cpu;
    clock::time_point next_question = start + asking_interval;
    for (std::uint64_t heard = rings_so_far(); !is_over(command); heard = rings_so_far()) {
        if (clock::now() >= next_question) {
            if (current_())
                throw interrupted(access::make<event>(
                    make_driver_state<event_state>(event_state{.launch = command})));
            next_question = clock::now() + asking_interval;
        }
        // OpenCL does not say how soon a callback comes, so a GPU is also asked from time to time.
        const clock::duration nap =
            is_cpu ? asking_interval : std::min((clock::now() - start) / 16, asking_interval);
        bell& shared = the_bell();
        std::unique_lock lock(shared.mutex);
        shared.sound.wait_for(lock, nap, [&] { return shared.rings != heard; });
    }
}

void wait_for_queued(const executor& owner) {
    executor_state& state = *access::state(owner);
    try {
        const profile::activity waiting = state.usage.waiting("finish");
        cl::Event marker;
        check(clEnqueueMarkerWithWaitList(state.commands.next(), 0, nullptr, &marker()),
              "clEnqueueMarkerWithWaitList");
        interruptible::wait_for(state, marker);
        state.queue->wait_for(marker);
        state.after_wait(state.failures.take());
    } catch (const device_error& failure) {
        throw named_failure(state.device, failure);
    }
}

} // namespace cleat::detail
