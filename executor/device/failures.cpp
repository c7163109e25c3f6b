#include "device/failures.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace cleat::detail {

std::optional<kernel_error> failure_in(const failure_words& words, const metadata::module& owner,
                                       const metadata::kernel& kernel, int rank,
                                       const char* bounds_note) {
    const auto site_number = static_cast<std::uint32_t>(words[0]);
    if (site_number == 0) return std::nullopt;
    static const metadata::failure_site unknown{"a work-item failed at an unknown place"};
    const metadata::failure_site& site =
        site_number <= owner.failures.size() ? owner.failures[site_number - 1] : unknown;
    const std::string message =
        site.array.empty() ? site.message
                           : "index " + std::to_string(words[4]) + " is out of bounds for axis " +
                                 std::to_string(site.axis) + " of '" + site.array +
                                 "', whose extent is " + std::to_string(words[5]) + bounds_note;
    return kernel_error({.kernel = kernel.name,
                         .message = message,
                         .file = site.where.file,
                         .line = site.where.line,
                         .function = site.function,
                         .work_item = {words.begin() + 1, words.begin() + 1 + rank}});
}

// The driver is writing to `words`, and a server that was lost may do so whenever it comes back.
failure_record::~failure_record() {
    if (read() && !ignoring_failure([&] { queue.wait_for(read); })) std::ignore = words.release();
}

void failure_record::raise() const {
    queue.wait_for(read);
    if (const auto failure = failure_in(*words, *owner, *kernel, rank))
        throw kernel_error(*failure);
}

void writer_set::add(std::thread::id writer) {
    if (latest_.load(std::memory_order_relaxed) == writer) return;
    const std::scoped_lock lock(mutex_);
    const std::thread::id before = latest_.exchange(writer);
    if (before != std::thread::id() && std::ranges::count(earlier_, before) == 0)
        earlier_.push_back(before);
}

std::vector<std::thread::id> writer_set::all() const {
    const std::scoped_lock lock(mutex_);
    std::vector<std::thread::id> writers = earlier_;
    if (latest_ != std::thread::id()) writers.push_back(latest_);
    return writers;
}

std::vector<std::thread::id> writer_set::take() {
    const std::scoped_lock lock(mutex_);
    std::vector<std::thread::id> writers = std::exchange(earlier_, {});
    writers.push_back(latest_);
    return writers;
}

const std::shared_ptr<failure_record>&
failure_log::record_for(const std::shared_ptr<const metadata::module>& owner,
                        const metadata::kernel& kernel, int rank) {
    const std::thread::id self = std::this_thread::get_id();
    // A thread's records are closed together, so its open ones are its latest.
    for (auto item = pending_.rbegin(); item != pending_.rend(); ++item) {
        const failure_record& record = **item;
        if (record.thread != self) continue;
        if (record.read()) break;
        if (record.kernel == &kernel && record.rank == rank) return *item;
    }
    if (pending_.size() >= forget_at_) forget_passed();
    auto record = std::make_shared<failure_record>(queue_);
    record->owner = owner;
    record->kernel = &kernel;
    record->rank = rank;
    record->thread = self;
    record->sequence = next_sequence_++;
    if (spare_.empty()) {
        record->buffer = queue_.create_buffer(CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                              sizeof(failure_words), record->words->data());
    } else {
        record->buffer = std::move(spare_.back());
        spare_.pop_back();
    }
    return pending_.emplace_back(std::move(record));
}

void failure_log::close(failure_record& record) {
    if (record.read()) return;
    check(clEnqueueReadBuffer(queue_.commands.next(), record.buffer(), CL_FALSE, 0,
                              sizeof(failure_words), record.words->data(), 0, nullptr,
                              &record.read()),
          "clEnqueueReadBuffer");
}

std::uint64_t failure_log::close_own() {
    const std::thread::id self = std::this_thread::get_id();
    const auto last_closed =
        std::find_if(pending_.rbegin(), pending_.rend(),
                     [&](const auto& record) { return record->thread == self && record->read(); });
    for (auto item = last_closed.base(); item != pending_.end(); ++item)
        if ((*item)->thread == self) close(**item);
    return next_sequence_;
}

void failure_log::recycle(failure_record& record) {
    constexpr std::size_t max_spare = 64;
    if (record.buffer() && spare_.size() < max_spare) spare_.push_back(std::move(record.buffer));
}

/// Events that nobody waits for must not pile up.
void failure_log::forget_passed() {
    std::erase_if(pending_, [&](const auto& record) {
        cl_int status = CL_QUEUED;
        if (record->read()) record->read.getInfo(CL_EVENT_COMMAND_EXECUTION_STATUS, &status);
        if (status != CL_COMPLETE || record->words->front() != 0) return false;
        recycle(*record);
        return true;
    });
    forget_at_ = 2 * pending_.size() + 16;
}

template <class Predicate>
failure_records failure_log::take_if(Predicate concerns) {
    for (const auto& record : pending_)
        if (concerns(record)) close(*record);
    failure_records taken;
    for (auto& record : pending_)
        if (concerns(record)) taken.push_back(std::move(record));
    std::erase(pending_, nullptr);
    return taken;
}

failure_records failure_log::take(std::span<const std::thread::id> others) {
    const std::scoped_lock lock(mutex_);
    return take_locked(others);
}

failure_records failure_log::take_locked(std::span<const std::thread::id> others) {
    const std::thread::id self = std::this_thread::get_id();
    return take_if([&](const auto& record) {
        return record->thread == self || std::ranges::count(others, record->thread) != 0;
    });
}

failure_records failure_log::take_all() {
    const std::scoped_lock lock(mutex_);
    return take_if([](const auto&) { return true; });
}

failure_records failure_log::take_until(std::thread::id thread, std::uint64_t sequence,
                                        const failure_record* own) {
    const std::scoped_lock lock(mutex_);
    return take_if([&](const auto& record) {
        return record.get() == own ||
               (record->thread == thread && sequence > record->sequence && record.use_count() == 1);
    });
}

void failure_log::report(const failure_records& records) {
    if (records.empty()) return;
    for (auto item = records.begin(); item != records.end(); ++item) try {
            (*item)->raise();
        } catch (const kernel_error&) {
            // In front, since a thread's open records must be its latest.
            const std::scoped_lock lock(mutex_);
            std::copy_if(item, records.end(), std::inserter(pending_, pending_.begin()),
                         [&](const auto& later) { return later->thread != (*item)->thread; });
            throw;
        }
    const std::scoped_lock lock(mutex_);
    for (const auto& record : records) recycle(*record);
}

} // namespace cleat::detail
