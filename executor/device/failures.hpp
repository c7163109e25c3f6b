// Carries the failures of work-items back to whoever waits.
//
// Queued launches of one kernel from one thread share a record, so that they cost no allocation and
// no read-back. A wait closes the records that concern it by queueing a read of each.
#pragma once

#include "device/queue.hpp"

#include <thread>

namespace cleat::detail {

/// What a failure buffer holds.
using failure_words = std::array<std::int64_t, 8>;

/// Nothing if no work-item failed. `bounds_note` is added to the message of a bounds check.
std::optional<kernel_error> failure_in(const failure_words& words, const metadata::module& owner,
                                       const metadata::kernel& kernel, int rank,
                                       const char* bounds_note = "");

struct failure_record {
    explicit failure_record(const device_queue& read_by) : queue(read_by) {}
    failure_record(const failure_record&) = delete;
    failure_record& operator=(const failure_record&) = delete;
    ~failure_record();

    /// Waits for the read, and throws kernel_error if a work-item failed.
    void raise() const;

    const device_queue& queue;
    std::shared_ptr<const metadata::module> owner;
    const metadata::kernel* kernel = nullptr;
    int rank = 0;
    std::thread::id thread;
    std::uint64_t sequence = 0;
    cl::Buffer buffer;
    /// Null while launches may still use the record.
    cl::Event read;
    std::unique_ptr<failure_words> words = std::make_unique<failure_words>();
};

using failure_records = std::vector<std::shared_ptr<failure_record>>;

/// The threads whose queued work has written to a buffer. One thread costs no lock or allocation.
class writer_set {
public:
    void add(std::thread::id writer);
    std::vector<std::thread::id> all() const;
    /// For a wait, after which only the latest is kept.
    std::vector<std::thread::id> take();

private:
    std::atomic<std::thread::id> latest_;
    mutable std::mutex mutex_;
    std::vector<std::thread::id> earlier_;
};

class failure_log {
public:
    explicit failure_log(const device_queue& queue) : queue_(queue) {}

    /// To be held from record_for() until the launch is queued, and for the two calls after it.
    std::unique_lock<std::mutex> lock() { return std::unique_lock(mutex_); }

    /// The calling thread's open record for a kernel.
    const std::shared_ptr<failure_record>&
    record_for(const std::shared_ptr<const metadata::module>& owner, const metadata::kernel& kernel,
               int rank);

    /// Closes the calling thread's records, and gives a number above all their sequence numbers.
    std::uint64_t close_own();

    /// Closes and hands over the records of the calling thread and of `others`.
    failure_records take_locked(std::span<const std::thread::id> others = {});

    /// The same, for a caller that does not hold the lock. So are all that follow.
    failure_records take(std::span<const std::thread::id> others = {});
    failure_records take_all();
    /// An event's own record, and those that its thread closed before it and no event holds.
    failure_records take_until(std::thread::id thread, std::uint64_t sequence,
                               const failure_record* own);

    /// Waits for the records and throws the earliest failure. Other threads' later records stay
    /// pending.
    void report(const failure_records& records);

private:
    void close(failure_record& record);
    void recycle(failure_record& record);
    void forget_passed();
    template <class Predicate>
    failure_records take_if(Predicate concerns);

    const device_queue& queue_;
    std::mutex mutex_;
    failure_records pending_;
    std::size_t forget_at_ = 0;
    /// Buffers that hold zeros.
    std::vector<cl::Buffer> spare_;
    std::uint64_t next_sequence_ = 0;
};

} // namespace cleat::detail
