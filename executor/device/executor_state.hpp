// What the public handles point to, on the executor's side.
#pragma once

#include "device/failures.hpp"
#include "device/pool.hpp"
#include "device/staging.hpp"
#include "drivers/host_process.hpp"

#include <algorithm>

namespace cleat::detail {

/// A program to put in the disk cache once it has run.
struct unsaved_binary {
    cl::Program program;
    std::string key;
};

struct algorithm_state;
struct offloaded_state;

struct executor_state {
    /// Works in the caller's context and queue, or else makes its own.
    explicit executor_state(device_traits chosen, cl::Context shared = {},
                            cl::CommandQueue adopted = {});
    executor_state(const executor_state&) = delete;
    executor_state& operator=(const executor_state&) = delete;
    ~executor_state();

    /// The message for a size that one buffer cannot have, or an empty one.
    std::string why_too_large(std::size_t bytes) const;

    /// PoCL's binaries hold machine code only for the launches that have run, so saving waits for
    /// one.
    void save_after_wait(unsaved_binary binary);
    /// Ends every wait: saves binaries, and throws the earliest failure among `records`.
    void after_wait(const failure_records& records);

    /// For copies that are to overlap with the kernels in `commands`.
    command_queue& transfer_commands();

    const device_traits device;
    const bool owns_queue;
    const cl::Context context;
    command_queue commands;
    meter usage{device};
    /// Null unless the device is a local one with memory of its own.
    std::unique_ptr<staging> stages;
    const std::unique_ptr<const device_queue> queue =
        make_queue(device, context, commands, usage, stages.get());
    buffer_pool pool{static_cast<std::size_t>(device.info.global_memory / 4)};
    failure_log failures{*queue};
    source_claims sources;
    /// Made by the first kernel that prints.
    std::mutex output_mutex;
    sized_buffer output;
    /// Made by the first algorithm that runs.
    std::mutex algorithms_mutex;
    std::shared_ptr<algorithm_state> algorithms;
    /// Made by the first lambda that runs.
    std::mutex offloaded_mutex;
    std::shared_ptr<offloaded_state> offloaded;
    /// It serves the executors of the device "host", for all but their lambdas.
    bool is_for_host = false;
    /// The other devices that launches are split across.
    std::vector<std::shared_ptr<executor_state>> siblings;
    std::function<void(double)> progress_listener;

private:
    std::mutex transfer_mutex_;
    std::optional<command_queue> transfer_commands_;
    std::mutex unsaved_mutex_;
    std::vector<unsaved_binary> unsaved_;
};

/// One OpenCL buffer.
struct allocation {
    allocation(std::shared_ptr<executor_state> executor, cl::Buffer handle, std::size_t bytes)
        : owner(std::move(executor)), buffer(std::move(handle)), size(bytes) {}

    static inline std::atomic<std::uint64_t> last_id = 0;
    std::shared_ptr<executor_state> owner;
    /// Host memory that the buffer is bound to.
    std::shared_ptr<void> backing;
    /// Null where the size is 0.
    cl::Buffer buffer;
    std::size_t size;
    /// Never reused, unlike a handle's address.
    std::uint64_t id = ++last_id;
    /// For an adopted sub-buffer, its parent and its place there.
    cl_mem root = buffer();
    std::size_t origin = 0;
    /// Whether it is known to start at a multiple of 16 on the device.
    bool is_aligned = true;
    bool kernels_may_write = true;
    std::atomic<int> mappings = 0;
    /// What its views start at, or 0 until there is one.
    std::atomic<std::uintptr_t> address = 0;
    /// Reading reports their failures.
    writer_set writers;
};

/// What the executors of the device "host" share. It is opened when one first needs a device.
const std::shared_ptr<executor_state>& state_for_host();

/// The runtime's way into the public handles.
struct access {
    template <class Handle>
    static const auto& state(const Handle& handle) {
        refuse_if_forked();
        if (handle.state_) return handle.state_;
        if constexpr (std::is_same_v<Handle, executor>)
            if (handle.is_host_) return state_for_host();
        throw argument_error("the handle is empty: it was moved from");
    }

    static bool is_host(const executor& handle) { return handle.is_host_; }

    static const event_state* state_or_null(const event& handle) { return handle.state_.get(); }

    template <class Handle, class State>
    static Handle make(std::shared_ptr<State> state) {
        if constexpr (std::is_same_v<Handle, executor>) {
            return executor(std::move(state));
        } else {
            Handle handle;
            handle.state_ = std::move(state);
            return handle;
        }
    }

    static device_memory whole(std::shared_ptr<allocation> storage) {
        device_memory memory;
        memory.size_ = storage->size;
        memory.allocation_ = std::move(storage);
        return memory;
    }

    static device_memory whole_of(const device_memory& part) { return whole(part.allocation_); }

    /// Null for memory that was moved from.
    static allocation* storage(const device_memory& memory) { return memory.allocation_.get(); }
    static std::size_t offset(const device_memory& memory) { return memory.offset_; }
};

struct event_state {
    std::shared_ptr<executor_state> owner;
    /// Null where nothing was launched.
    cl::Event launch;
    /// Null unless `launch` is a second pass.
    cl::Event first_pass;
    std::shared_ptr<failure_record> record;
    std::thread::id thread;
    std::uint64_t sequence = 0;
    /// Of a launch that was over before its event was made.
    std::exception_ptr failure;
    /// Of a split launch, by the host's clock.
    double seconds = 0;
};

} // namespace cleat::detail
