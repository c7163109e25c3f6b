#include "split/chunk_runner.hpp"

#include "launch/choice.hpp"
#include "launch/launcher.hpp"

#include <bit>
#include <chrono>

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

class chunk_runner {
public:
    chunk_runner(kernel_state& kernel, std::size_t place, const split_job& job)
        : kernel_(kernel), owner_(*kernel.module->owner), place_(place), job_(job),
          regions_(job.plan.transfers().regions),
          in_place_(owner_.device.transfers.in_place && owner_.device.transfers.coherent),
          queue_(stoppable(owner_.commands)),
          transfers_(in_place_ ? nullptr : stoppable(owner_.transfer_commands())),
          resident_(regions_.size()) {}

    chunk_runner(const chunk_runner&) = delete;
    chunk_runner& operator=(const chunk_runner&) = delete;

    ~chunk_runner() {
        if (!is_over_) queue_->finish_quietly();
        if (!is_over_ && transfers_) transfers_->finish_quietly();
        for (chunk& slot : slots_) release(slot.buffers);
        release(resident_);
    }

    /// While one chunk runs, the one before it is read back and the one after it is sent.
    std::optional<kernel_error> run() {
        owner_.pool.clear();
        prepare();
        std::size_t turn = 0;
        while (const std::optional<piece_run> next = job_.schedule.take(place_)) {
            chunk& slot = slots_[turn++ % slots_.size()];
            send(slot, *next);
            start(slot);
            collect(slots_[turn % slots_.size()]);
        }
        for (chunk& slot : slots_) collect(slot);
        if (!job_.turn && turn > 0) copy_shared(direction::download, slots_[0]);
        failure_words words{};
        if (failure_()) queue_->read(failure_, 0, sizeof words, words.data());
        is_over_ = true;
        owner_.after_wait({});
        // The same launch passes where it is not split, so the message says why it was checked.
        const char* note = "; this launch is split, so subscripts must stay within their axes";
        return failure_in(words, *kernel_.module->files.description, kernel_.prepared.source(),
                          call_.geometry.range.rank(), job_.plan.needs_checks() ? note : "");
    }

private:
    std::unique_ptr<device_queue> stoppable(command_queue& commands) const {
        return make_queue(owner_.device, owner_.context, commands, owner_.usage,
                          owner_.stages.get(), job_.stop);
    }

    void prepare() {
        const prepared_kernel& kernel = kernel_.prepared;
        kernel.callee.bind(job_.overrides, job_.arguments, call_);
        place_device_arrays(kernel_, call_);
        place_host_arrays(job_.plan.transfers(), call_);
        call_.whole = &job_.plan.call();
        // Any variant but the checked one fails where the portable one does.
        const bool may_fail =
            job_.plan.needs_checks() || std::ranges::any_of(kernel.preference, [&](std::size_t at) {
                return kernel.variants[at].may_fail;
            });
        uploads_ = plan_uploads(kernel.callee, call_, job_.plan.transfers(), may_fail);
        downloads_ = plan_downloads(kernel.callee, call_, job_.plan.transfers());
    }

    void* host_address(std::size_t region, std::size_t offset) const {
        return std::bit_cast<void*>(regions_[region].start + offset);
    }

    sized_buffer allocate(std::size_t region, window touched) {
        if (touched.empty()) return {};
        owner_.usage.count_chunk_memory(held_ += touched.size());
        const cl_mem_flags flags =
            access_flags(regions_[region]) | (in_place_ ? CL_MEM_USE_HOST_PTR : 0);
        void* host = in_place_ ? host_address(region, touched.begin) : nullptr;
        return {queue_->create_buffer(flags, touched.size(), host), touched.size()};
    }

    void release(std::vector<sized_buffer>& buffers) {
        for (sized_buffer& each : buffers) {
            held_ -= std::exchange(each.size, 0);
            queue_->release(each.buffer);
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
            copies_.push_back(transfers_->copy(way, buffer_of(slot, region).buffer, part, host,
                                               copy_mode::watched));
        }
    }

    void wait_for_copies() {
        if (copies_.empty()) return;
        const profile::activity waiting = owner_.usage.waiting("wait for copies");
        // From the last, which takes the only real wait.
        for (; !copies_.empty(); copies_.pop_back()) transfers_->wait_for(copies_.back());
    }

    void copy_shared(direction way, const chunk& slot) {
        for (std::size_t at = 0; at < regions_.size(); ++at)
            if (job_.plan.is_shared(at))
                copy(way, way == direction::upload ? uploads_ : downloads_, slot, at,
                     slot.uses[at].touched);
        wait_for_copies();
    }

