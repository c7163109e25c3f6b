#include "device/executor_state.hpp"

#include "module/cache.hpp"

namespace cleat::detail {
namespace {

/// exit() destroys a driver's compiler under the threads that still use it, unless queues are
/// finished first.
struct live_queues {
    std::mutex mutex;
    std::vector<const device_queue*> all;
    std::atomic<bool> is_exiting = false;
};

/// Never destroyed, since static executors may outlive it.
live_queues& live() {
    static auto* const only = new live_queues;
    return *only;
}

void finish_queues() {
    if (is_forked_from_driver()) return;
    live().is_exiting = true;
    const std::scoped_lock lock(live().mutex);
    for (const device_queue* queue : live().all) {
        queue->finish_quietly();
        queue->usage.collect();
    }
}

void finish_at_exit(const device_queue& queue) {
    const std::scoped_lock lock(live().mutex);
    live().all.push_back(&queue);
    static std::once_flag once;
    std::call_once(once, os::at_exit, finish_queues);
    os::before_static_destructors(finish_queues);
}

device_traits prepared_for(device_traits device) {
    if (!device.quirks.allows_threads) driver_turn::require();
    return device;
}

cl::Context create_context(const device_traits& device) {
    const std::array<cl_context_properties, 3> properties{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device.platform), 0};
    const profile::activity opening("opening devices");
    const driver_call guarded;
    return create<cl::Context>("clCreateContext", device.handle, properties.data(), nullptr,
                               nullptr);
}

bool gains_by_staging(const device_traits& device) {
    return device.info.type != device_type::cpu && !device.info.shares_host_memory &&
           !device.is_remote;
}

/// A binary that cannot be had is only a cache entry less.
void save(const unsaved_binary& unsaved, const cl::Device& device) {
    const profile::activity saving("saving binaries");
    std::vector<cl::Device> devices;
    std::vector<std::vector<unsigned char>> binaries;
    const driver_turn reading;
    if (unsaved.program.getInfo(CL_PROGRAM_DEVICES, &devices) != CL_SUCCESS ||
        unsaved.program.getInfo(CL_PROGRAM_BINARIES, &binaries) != CL_SUCCESS)
        return;
    for (std::size_t at = 0; at < std::min(devices.size(), binaries.size()); ++at)
        if (devices[at]() == device() && !binaries[at].empty())
            cache_write(
                "binaries", unsaved.key,
                {{reinterpret_cast<const char*>(binaries[at].data()), binaries[at].size()}});
}

} // namespace

executor_state::executor_state(device_traits chosen, cl::Context shared, cl::CommandQueue adopted)
    : device(prepared_for(std::move(chosen))), owns_queue(!adopted()),
      context(owns_queue ? create_context(device) : std::move(shared)),
      commands(context, device, std::move(adopted)),
      stages(gains_by_staging(device) ? std::make_unique<staging>() : nullptr) {
    if (owns_queue && !device.is_remote) finish_at_exit(*queue);
}

executor_state::~executor_state() {
    stages.reset(); // It unmaps its blocks in a queue, which is then finished.
    const bool finishes = owns_queue && !device.is_remote;
    if (finishes) queue->finish_quietly();
    usage.collect();
    if (!finishes) return;
    const std::scoped_lock lock(live().mutex);
    std::erase(live().all, queue.get());
}

command_queue& executor_state::transfer_commands() {
    const std::scoped_lock lock(transfer_mutex_);
    return transfer_commands_ ? *transfer_commands_ : transfer_commands_.emplace(context, device);
}

std::string executor_state::why_too_large(std::size_t bytes) const {
    if (std::cmp_less_equal(bytes, device.info.max_allocation)) return {};
    return std::to_string(bytes) + " bytes are more than the " +
           std::to_string(device.info.max_allocation) + " that one allocation may have on " +
           device.info.name;
}

void executor_state::save_after_wait(unsaved_binary binary) {
    // Asking PoCL for a binary makes it compile the kernel once more.
    if (cache_limit() == 0) return;
    constexpr std::size_t max_unsaved = 256;
    const std::scoped_lock lock(unsaved_mutex_);
    if (unsaved_.size() < max_unsaved) unsaved_.push_back(std::move(binary));
}

void executor_state::after_wait(const failure_records& records) {
    usage.collect();
    std::vector<unsaved_binary> binaries;
    {
        const std::scoped_lock lock(unsaved_mutex_);
        binaries.swap(unsaved_);
    }
    // A static destructor may wait, after the compiler that would make the binary has gone.
    if (live().is_exiting) binaries.clear();
    for (const unsaved_binary& binary : binaries) save(binary, device.handle);
    failures.report(records);
}

} // namespace cleat::detail
