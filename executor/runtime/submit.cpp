// A call of a kernel from start to end: check, queue, and wait once if it must.
#include "runtime/launcher.hpp"
#include "runtime/split.hpp"

#include <chrono>

namespace cleat::detail {
namespace {

bool touches_host(const bound_call& call) {
    return std::ranges::any_of(call.arguments, &bound_argument::on_host);
}

class submission {
public:
    submission(kernel_state& kernel, completion mode)
        : kernel_(kernel), owner_(*kernel.module->owner), mode_(mode), host_(owner_) {}

    event run(const launch& overrides, std::span<const argument> arguments) {
        {
            std::unique_lock lock(kernel_.mutex);
            const bool rebound = std::exchange(kernel_.repeatable, false) &&
                                 kernel_.callee.rebind(overrides, arguments, kernel_.call);
            if (!rebound) kernel_.callee.bind(overrides, arguments, kernel_.call);
            const bool on_host = touches_host(kernel_.call);
            waits_ = mode_ == completion::wait || on_host;
            if (on_host && !kernel_.call.empty && may_need_split(kernel_)) {
                lock.unlock();
                if (std::optional<event> done = run_in_chunks(overrides, arguments)) return *done;
                lock.lock();
                kernel_.repeatable = false;
                kernel_.callee.bind(overrides, arguments, kernel_.call);
            }
            queue(rebound);
        }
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
        // This is a wait like any other, and what was queued earlier failed earlier.
        auto log_lock = owner_.failures.lock();
        records_ = owner_.failures.take();
        log_lock.unlock();
        try {
            owner_.after_wait(records_);
        } catch (const kernel_error&) {
            state->failure = std::current_exception();
        }
        if (state->failure && mode_ != completion::event) std::rethrow_exception(state->failure);
        return access::make<event>(std::move(state));
    }

    void queue(bool rebound) {
        std::optional<launcher> planned;
        if (!kernel_.call.empty) planned.emplace(kernel_, host_, rebound);
        const bool may_fail = planned && planned->may_fail();
        const bool is_watched = waits_ || mode_ == completion::event;
        // Held to the end, so that no other thread's wait takes a record that this call will read.
        std::unique_lock<std::mutex> log_lock;
        if (may_fail || is_watched) log_lock = owner_.failures.lock();
        if (is_watched && !waits_) sequence_ = owner_.failures.close_own();

        if (planned) {
            const metadata::kernel& source = kernel_.callee.kernel();
            if (may_fail)
                record_ = owner_.failures.record_for(kernel_.module->files.description, source,
                                                     kernel_.call.geometry.range.rank());
            planned->enqueue(record_ ? record_->buffer() : nullptr,
                             is_watched || owner_.usage.profiling() ? &launch_ : nullptr);
            owner_.usage.count_launch(launch_);
            last_transfer_ = host_.download(kernel_);
        }
        if (waits_)
            records_ = owner_.failures.take();
        else if (is_watched)
            owner_.failures.close_own();
    }

    void wait() {
        // The queue is in order, so the last command is the only one that takes a wait.
        if (!records_.empty()) wait_for(records_.back()->read);
        if (last_transfer_()) wait_for(last_transfer_);
        if (launch_()) wait_for(launch_);
        if (!launch_()) finish(owner_.queue());
        host_.release();
        owner_.after_wait(records_);
    }

    event make_event() {
        auto state = make_driver_state<event_state>(event_state{kernel_.module->owner, launch_});
        if (waits_) {
            try {
                wait();
            } catch (const kernel_error&) {
                state->failure = std::current_exception();
            }
        } else {
            check(owner_.queue.flush(), "clFlush");
            state->record = std::move(record_);
            state->thread = std::this_thread::get_id();
            state->sequence = sequence_;
        }
        return access::make<event>(std::move(state));
    }

    kernel_state& kernel_;
    executor_state& owner_;
    completion mode_;
    bool waits_ = false;
    std::uint64_t sequence_ = 0;
    cl::Event launch_;
    cl::Event last_transfer_;
    /// This launch's own, and all that its wait reports.
    std::shared_ptr<failure_record> record_;
    failure_records records_;
    host_binding host_;
};

/// Adds the kernel's name to the failures that come without it.
template <class Action>
auto on_behalf_of(const kernel_state& kernel, Action action) {
    try {
        return action();
    } catch (const metadata::formula_error& failure) {
        kernel.callee.refuse(std::string("the launch is too large: ") + failure.what());
    } catch (const device_error& failure) {
        throw device_error("kernel '" + kernel.callee.kernel().name +
                           "': " + named_failure(kernel.module->owner->device, failure).what());
    }
}

} // namespace

event submit(const kernel& target, const launch& overrides, const argument* arguments,
             std::size_t count, completion mode) {
    kernel_state& kernel = *access::state(target);
    return on_behalf_of(
        kernel, [&] { return submission(kernel, mode).run(overrides, {arguments, count}); });
}

tuning plan_of(const kernel& target, const launch& overrides, std::span<const argument> arguments) {
    kernel_state& kernel = *access::state(target);
    return on_behalf_of(kernel, [&] {
        const std::scoped_lock lock(kernel.mutex);
        kernel.repeatable = false;
        kernel.callee.bind(overrides, arguments, kernel.call);
        host_binding host(*kernel.module->owner);
        return kernel.call.empty ? tuning() : launcher(kernel, host, false).choice();
    });
}

} // namespace cleat::detail
