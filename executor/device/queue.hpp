// An in-order queue. Every call that waits for a device, or shows it host memory, is made here.
#pragma once

#include "device/devices.hpp"
#include "device/meter.hpp"

#include <functional>
#include <stop_token>

namespace cleat::detail {

enum class direction { upload, download };

/// `queued` may give a null event. So may any copy that is over already.
enum class copy_mode { queued, watched, blocking };

class staging;

struct sized_buffer {
    cl::Buffer buffer;
    std::size_t size = 0;
    bool is_from_pool = false;
};

/// Refers to its OpenCL objects, which must outlive it.
class device_queue {
public:
    /// Without `stages`, large copies too are left to the driver.
    device_queue(const cl::Context& context, command_queue& commands, meter& usage,
                 staging* stages = nullptr)
        : context(context), commands(commands), usage(usage), stages_(stages) {}
    virtual ~device_queue() = default;

    /// Makes an OpenCL call that may wait for the device. On a remote device it may go on after
    /// this has thrown, so it must own all that it touches, but for the queue.
    virtual cl_int call(const std::function<cl_int()>& blocking) const { return blocking(); }

    /// Without `host`, the size is rounded up to whole words.
    virtual cl::Buffer create_buffer(cl_mem_flags flags, std::size_t size,
                                     const void* host = nullptr) const;
    /// Releasing a buffer may wait too.
    virtual void release(cl::Buffer& buffer) const noexcept { buffer = cl::Buffer(); }

    /// Queues the copy of `part`, whose offset is the one in the buffer and which starts at `host`.
    cl::Event copy(direction way, const cl::Buffer& buffer, const block& part, void* host,
                   copy_mode mode) const;
    void read(const cl::Buffer& buffer, std::size_t offset, std::size_t size, void* host) const;
    void write(const cl::Buffer& buffer, std::size_t offset, std::size_t size,
               const void* host) const;

    /// Queues a command that stays within the device's memory, by enqueue(queue, event).
    void queue_command(const char* name, std::size_t bytes, const auto& enqueue) const {
        cl::Event done;
        enqueue(commands.next(usage.profiling_needed()), usage.timeline ? &done() : nullptr);
        if (done()) usage.timeline->add(profile::kind::command, name, bytes, probe_for(done));
    }

    /// Throws if the command failed. It may be null.
    void wait_for(const cl::Event& command) const;
    void finish() const;
    void finish_quietly() const noexcept {
        ignoring_failure([&] { finish(); });
    }

    const cl::Context& context;
    command_queue& commands;
    meter& usage;

protected:
    virtual cl_int enqueue_copy(direction way, const cl::Buffer& buffer, const block& part,
                                char* host, bool blocks, cl_event* done) const {
        return enqueue_rows(commands.next(usage.profiling_needed()), way, buffer, part, host,
                            part.pitch, blocks, done);
    }

    static cl_int enqueue_rows(cl_command_queue queue, direction way, const cl::Buffer& buffer,
                               const block& part, void* host, std::size_t host_pitch, bool blocks,
                               cl_event* done);

private:
    staging* stages_;
};

/// A queue of the kind that the device needs. Once `stop` is requested, calls that wait for a
/// remote device throw device_error. That is safe since such a device never has the caller's
/// memory.
std::unique_ptr<device_queue> make_queue(const device_traits& device, const cl::Context& context,
                                         command_queue& commands, meter& usage, staging* stages,
                                         std::stop_token stop = {});

} // namespace cleat::detail
