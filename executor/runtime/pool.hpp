// Device buffers kept between calls, for host arrays that have to be copied.
#pragma once

#include "runtime/opencl.hpp"

#include <mutex>

namespace cleat::detail {

struct sized_buffer {
    cl::Buffer buffer;
    std::size_t size = 0;
};

class buffer_pool {
public:
    /// Keeps at most `limit` idle bytes.
    explicit buffer_pool(std::size_t limit) : limit_(limit) {}

    /// Of at least `size` bytes and at most twice that, holding anything.
    sized_buffer take(const cl::Context& context, std::size_t size);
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
