#include "runtime/chunk_runner.hpp"

#include "runtime/copy.hpp"
#include "runtime/launcher.hpp"

#include <bit>
#include <chrono>
#include <cstdio>

namespace cleat::detail {
namespace {

using clock = std::chrono::steady_clock;

struct chunk {
    piece_run run;
    std::vector<region_use> uses;
    /// One for each region. They serve later chunks too, while they are large enough.
    std::vector<sized_buffer> buffers;
    /// Null unless the chunk is in flight.
    cl::Event launched;
};

std::vector<std::size_t> variants_for(const kernel_state& kernel, const split_plan& plan) {
    if (!plan.needs_checks()) return kernel.preference;
    const std::vector<metadata::variant>& all = kernel.callee.kernel().variants;
    const auto checked = std::ranges::find(all, "checked", &metadata::variant::name);
    return {static_cast<std::size_t>(checked - all.begin())};
}

/// Says why a subscript was checked, since the same launch passes where it is not split.
kernel_error explain_check(const kernel_error& failure) {
    if (!failure.message().starts_with("index ")) return failure;
    return kernel_error(
        {failure.kernel(),
         failure.message() + "; this launch is split, so subscripts must stay within their axes",
         failure.file(), failure.line(), failure.function(), failure.work_item()});
}

class chunk_runner {
public:
    chunk_runner(kernel_state& kernel, std::size_t place, const split_job& job)
        : kernel_(kernel), owner_(*kernel.module->owner), place_(place), job_(job),
          preference_(variants_for(kernel, job.plan)), regions_(job.plan.transfers().regions),
          in_place_(owner_.device.transfers.in_place && owner_.device.transfers.coherent),
          resident_(regions_.size()) {
        // Any variant but the checked one fails where the portable one does.
        const bool may_fail = std::ranges::any_of(
            preference_, [&](std::size_t at) { return kernel.variants[at].may_fail; });
        plan_uploads(kernel.callee, job.plan.call(), job.plan.transfers(), may_fail, uploads_);
        plan_downloads(kernel.callee, job.plan.call(), job.plan.transfers(), downloads_);
    }

    chunk_runner(const chunk_runner&) = delete;
    chunk_runner& operator=(const chunk_runner&) = delete;

    ~chunk_runner() {
        if (!is_over_) {
            finish_quietly(owner_.queue());
            if (transfers_) finish_quietly(transfers_);
        }
        for (chunk& slot : slots_) release(slot.buffers);
        release(resident_);
    }

    /// While one chunk runs, the one before it is read back and the one after it is sent.
    std::optional<kernel_error> run() {
        owner_.pool.clear();
        if (!in_place_) transfers_ = owner_.transfer_queue();
        std::size_t turn = 0;
        while (const std::optional<piece_run> next = job_.schedule.take(place_)) {
            chunk& slot = slots_[turn++ % slots_.size()];
            send(slot, *next);
            start(slot);
            collect(slots_[turn % slots_.size()]);
        }
        for (chunk& slot : slots_) collect(slot);
        if (kernel_.callee.kernel().prints) {
            finish(owner_.queue());
            std::fflush(stdout);
        }
        failure_words words{};
        if (failure_())
            copy_block(owner_, owner_.queue(), direction::download, failure_,
                       {.width = sizeof words}, words.data(), true);
        is_over_ = true;
        owner_.after_wait({});
        const std::optional<kernel_error> failure =
            failure_in(words, kernel_.callee.owner(), kernel_.callee.kernel(),
                       job_.plan.call().geometry.range.rank());
        return failure && job_.plan.needs_checks() ? explain_check(*failure) : failure;
    }

private:
    void* host_address(std::size_t region, std::size_t offset) const {
        return std::bit_cast<void*>(regions_[region].start + offset);
    }

    sized_buffer allocate(std::size_t region, window touched) {
        if (touched.empty()) return {};
        const cl_mem_flags access = regions_[region].written ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY;
        owner_.usage.count_chunk_memory(held_ += touched.size());
        return {create_buffer(owner_.context, access | (in_place_ ? CL_MEM_USE_HOST_PTR : 0),
                              touched.size(),
                              in_place_ ? host_address(region, touched.begin) : nullptr),
                touched.size()};
    }

    void release(std::vector<sized_buffer>& buffers) {
        for (sized_buffer& each : buffers) {
            held_ -= std::exchange(each.size, 0);
            release_quietly(owner_.context, std::move(each.buffer));
        }
    }

    const sized_buffer& buffer_of(const chunk& slot, std::size_t region) const {
        return job_.plan.is_resident(region) ? resident_[region] : slot.buffers[region];
    }

    /// Queues the copies of what `blocks` have in one window of a chunk's region.
    void copy(direction way, const std::vector<block>& blocks, const chunk& slot,
              std::size_t region, window wanted) {
        if (in_place_) return;
        for (block part : blocks_within(blocks, region, wanted)) {
            void* host = host_address(region, part.offset);
            part.offset -= slot.uses[region].touched.begin;
            copies_.push_back(
                copy_block(owner_, transfers_, way, buffer_of(slot, region).buffer, part, host));
        }
    }

