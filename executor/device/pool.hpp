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
    sized_buffer take(const device_queue& queue, std::size_t size, std::size_t most) {
        const std::scoped_lock lock(mutex_);
        auto best = idle_.end();
        for (auto item = idle_.begin(); item != idle_.end(); ++item)
            if (item->size >= size && item->size <= most &&
                (best == idle_.end() || item->size <= best->size))
                best = item;
        if (best == idle_.end()) {
            idle_.reserve(max_idle + 1); // So that giving back cannot fail.
            return {queue.create_buffer(CL_MEM_READ_WRITE, size), size, true};
        }
        sized_buffer found = std::move(*best);
        idle_.erase(best);
        return found;
    }

    void give_back(sized_buffer used) noexcept {
        if (used.size > limit_) return;
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(used));
        std::size_t total = 0;
        for (const sized_buffer& item : idle_) total += item.size;
        while (total > limit_ || idle_.size() > max_idle) {
            total -= idle_.front().size;
            idle_.erase(idle_.begin());
        }
    }

    void clear() noexcept {
        const std::scoped_lock lock(mutex_);
        idle_.clear();
    }

private:
    static constexpr std::size_t max_idle = 64;

    std::size_t limit_;
    std::mutex mutex_;
    /// The oldest first.
    std::vector<sized_buffer> idle_;
};

} // namespace cleat::detail
