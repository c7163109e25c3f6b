// An in-order queue. Every call that waits for a device, or shows it host memory, is made here.
#pragma once

#include "device/devices.hpp"
#include "device/meter.hpp"

#include <functional>
#include <stop_token>

namespace cleat::detail {

enum class direction { upload, download };

struct sized_buffer {
    cl::Buffer buffer;
    std::size_t size = 0;
    bool is_from_pool = false;
};

/// Refers to its OpenCL objects, which must outlive it.
class device_queue {
public:
    device_queue(const cl::Context& context, const cl::CommandQueue& commands, meter& usage)
        : context(context), commands(commands), usage_(usage) {}
    virtual ~device_queue() = default;

    /// Makes an OpenCL call that may wait for the device. On a remote device it may go on after
    /// this has thrown, so it must own all that it touches, but for the queue.
    virtual cl_int call(const std::function<cl_int()>& blocking) const { return blocking(); }

    virtual cl::Buffer create_buffer(cl_mem_flags flags, std::size_t size,
                                     const void* host = nullptr) const;
    /// Releasing a buffer may wait too.
    virtual void release(cl::Buffer& buffer) const noexcept { buffer = cl::Buffer(); }

    /// Queues the copy of `part`, whose offset is the one in the buffer and which starts at `host`.
    cl::Event copy(direction way, const cl::Buffer& buffer, const block& part, void* host,
                   bool blocks = false) const;
    void read(const cl::Buffer& buffer, std::size_t offset, std::size_t size, void* host) const;
    void write(const cl::Buffer& buffer, std::size_t offset, std::size_t size,
               const void* host) const;

    /// Throws if the command failed.
    void wait_for(const cl::Event& command) const;
    void finish() const;
    void finish_quietly() const noexcept {
        ignoring_failure([&] { finish(); });
    }

    const cl::Context& context;
    const cl::CommandQueue& commands;

protected:
    virtual cl_int enqueue_copy(direction way, const cl::Buffer& buffer, const block& part,
                                char* host, bool blocks, cl::Event& done) const {
        return enqueue_rows(commands(), way, buffer, part, host, part.pitch, blocks, done);
    }

    static cl_int enqueue_rows(cl_command_queue queue, direction way, const cl::Buffer& buffer,
                               const block& part, void* host, std::size_t host_pitch, bool blocks,
                               cl::Event& done);

private:
    meter& usage_;
};

/// A queue of the kind that the device needs. Once `stop` is requested, calls that wait for a
/// remote device throw device_error. That is safe since such a device never has the caller's
/// memory.
std::unique_ptr<device_queue> make_queue(const device_traits& device, const cl::Context& context,
                                         const cl::CommandQueue& commands, meter& usage,
                                         std::stop_token stop = {});

} // namespace cleat::detail
