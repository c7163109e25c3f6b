// Device buffers kept between calls, for host arrays that have to be copied.
#pragma once

#include "device/queue.hpp"

#include <mutex>

namespace cleat::detail {

class buffer_pool {
public:
    /// Keeps at most `limit` idle bytes.
    explicit buffer_pool(std::size_t limit) : limit_(limit) {}

    /// Of at least `size` bytes and at most `most`, holding anything.
    sized_buffer take(const device_queue& queue, std::size_t size, std::size_t most);
    void give_back(sized_buffer used) noexcept;
    void clear() noexcept;

private:
    static constexpr std::size_t max_idle = 64;

    std::size_t limit_;
    std::mutex mutex_;
    /// The oldest first.
    std::vector<sized_buffer> idle_;
};

} // namespace cleat::detail
