#include "twin.hpp"

namespace bench {
namespace {

void check(cl_int status, const char* call) {
    if (status != CL_SUCCESS)
        throw cleat::device_error(std::string(call) + " gave " + std::to_string(status));
}

/// The arithmetic that cleat asks for by default.
std::string standard_options(cl_device_id device) {
    cl_device_fp_config abilities = 0;
    check(
        clGetDeviceInfo(device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof abilities, &abilities, nullptr),
        "clGetDeviceInfo");
    const bool can_round = (abilities & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
    return can_round ? "-cl-std=CL1.2 -cl-fp32-correctly-rounded-divide-sqrt " : "-cl-std=CL1.2 ";
}

} // namespace

twin::twin(const cleat::executor& device, const std::string& source, const std::string& options,
           bool padded)
    : queue_(native_queue(device)) {
    const char* parts[] = {padded ? "#define GUARD(in_range) if (!(in_range)) return\n"
                                  : "#define GUARD(in_range)\n",
                           source.c_str()};
    cl_int status = CL_SUCCESS;
    const std::shared_ptr<_cl_program> program(
        clCreateProgramWithSource(native_context(device), 2, parts, nullptr, &status),
        clReleaseProgram);
    check(status, "clCreateProgramWithSource");

    cl_device_id id = native_device(device);
    if (clBuildProgram(program.get(), 1, &id, (standard_options(id) + options).c_str(), nullptr,
                       nullptr) != CL_SUCCESS) {
        std::vector<char> log(1 << 16);
        clGetProgramBuildInfo(program.get(), id, CL_PROGRAM_BUILD_LOG, log.size() - 1, log.data(),
                              nullptr);
        throw cleat::build_error(log.data());
    }
    cl_kernel made = nullptr;
    check(clCreateKernelsInProgram(program.get(), 1, &made, nullptr), "clCreateKernelsInProgram");
    kernel_.reset(made, clReleaseKernel);
}

void twin::add_bytes(const void* bytes, std::size_t size) {
    check(clSetKernelArg(kernel_.get(), arguments_++, size, bytes), "clSetKernelArg");
}

void twin::add_memory(const cleat::detail::device_memory& memory) {
    cl_mem handle = memory_handle(memory);
    add_bytes(&handle, sizeof(cl_mem));
}

void twin::enqueue(const cleat::shape& range, const cleat::shape& group) const {
    std::size_t global[3];
    std::size_t local[3];
    for (int axis = 0; axis < range.rank(); ++axis) {
        const int dimension = range.rank() - 1 - axis;
        local[dimension] = group.rank() == 0 ? 1 : group[axis];
        global[dimension] =
            (range[axis] + local[dimension] - 1) / local[dimension] * local[dimension];
    }
    check(clEnqueueNDRangeKernel(queue_, kernel_.get(), range.rank(), nullptr, global,
                                 group.rank() == 0 ? nullptr : local, 0, nullptr, nullptr),
          "clEnqueueNDRangeKernel");
}

} // namespace bench
