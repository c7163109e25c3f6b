// Pinned host memory, which a GPU copies at the speed of its bus, and copies staged through it.
#pragma once

#include "device/queue.hpp"

#include <map>

namespace cleat::detail {

class staging;

/// Host memory that the driver has allocated and mapped. The queue and `known_to` must outlive it.
class pinned_block {
public:
    /// Waits for the queue.
    pinned_block(const device_queue& queue, std::size_t size, staging& known_to);
    pinned_block(const pinned_block&) = delete;
    pinned_block& operator=(const pinned_block&) = delete;
    ~pinned_block();

    char* data() const { return data_; }

private:
    command_queue& commands_;
    staging& known_to_;
    cl::Buffer buffer_;
    char* data_ = nullptr;
};

/// For one executor of a device that has memory of its own.
class staging {
public:
    /// Copies and waits, if staging is faster for this part than the driver's own way. False if
    /// not.
    bool copy(const device_queue& queue, direction way, const cl::Buffer& buffer, const block& part,
              char* host);

private:
    friend pinned_block;
    bool is_pinned(const char* host, std::size_t size);

    std::mutex pinned_mutex_;
    /// The end of each pinned_block, by its start.
    std::map<std::uintptr_t, std::uintptr_t> pinned_;
    /// Held for a whole copy.
    std::mutex blocks_mutex_;
    /// Made by the first copy.
    std::optional<pinned_block> blocks_;
};

} // namespace cleat::detail
