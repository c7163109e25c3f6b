#include "device/queue.hpp"

#include "device/staging.hpp"

namespace cleat::detail {

cl::Buffer device_queue::create_buffer(cl_mem_flags flags, std::size_t size,
                                       const void* host) const {
    return create<cl::Buffer>("clCreateBuffer", context, flags, host ? size : in_whole_words(size),
                              const_cast<void*>(host));
}

cl_int device_queue::enqueue_rows(cl_command_queue queue, direction way, const cl::Buffer& buffer,
                                  const block& part, void* host, std::size_t host_pitch,
                                  bool blocks, cl_event* done) {
    const auto run = [&](auto copy) {
        return copy(queue, buffer(), blocks, part.offset, part.width, host, 0, nullptr, done);
    };
    const auto rows = [&](auto copy) {
        // A driver may want the origin to lie within its row, as CUDA's copies do.
        const work_size origin{part.offset % part.pitch, part.offset / part.pitch, 0};
        const work_size host_origin{};
        const work_size size{part.width, part.rows, 1};
        return copy(queue, buffer(), blocks, origin.data(), host_origin.data(), size.data(),
                    part.pitch, 0, host_pitch, 0, host, 0, nullptr, done);
    };
    if (way == direction::upload)
        return part.rows == 1 ? run(clEnqueueWriteBuffer) : rows(clEnqueueWriteBufferRect);
    return part.rows == 1 ? run(clEnqueueReadBuffer) : rows(clEnqueueReadBufferRect);
}

cl::Event device_queue::copy(direction way, const cl::Buffer& buffer, const block& part, void* host,
                             copy_mode mode) const {
    const bool up = way == direction::upload;
    cl::Event done;
    if (stages_ && stages_->copy(*this, way, buffer, part, static_cast<char*>(host))) return done;
    check(enqueue_copy(way, buffer, part, static_cast<char*>(host), mode == copy_mode::blocking,
                       mode != copy_mode::queued || usage.wants_times() ? &done() : nullptr),
          part.rows == 1 ? (up ? "clEnqueueWriteBuffer" : "clEnqueueReadBuffer")
                         : (up ? "clEnqueueWriteBufferRect" : "clEnqueueReadBufferRect"));
    // A blocking call need not say that its command failed.
    if (mode == copy_mode::blocking) wait_for(done);
    usage.count_copy(up, part.width * part.rows, done);
    return done;
}

void device_queue::read(const cl::Buffer& buffer, std::size_t offset, std::size_t size,
                        void* host) const {
    if (size != 0)
        copy(direction::download, buffer, {.offset = offset, .width = size}, host,
             copy_mode::blocking);
}

void device_queue::write(const cl::Buffer& buffer, std::size_t offset, std::size_t size,
                         const void* host) const {
    if (size != 0)
        copy(direction::upload, buffer, {.offset = offset, .width = size}, const_cast<void*>(host),
             copy_mode::blocking);
}

void device_queue::wait_for(const cl::Event& command) const {
    if (!command()) return;
    cl_int status = call([command] { return command.wait(); });
    if (status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
        status = std::min(query<CL_EVENT_COMMAND_EXECUTION_STATUS>(command, "clGetEventInfo"), -1);
    check(status, "clWaitForEvents");
}

void device_queue::finish() const {
    check(call([queue = commands.current()] { return clFinish(queue); }), "clFinish");
}

} // namespace cleat::detail