    void wait_for_copies() {
        // From the last, which takes the only real wait.
        for (; !copies_.empty(); copies_.pop_back()) wait_for(copies_.back());
    }

    void send(chunk& slot, piece_run run) {
        slot.run = run;
        slot.uses = job_.plan.uses_of(run);
        slot.buffers.resize(regions_.size());
        // All or none are kept, so that a slot never holds more than one chunk needed.
        bool suffices = !in_place_;
        for (std::size_t at = 0; at < regions_.size(); ++at)
            suffices &=
                job_.plan.is_resident(at) || slot.buffers[at].size >= slot.uses[at].touched.size();
        if (!suffices) release(slot.buffers);

        for (std::size_t at = 0; at < regions_.size(); ++at) {
            const window touched = slot.uses[at].touched;
            const bool stays = job_.plan.is_resident(at);
            sized_buffer& memory = stays ? resident_[at] : slot.buffers[at];
            if (stays && memory.size != 0) continue;
            if (memory.size == 0) memory = allocate(at, touched);
            copy(direction::upload, uploads_, slot, at, touched);
        }
        wait_for_copies();
    }

    /// The kernel sees whole arrays: each starts before its buffer, where the chunk never looks.
    void bind(const chunk& slot, host_binding& host) {
        const bound_call& whole = job_.plan.call();
        bound_call& call = kernel_.call;
        kernel_.callee.bind(job_.overrides, job_.arguments, call);
        const row_span rows = job_.plan.rows_of(slot.run);
        call.geometry.offset[0] += rows.first;
        call.geometry.range[0] = rows.count;
        call.arrays_separate = whole.arrays_separate;
        call.whole = &whole;
        kernel_.plan = job_.plan.transfers();
        for (const std::size_t parameter : kernel_.plan.arrays) {
            const window touched = slot.uses[region_of(kernel_.plan, parameter)].touched;
            call.arguments[parameter].byte_offset =
                whole.arguments[parameter].byte_offset - static_cast<std::int64_t>(touched.begin);
        }
        for (std::size_t at = 0; at < regions_.size(); ++at)
            host.lend(buffer_of(slot, at).size != 0 ? buffer_of(slot, at) : placeholder(at));
    }

    /// An array with elements is not null, even where the chunk touches none of them.
    const sized_buffer& placeholder(std::size_t region) {
        sized_buffer& made = placeholders_[region];
        if (made.size == 0) made = {create_buffer(owner_.context, CL_MEM_READ_WRITE, 1), 1};
        return made;
    }

    void start(chunk& slot) {
        const std::scoped_lock lock(kernel_.mutex);
        kernel_.repeatable = false;
        host_binding host(owner_);
        bind(slot, host);
        launcher planned(kernel_, host, false, preference_);
        if (planned.may_fail() && !failure_()) {
            const failure_words zeros{};
            failure_ = create_buffer(owner_.context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                     sizeof zeros, zeros.data());
        }
        if (kernel_.callee.kernel().prints) std::fflush(stdout);
        if (!began_) began_ = clock::now();
        planned.enqueue(failure_(), &slot.launched);
        check(owner_.queue.flush(), "clFlush");
        owner_.usage.count_launch(slot.launched);
    }

    void collect(chunk& slot) {
        if (!slot.launched()) return;
        wait_for(std::exchange(slot.launched, {}));
        for (std::size_t at = 0; at < regions_.size(); ++at)
            copy(direction::download, downloads_, slot, at, slot.uses[at].written);
        wait_for_copies();
        owner_.usage.count_chunk_rows(job_.plan.rows_of(slot.run).count);
        const std::chrono::duration<double> spent = clock::now() - began_.value_or(clock::now());
        job_.schedule.finish(place_, slot.run, spent.count());
        job_.on_done(slot.run);
    }

    kernel_state& kernel_;
    executor_state& owner_;
    std::size_t place_;
    const split_job& job_;
    std::vector<std::size_t> preference_;
    const std::vector<region>& regions_;
    bool in_place_;
    /// Of the whole launch.
    std::vector<block> uploads_;
    std::vector<block> downloads_;

    cl_command_queue transfers_ = nullptr;
    std::vector<cl::Event> copies_;
    std::array<chunk, split_plan::chunks_in_flight> slots_;
    std::vector<sized_buffer> resident_;
    std::map<std::size_t, sized_buffer> placeholders_;
    std::size_t held_ = 0;
    /// Never cleared, so it keeps the failure of the earliest chunk.
    cl::Buffer failure_;
    std::optional<clock::time_point> began_;
    bool is_over_ = false;
};

} // namespace

std::optional<kernel_error> run_chunks(kernel_state& kernel, std::size_t place_in_schedule,
                                       const split_job& job) {
    try {
        return chunk_runner(kernel, place_in_schedule, job).run();
    } catch (const device_error& failure) {
        job.schedule.cancel();
        throw named_failure(kernel.module->owner->device, failure);
    } catch (...) {
        job.schedule.cancel();
        throw;
    }
}

} // namespace cleat::detail
