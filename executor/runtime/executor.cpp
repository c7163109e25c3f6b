#include "runtime/cache.hpp"
#include "runtime/executor_state.hpp"

#include <atomic>
#include <unistd.h>

namespace cleat {
namespace detail {
namespace {

/// exit() destroys a driver's compiler under the threads that still use it, unless queues are
/// finished first. The main thread's thread-local objects go before any static one does.
class live_queues {
public:
    static void add(cl_command_queue queue) {
        const std::scoped_lock lock(instance().mutex_);
        instance().queues_.push_back(queue);
        static const finisher at_exit;
        if (::gettid() == ::getpid()) {
            static thread_local const finisher before_statics;
        }
    }

    static void remove(cl_command_queue queue) {
        const std::scoped_lock lock(instance().mutex_);
        std::erase(instance().queues_, queue);
    }

    static bool is_exiting() { return instance().is_exiting_; }

private:
    struct finisher {
        ~finisher() {
            if (is_forked_from_driver()) return;
            instance().is_exiting_ = true;
            const std::scoped_lock lock(instance().mutex_);
            for (cl_command_queue queue : instance().queues_) finish_quietly(queue);
        }
    };

    /// Never destroyed, since static executors may outlive it.
    static live_queues& instance() {
        static auto* const only = new live_queues;
        return *only;
    }

    std::mutex mutex_;
    std::vector<cl_command_queue> queues_;
    std::atomic<bool> is_exiting_ = false;
};

cl::Context create_context(const device_traits& device) {
    const std::array<cl_context_properties, 3> properties{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device.platform), 0};
    const driver_call guarded;
    cl_int status = CL_SUCCESS;
    cl::Context context(device.handle, properties.data(), nullptr, nullptr, &status);
    check(status, "clCreateContext");
    return context;
}

cl::CommandQueue create_queue(const cl::Context& context, const device_traits& device) {
    cl_int status = CL_SUCCESS;
    cl::CommandQueue queue(context, device.handle, CL_QUEUE_PROFILING_ENABLE, &status);
    check(status, "clCreateCommandQueue");
    return queue;
}

std::unique_ptr<remote_watch> watch_if_remote(const cl::Context& context,
                                              const device_traits& device) {
    if (!device.is_remote) return nullptr;
    return std::make_unique<remote_watch>(context(), device.handle(), label_of(device));
}

std::shared_ptr<executor_state> open_devices(std::string_view spec) {
    std::shared_ptr<executor_state> first;
    for (const device_traits& device : choose_devices(spec)) {
        try {
            (first ? first->siblings.emplace_back() : first) =
                make_driver_state<executor_state>(device);
        } catch (const device_error& failure) {
            throw named_failure(device, failure);
        }
    }
    return first;
}

/// A binary that cannot be had is only a cache entry less.
void save(const unsaved_binary& unsaved, const cl::Device& device) {
    std::vector<cl::Device> devices;
    std::vector<std::vector<unsigned char>> binaries;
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

executor_state::executor_state(device_traits chosen)
    : device(std::move(chosen)), context(create_context(device)),
      watch(watch_if_remote(context, device)), queue(create_queue(context, device)),
      owns_queue(true) {
    if (!watch) live_queues::add(queue());
}

executor_state::executor_state(device_traits chosen, cl::Context shared_context,
                               cl::CommandQueue adopted)
    : device(std::move(chosen)), context(std::move(shared_context)),
      watch(watch_if_remote(context, device)), queue(std::move(adopted)), owns_queue(false) {}

executor_state::~executor_state() {
    // A thread that was left behind in the driver may still be using a remote device's queues.
    if (watch) queue() = transfer_queue_() = nullptr;
    if (watch || !owns_queue) return;
    finish_quietly(queue());
    live_queues::remove(queue());
}

cl_command_queue executor_state::transfer_queue() {
    const std::scoped_lock lock(transfer_mutex_);
    if (!transfer_queue_()) transfer_queue_ = create_queue(context, device);
    return transfer_queue_();
}

std::string executor_state::why_too_large(std::size_t bytes) const {
    if (std::cmp_less_equal(bytes, device.info.max_allocation)) return {};
    return std::to_string(bytes) + " bytes are more than the " +
           std::to_string(device.info.max_allocation) + " that one allocation may have on " +
           device.info.name;
}

void executor_state::save_after_wait(unsaved_binary binary) {
    constexpr std::size_t max_unsaved = 256;
    const std::scoped_lock lock(unsaved_mutex_);
    if (unsaved_.size() < max_unsaved) unsaved_.push_back(std::move(binary));
}

void executor_state::after_wait(const failure_records& records) {
    std::vector<unsaved_binary> binaries;
    {
        const std::scoped_lock lock(unsaved_mutex_);
        binaries.swap(unsaved_);
    }
    // A static destructor may wait, after the compiler that would make the binary has gone.
    if (live_queues::is_exiting()) binaries.clear();
    for (const unsaved_binary& binary : binaries) save(binary, device.handle);
    failures.report(records);
}

statistics statistics_of(const executor& owner) { return access::state(owner)->usage.totals(); }

void set_profiling(const executor& owner, bool on) {
    access::state(owner)->usage.set_profiling(on);
}

std::vector<executor> members_of(const executor& owner) {
    std::vector<executor> members{owner};
    for (const auto& sibling : access::state(owner)->siblings)
        members.push_back(access::make<executor>(sibling));
    return members;
}

void set_progress_listener(const executor& owner, std::function<void(double)> listener) {
    access::state(owner)->progress_listener = std::move(listener);
}

bool binds_in_place(const executor& owner) {
    return access::state(owner)->device.transfers.in_place;
}

} // namespace detail

executor::executor() : executor(std::string_view()) {}

executor::executor(std::string_view device) : state_(detail::open_devices(device)) {}

const device_info& executor::device() const { return detail::access::state(*this)->device.info; }

void executor::finish() const try {
    detail::executor_state& state = *detail::access::state(*this);
    auto lock = state.failures.lock();
    const detail::failure_records records = state.failures.take_all();
    lock.unlock();
    detail::finish(state.queue());
    state.after_wait(records);
} catch (const device_error& failure) {
    throw detail::named_failure(state_->device, failure);
}

void event::wait() const try {
    if (!state_) return;
    if (state_->failure) std::rethrow_exception(state_->failure);
    detail::refuse_if_forked();
    if (state_->launch()) detail::wait_for(state_->launch);
    detail::executor_state& owner = *state_->owner;
    auto lock = owner.failures.lock();
    const detail::failure_records records =
        owner.failures.take_until(state_->thread, state_->sequence, state_->record.get());
    lock.unlock();
    owner.after_wait(records);
    if (state_->record) state_->record->raise();
} catch (const device_error& failure) {
    throw detail::named_failure(state_->owner->device, failure);
}

bool event::done() const {
    if (!state_ || !state_->launch()) return true;
    detail::refuse_if_forked();
    const cl::Event& last = state_->record ? state_->record->read : state_->launch;
    return detail::query<CL_EVENT_COMMAND_EXECUTION_STATUS>(last, "clGetEventInfo") <= CL_COMPLETE;
}

double event::seconds() const {
    wait();
    if (!state_) return 0;
    return state_->launch() ? detail::seconds_of(state_->launch) : state_->seconds;
}

} // namespace cleat