    bool takes_turns() const {
        for (std::size_t at = 0; at < regions_.size(); ++at)
            if (job_.plan.is_shared(at)) return job_.turn != nullptr;
        return false;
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
            if (!job_.turn || !job_.plan.is_shared(at))
                copy(direction::upload, uploads_, slot, at, touched);
        }
        wait_for_copies();
    }

    /// The kernel sees whole arrays: each starts before its buffer, where the chunk never looks.
    void aim_at(const chunk& slot, std::span<const sized_buffer> buffers) {
        const bound_call& whole = job_.plan.call();
        const row_span rows = job_.plan.rows_of(slot.run);
        call_.geometry.offset[0] = whole.geometry.offset[0] + rows.first;
        call_.geometry.range[0] = rows.count;
        for (const std::size_t parameter : job_.plan.transfers().arrays) {
            bound_argument& array = call_.arguments[parameter];
            array.byte_offset = whole.arguments[parameter].byte_offset -
                                static_cast<std::int64_t>(slot.uses[array.region].touched.begin);
            array.misalignment = misalignment_of(
                in_place_ ? std::bit_cast<std::uintptr_t>(array.data) : array.byte_offset);
            array.buffer_size = buffers[array.region].size;
        }
    }

    /// An array with elements is not null, even where the chunk touches none of them.
    const sized_buffer& placeholder(std::size_t region) {
        sized_buffer& made = placeholders_[region];
        if (made.size == 0) made = {queue_->create_buffer(CL_MEM_READ_WRITE, 1), 1};
        return made;
    }

    void start(chunk& slot) {
        std::vector<sized_buffer> buffers(regions_.size());
        for (std::size_t at = 0; at < buffers.size(); ++at)
            buffers[at] = buffer_of(slot, at).size != 0 ? buffer_of(slot, at) : placeholder(at);
        aim_at(slot, buffers);
        while (!slot.launched()) slot.launched = try_to_launch(slot, buffers);
        owner_.commands.flush();
    }

    /// Null if the candidate was dropped.
    cl::Event try_to_launch(const chunk& slot, std::span<const sized_buffer> buffers) try {
        const std::scoped_lock lock(kernel_.mutex);
        const ready_launch ready = prepare_launch(kernel_, call_, job_.plan.needs_checks());
        if (const failure_words zeros{}; ready.plan.variant->may_fail && !failure_())
            failure_ = queue_->create_buffer(CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, sizeof zeros,
                                             zeros.data());
        if (!began_) began_ = clock::now();
        // Each device adds its results to the host's, as late as it can.
        std::unique_lock<std::mutex> turn;
        const auto take_turn = [&](const cl::Event& first_pass) {
            if (!takes_turns()) return;
            queue_->wait_for(first_pass);
            turn = std::unique_lock(*job_.turn);
            copy_shared(direction::upload, slot);
        };
        if (!ready.plan.variant->pass) take_turn({});
        cl::Event launched = enqueue(kernel_, *queue_, call_, ready, {regions_, buffers},
                                     failure_(), watch::completion, take_turn);
        if (turn) {
            queue_->wait_for(launched);
            copy_shared(direction::download, slot);
        }
        return launched;
    } catch (const candidate_dropped&) {
        return {};
    }

    void collect(chunk& slot) {
        if (!slot.launched()) return;
        {
            const profile::activity waiting = owner_.usage.waiting("wait for chunk");
            queue_->wait_for(std::exchange(slot.launched, {}));
        }
        for (std::size_t at = 0; at < regions_.size(); ++at)
            copy(direction::download, downloads_, slot, at, slot.uses[at].written);
        wait_for_copies();
        owner_.usage.add(&statistics::chunk_rows, job_.plan.rows_of(slot.run).count);
        const std::chrono::duration<double> spent = clock::now() - began_.value_or(clock::now());
        job_.schedule.finish(place_, slot.run, spent.count());
        job_.on_done(slot.run);
    }

    kernel_state& kernel_;
    executor_state& owner_;
    std::size_t place_;
    const split_job& job_;
    const std::vector<region>& regions_;
    bool in_place_;
    std::unique_ptr<device_queue> queue_;
    /// Null where nothing is copied.
    std::unique_ptr<device_queue> transfers_;
    /// The call as the latest chunk saw it.
    bound_call call_;
    /// Of the whole launch.
    std::vector<block> uploads_;
    std::vector<block> downloads_;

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
                                       const split_job& job) try {
    const profile::on_behalf_of charged(kernel.module->owner->usage.timeline.get(),
                                        kernel.prepared.source().name);
    return chunk_runner(kernel, place_in_schedule, job).run();
} catch (const device_error& failure) {
    throw named_failure(kernel.module->owner->device, failure);
}

} // namespace cleat::detail
