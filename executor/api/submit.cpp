// A call of a kernel from start to end: check, plan, queue, and wait once if it must.
#include "api/control.hpp"
#include "api/interruption.hpp"
#include "api/resolved_arguments.hpp"
#include "launch/choice.hpp"
#include "launch/host_binding.hpp"
#include "split/split.hpp"

#include <chrono>

namespace cleat::detail {
namespace {

class submission {
public:
    submission(kernel_state& kernel, completion mode)
        : kernel_(kernel), callee_(kernel.prepared.callee), last_(kernel.last),
          owner_(*kernel.module->owner), mode_(mode), host_(owner_) {}

    event run(const launch& overrides, std::span<const argument> arguments) {
        std::unique_lock lock(kernel_.mutex);
        bool rebound = std::exchange(last_.is_repeatable, false) &&
                       callee_.rebind(overrides, arguments, last_.call);
        if (!rebound) callee_.bind(overrides, arguments, last_.call);
        on_host_ = std::ranges::any_of(last_.call.arguments, &bound_argument::on_host);
        waits_ = mode_ == completion::wait || on_host_;
        if (on_host_ && !last_.call.empty && may_need_split(kernel_, last_.call)) {
            lock.unlock();
            if (std::optional<event> done = run_in_chunks(overrides, arguments)) return *done;
            lock.lock();
            rebound = last_.is_repeatable = false;
            callee_.bind(overrides, arguments, last_.call);
        }
        if (!last_.call.empty) prepare(rebound);
        queue();
        lock.unlock();

        if (mode_ == completion::event) return make_event();
        if (waits_) wait();
        return {};
    }

private:
    /// Nothing if the launch is to run whole after all.
    std::optional<event> run_in_chunks(const launch& overrides,
                                       std::span<const argument> arguments) {
        const auto start = std::chrono::steady_clock::now();
        auto state = make_driver_state<event_state>(event_state{kernel_.module->owner});
        try {
            if (!run_split(kernel_, overrides, arguments)) return std::nullopt;
        } catch (const kernel_error&) {
            state->failure = std::current_exception();
        }
        state->seconds =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        try {
            // This is a wait like any other, and what was queued earlier failed earlier.
            owner_.after_wait(owner_.failures.take());
        } catch (const kernel_error&) {
            state->failure = std::current_exception();
        }
        if (state->failure && mode_ != completion::event) std::rethrow_exception(state->failure);
        return access::make<event>(std::move(state));
    }

    /// A call that was rebound keeps the last plan if its arrays lie as they did.
    void prepare(bool rebound) {
        bound_call& call = last_.call;
        if (place_device_arrays(kernel_, call) || !rebound) {
            last_.transfers = plan_regions(callee_, owner_.device.transfers, call);
            place_host_arrays(last_.transfers, call);
            last_.ready = prepare_launch(kernel_, call);
        }
        if (last_.ready.measured) take_turn(kernel_, call, last_.ready);
        if (on_host_) host_.upload(callee_, call, last_.transfers, *last_.ready.plan.variant);
    }

    void queue() {
        const bound_call& call = last_.call;
        const bool may_fail = !call.empty && last_.ready.plan.variant->may_fail;
        const bool is_watched = waits_ || mode_ == completion::event;
        // Held to the end, so that no other thread's wait takes a record that this call will read.
        std::unique_lock<std::mutex> log_lock;
        if (may_fail || is_watched) log_lock = owner_.failures.lock();
        if (is_watched && !waits_) sequence_ = owner_.failures.close_own();

        if (may_fail)
            record_ = owner_.failures.record_for(kernel_.module->files.description,
                                                 callee_.kernel(), call.geometry.range.rank());
        if (!call.empty) {
            const watch wanted = mode_ == completion::event ? watch::time
                                 : waits_                   ? watch::completion
                                                            : watch::nothing;
            launch_ = enqueue(kernel_, *owner_.queue, call, last_.ready,
                              {last_.transfers.regions, host_.buffers()},
                              record_ ? record_->buffer() : nullptr, wanted,
                              [this](const cl::Event& first) { first_pass_ = first; });
            last_.is_repeatable = true;
            if (on_host_) host_.expect_results(callee_, call, last_.transfers);
        }
        if (waits_)
            records_ = owner_.failures.take_locked();
        else if (is_watched)
            owner_.failures.close_own();
    }

