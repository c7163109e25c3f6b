#include "device/staging.hpp"

#include <bit>
#include <cstring>
#include <future>

namespace cleat::detail {
namespace {

constexpr std::size_t block_size = 2 << 20;
/// A smaller copy would not repay starting the threads.
constexpr std::size_t fewest_blocks = 4;
constexpr std::size_t most_threads = 8;
/// One is filled while the device reads the other.
constexpr std::size_t blocks_per_thread = 2;

std::uintptr_t address_of(const char* host) { return std::bit_cast<std::uintptr_t>(host); }

/// Threads take its pieces in turn, so that their copies on the host overlap the device's.
struct staged_copy {
    const device_queue& queue;
    cl_command_queue commands;
    const cl::Buffer& buffer;
    const block& part;
    char* host;
    std::atomic<std::size_t> next_piece = 0;
    /// That of the thread which asks for the copy.
    const std::string kernel = profile::current_kernel();

    void count(bool is_upload, std::size_t size, const cl::Event& command) const {
        const profile::on_behalf_of charged(queue.usage.timeline.get(), kernel);
        queue.usage.count_copy(is_upload, size, command);
    }

    /// Where the piece starts, and its size, which is 0 once none is left.
    std::pair<std::size_t, std::size_t> take() {
        const std::size_t start = std::min(next_piece.fetch_add(block_size), part.width);
        return {start, std::min(block_size, part.width - start)};
    }

    void upload(char* blocks) {
        std::array<cl::Event, blocks_per_thread> sent;
        for (std::size_t turn = 0;; turn = (turn + 1) % sent.size()) {
            const auto [start, size] = take();
            if (size == 0) break;
            char* pinned = blocks + turn * block_size;
            queue.wait_for(std::exchange(sent[turn], {}));
            std::memcpy(pinned, host + start, size);
            check(clEnqueueWriteBuffer(commands, buffer(), CL_FALSE, part.offset + start, size,
                                       pinned, 0, nullptr, &sent[turn]()),
                  "clEnqueueWriteBuffer");
            check(clFlush(commands), "clFlush");
            count(true, size, sent[turn]);
        }
        for (const cl::Event& each : sent) queue.wait_for(each);
    }

    void download(char* pinned) {
        while (true) {
            const auto [start, size] = take();
            if (size == 0) break;
            cl::Event read;
            check(clEnqueueReadBuffer(commands, buffer(), CL_TRUE, part.offset + start, size,
                                      pinned, 0, nullptr, &read()),
                  "clEnqueueReadBuffer");
            queue.wait_for(read);
            count(false, size, read);
            std::memcpy(host + start, pinned, size);
        }
    }
};

} // namespace

pinned_block::pinned_block(const device_queue& queue, std::size_t size, staging& known_to)
    : commands_(queue.commands), known_to_(known_to),
      buffer_(queue.create_buffer(CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size)) {
    data_ = static_cast<char*>(checked("clEnqueueMapBuffer", [&](cl_int* status) {
        return clEnqueueMapBuffer(commands_.next(), buffer_(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                  0, size, 0, nullptr, nullptr, status);
    }));
    const std::scoped_lock lock(known_to_.pinned_mutex_);
    known_to_.pinned_[address_of(data_)] = address_of(data_) + size;
}

pinned_block::~pinned_block() {
    {
        const std::scoped_lock lock(known_to_.pinned_mutex_);
        known_to_.pinned_.erase(address_of(data_));
    }
    // No other command uses the buffer, so this one needs no place in their order.
    clEnqueueUnmapMemObject(commands_.current(), buffer_(), data_, 0, nullptr, nullptr);
    clFlush(commands_.current());
}

bool staging::is_pinned(const char* host, std::size_t size) {
    const std::scoped_lock lock(pinned_mutex_);
    const auto after = pinned_.upper_bound(address_of(host));
    return after != pinned_.begin() && address_of(host) + size <= std::prev(after)->second;
}

bool staging::copy(const device_queue& queue, direction way, const cl::Buffer& buffer,
                   const block& part, char* host) {
    if (part.rows != 1 || part.width < fewest_blocks * block_size || is_pinned(host, part.width))
        return false;
    // One thread would only do what the driver does by itself.
    const auto threads = std::min<std::size_t>(std::thread::hardware_concurrency(), most_threads);
    if (threads < 2) return false;

    queue.finish(); // Before the locks, which would stop other threads for as long as kernels run.
    const std::scoped_lock lock(blocks_mutex_);
    constexpr std::size_t share = blocks_per_thread * block_size;
    // Pinned memory is scarce, and the copy can do without.
    if (!blocks_) ignoring_failure([&] { blocks_.emplace(queue, threads * share, *this); });
    if (!blocks_) return false;

    // Another thread's kernel must see all of the copy or none of it.
    const command_queue::turn alone = queue.commands.next_alone(queue.usage.profiling_needed());
    staged_copy job{queue, alone, buffer, part, host};
    try {
        std::vector<std::future<void>> outcomes;
        for (std::size_t at = 0; at < std::min(threads, part.width / block_size); ++at)
            outcomes.push_back(
                std::async(at == 0 ? std::launch::deferred : std::launch::async,
                           way == direction::upload ? &staged_copy::upload : &staged_copy::download,
                           &job, blocks_->data() + at * share));
        for (std::future<void>& outcome : outcomes) outcome.get();
    } catch (...) {
        queue.finish_quietly(); // The next copy must find the blocks idle.
        throw;
    }
    return true;
}

} // namespace cleat::detail
