// Devices, executors and events.
#include "api/control.hpp"
#include "common/text.hpp"
#include "device/executor_state.hpp"
#include "os/process.hpp"

#include <cleat/detail/offloaded.hpp>

namespace cleat {
namespace detail {
namespace {

std::vector<device_info> infos_of(const std::vector<device_traits>& all) {
    std::vector<device_info> infos(all.size());
    std::ranges::transform(all, infos.begin(), &device_traits::info);
    return infos;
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

std::string spec_or_default(std::string_view given) {
    return given.empty() ? os::environment("CLEAT_DEVICE") : std::string(given);
}

std::atomic<bool> host_has_device = false;

} // namespace

const std::shared_ptr<executor_state>& state_for_host() {
    // Never destroyed, since the driver may be gone by then.
    static const auto& state = *[] {
        const std::shared_ptr<executor_state> opened = open_devices({});
        opened->is_for_host = host_has_device = true;
        return new std::shared_ptr(opened);
    }();
    return state;
}

bool runs_lambdas_on_host(const executor& owner) {
    return access::is_host(owner) || access::state(owner)->is_for_host;
}

executor unowned(const executor& owner) {
    return access::make<executor>(
        std::shared_ptr<executor_state>(std::shared_ptr<void>(), access::state(owner).get()));
}

std::vector<device_info> select_devices(std::string_view spec) {
    return infos_of(choose_devices(spec_or_default(spec)));
}

statistics statistics_of(const executor& owner) {
    executor_state& state = *access::state(owner);
    return state.usage.totals(*state.queue);
}

void set_profiling(const executor& owner, bool on) {
    access::state(owner)->usage.is_profiling = on;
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

std::vector<device_info> devices() { return detail::infos_of(detail::discover_devices()); }

executor::executor() : executor(std::string_view()) {}

executor::executor(std::string_view device)
    : is_host_(detail::lowercase(detail::spec_or_default(device)) == "host"),
      state_(is_host_ ? nullptr : detail::open_devices(detail::spec_or_default(device))) {}

const device_info& executor::device() const {
    static const device_info host{.index = -1, .name = "host", .shares_host_memory = true};
    return is_host_ ? host : detail::access::state(*this)->device.info;
}

void executor::finish() const try {
    if (is_host_ && !detail::host_has_device) return;
    detail::executor_state& state = *detail::access::state(*this);
    const detail::failure_records records = state.failures.take_all();
    {
        const profile::activity waiting = state.usage.waiting("finish");
        state.queue->finish();
    }
    state.after_wait(records);
} catch (const device_error& failure) {
    throw detail::named_failure(detail::access::state(*this)->device, failure);
}

void event::wait() const try {
    if (!state_) return;
    if (state_->failure) std::rethrow_exception(state_->failure);
    detail::refuse_if_forked();
    detail::executor_state& owner = *state_->owner;
    {
        const profile::activity waiting = owner.usage.waiting("wait for event");
        owner.queue->wait_for(state_->launch);
    }
    owner.after_wait(
        owner.failures.take_until(state_->thread, state_->sequence, state_->record.get()));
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
    if (!state_->launch()) return state_->seconds;
    return detail::seconds_of(state_->launch) +
           (state_->first_pass() ? detail::seconds_of(state_->first_pass) : 0);
}

} // namespace cleat
