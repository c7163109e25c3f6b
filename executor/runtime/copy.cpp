#include "runtime/copy.hpp"

#include <cstring>

namespace cleat::detail {
namespace {

cl_int enqueue(cl_command_queue queue, direction way, const cl::Buffer& buffer, const block& part,
               void* host, std::size_t host_pitch, bool wait, cl::Event& done) {
    const auto run = [&](auto copy) {
        return copy(queue, buffer(), wait, part.offset, part.width, host, 0, nullptr, &done());
    };
    const auto rows = [&](auto copy) {
        // A driver may want the origin to lie within its row, as CUDA's copies do.
        const work_size origin{part.offset % part.pitch, part.offset / part.pitch, 0};
        const work_size host_origin{};
        const work_size size{part.width, part.rows, 1};
        return copy(queue, buffer(), wait, origin.data(), host_origin.data(), size.data(),
                    part.pitch, 0, host_pitch, 0, host, 0, nullptr, &done());
    };
    if (way == direction::upload)
        return part.rows == 1 ? run(clEnqueueWriteBuffer) : rows(clEnqueueWriteBufferRect);
    return part.rows == 1 ? run(clEnqueueReadBuffer) : rows(clEnqueueReadBufferRect);
}

const char* operation_of(direction way, const block& part) {
    if (way == direction::upload)
        return part.rows == 1 ? "clEnqueueWriteBuffer" : "clEnqueueWriteBufferRect";
    return part.rows == 1 ? "clEnqueueReadBuffer" : "clEnqueueReadBufferRect";
}

/// A server that was given up for lost may come back, and must not find the caller's memory then.
cl_int copy_remotely(cl_context context, cl_command_queue queue, direction way,
                     const cl::Buffer& buffer, const block& part, char* host, cl::Event& done) {
    const std::shared_ptr<char[]> staged(new char[part.width * part.rows]);
    for (std::size_t row = 0; row < part.rows && way == direction::upload; ++row)
        std::memcpy(staged.get() + row * part.width, host + row * part.pitch, part.width);
    const auto event = std::make_shared<cl::Event>();
    const cl_int status = call_remote(context, [=] {
        return enqueue(queue, way, buffer, part, staged.get(), part.width, true, *event);
    });
    if (status != CL_SUCCESS) return status;
    for (std::size_t row = 0; row < part.rows && way == direction::download; ++row)
        std::memcpy(host + row * part.pitch, staged.get() + row * part.width, part.width);
    done = *event;
    return status;
}

} // namespace

cl::Event copy_block(executor_state& owner, cl_command_queue queue, direction way,
                     const cl::Buffer& buffer, const block& part, void* host, bool wait) {
    cl::Event done;
    check(owner.watch ? copy_remotely(owner.context(), queue, way, buffer, part,
                                      static_cast<char*>(host), done)
                      : enqueue(queue, way, buffer, part, host, part.pitch, wait, done),
          operation_of(way, part));
    if (wait) wait_for(done); // A blocking call need not say that its command failed.
    owner.usage.count_transfer(way, part.width * part.rows, done);
    return done;
}

} // namespace cleat::detail
