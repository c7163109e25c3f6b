#include "runtime/pool.hpp"

#include <algorithm>

namespace cleat::detail {

sized_buffer buffer_pool::take(const cl::Context& context, std::size_t size) {
    const std::scoped_lock lock(mutex_);
    auto best = idle_.end();
    for (auto item = idle_.begin(); item != idle_.end(); ++item)
        if (item->size >= size && item->size / 2 <= size &&
            (best == idle_.end() || item->size <= best->size))
            best = item;
    if (best == idle_.end()) {
        idle_.reserve(max_idle + 1); // So that giving back cannot fail.
        return {create_buffer(context, CL_MEM_READ_WRITE, size), size};
    }
    sized_buffer found = std::move(*best);
    idle_.erase(best);
    return found;
}

void buffer_pool::give_back(sized_buffer used) noexcept {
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

void buffer_pool::clear() noexcept {
    const std::scoped_lock lock(mutex_);
    idle_.clear();
}

} // namespace cleat::detail