    void wait() {
        const device_queue& queue = *owner_.queue;
        {
            const profile::activity waiting = owner_.usage.waiting("wait for kernel");
            wait_interruptibly();
            // The queue is in order, so the last command is the only one that takes a wait.
            host_.download();
            if (!records_.empty()) queue.wait_for(records_.back()->read);
            queue.wait_for(host_.synchronized());
            launch_() ? queue.wait_for(launch_) : queue.finish();
        }
        host_.release();
        owner_.after_wait(records_);
    }

    void wait_interruptibly() try {
        interruptible::wait_for(owner_, launch_);
    } catch (const interrupted&) {
        host_.release();
        // Destroying a record would wait for the launch, which has yet to write to it.
        std::ignore = new failure_records(std::move(records_));
        throw;
    }

    event make_event() {
        auto state = make_driver_state<event_state>(
            event_state{kernel_.module->owner, launch_, first_pass_});
        if (waits_) {
            try {
                wait();
            } catch (const kernel_error&) {
                state->failure = std::current_exception();
            }
        } else {
            owner_.commands.flush();
            state->record = std::move(record_);
            state->thread = std::this_thread::get_id();
            state->sequence = sequence_;
        }
        return access::make<event>(std::move(state));
    }

    kernel_state& kernel_;
    const signature& callee_;
    last_launch& last_;
    executor_state& owner_;
    completion mode_;
    bool on_host_ = false;
    bool waits_ = false;
    std::uint64_t sequence_ = 0;
    cl::Event launch_;
    cl::Event first_pass_;
    /// This launch's own, and all that its wait reports.
    std::shared_ptr<failure_record> record_;
    failure_records records_;
    host_binding host_;
};

/// Adds the kernel's name to the failures that come without it, and to what a profile records.
template <class Action>
auto on_behalf_of(const kernel_state& kernel, Action action) {
    const profile::on_behalf_of charged(kernel.module->owner->usage.timeline.get(),
                                        kernel.prepared.source().name);
    try {
        return action();
    } catch (const metadata::formula_error& failure) {
        kernel.prepared.callee.refuse(std::string("the launch is too large: ") + failure.what());
    } catch (const device_error& failure) {
        throw device_error("kernel '" + kernel.prepared.source().name +
                           "': " + named_failure(kernel.module->owner->device, failure).what());
    }
}

} // namespace

event submit(const kernel& target, const launch& overrides, const argument* arguments,
             std::size_t count, completion mode) {
    kernel_state& kernel = *access::state(target);
    const resolved_arguments resolved(kernel.prepared.callee, {arguments, count});
    while (true) try {
            return on_behalf_of(
                kernel, [&] { return submission(kernel, mode).run(overrides, resolved.all()); });
        } catch (const candidate_dropped&) {
            continue; // There is one candidate less each time, and the last is never dropped.
        }
}

tuning plan_of(const kernel& target, const launch& overrides, std::span<const argument> arguments) {
    kernel_state& kernel = *access::state(target);
    const prepared_kernel& prepared = kernel.prepared;
    return on_behalf_of(kernel, [&]() -> tuning {
        const resolved_arguments resolved(prepared.callee, arguments);
        bound_call call;
        prepared.callee.bind(overrides, resolved.all(), call);
        if (call.empty) return {};
        place_device_arrays(kernel, call);
        place_host_arrays(plan_regions(prepared.callee, prepared.device.transfers, call), call);
        const std::scoped_lock lock(kernel.mutex);
        const ready_launch ready = prepare_launch(kernel, call);
        return {static_cast<int>(ready.plan.variant - prepared.variants.data()),
                ready.sizes.group_by_axis};
    });
}

void check_split(const kernel& target, const launch& overrides,
                 std::span<const argument> arguments) {
    run_split(*access::state(target), overrides, arguments, true);
}

} // namespace cleat::detail
