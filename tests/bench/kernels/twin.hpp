// A kernel in plain OpenCL C, built and launched with OpenCL's own calls.
#pragma once

#include <cleat/interop.hpp>

#include <memory>
#include <string>
#include <vector>

namespace bench {

class twin {
public:
    /// The source has one kernel. With `padded`, its GUARD(in_range) returns where that is false.
    twin(const cleat::executor& device, const std::string& source, const std::string& options,
         bool padded);

    /// Sets the next argument.
    void add_bytes(const void* bytes, std::size_t size);
    void add_memory(const cleat::detail::device_memory& memory);

    /// In array order. The range is rounded up to whole groups; without a group the driver picks.
    void enqueue(const cleat::shape& range, const cleat::shape& group) const;

private:
    cl_command_queue queue_;
    std::shared_ptr<_cl_kernel> kernel_;
    cl_uint arguments_ = 0;
};

} // namespace bench
