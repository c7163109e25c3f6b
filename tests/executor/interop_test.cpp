#include "device/opencl.hpp"
#include "support.hpp"

#include <cleat/interop.hpp>

using namespace cleat;

TEST_SUITE_BEGIN("interop");

TEST_CASE("the caller's queue and memory are adopted, and retained") {
    const cl::Device device(native_device(executor()), true);
    std::vector<float> values{1, 2, 3, 4};
    std::optional<executor> ex;
    buffer<float> x;
    {
        const cl::Context context(device);
        const cl::CommandQueue queue(context, device);
        const cl::Buffer memory(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, 4 * sizeof(float),
                                values.data());
        ex = adopt(queue());
        x = adopt<float>(*ex, memory());
        CHECK(native_queue(*ex) == queue());
        CHECK(native_context(*ex) == context());
        CHECK(native_memory(x) == memory());
        CHECK(adopt<float, 2>(*ex, memory(), {1, 3}).size() == 3);
        CHECK_ERROR(argument_error, (adopt<float, 2>(*ex, memory(), {2, 3})), "24", "16");
        CHECK_ERROR(argument_error, adopt<float>(executor(), memory()), "another context");
    }
    const kernel saxpy = test::handwritten(*ex).kernel("saxpy");
    buffer<float> y(*ex, 4);
    CHECK_ERROR(argument_error, saxpy(2, y, x), "'y'", "CL_MEM_READ_ONLY");
    const event done = saxpy.run_async(2, x, y);
    cl_event launched = native_event(done);
    REQUIRE(clEnqueueReadBuffer(native_queue(*ex), native_memory(y), CL_TRUE,
                                native_offset(y.sub(1, 3)), 12, values.data(), 1, &launched,
                                nullptr) == CL_SUCCESS);
    CHECK(values == std::vector<float>{4, 6, 8, 4});
}

TEST_CASE("what cannot be adopted is refused") {
    const executor ex;
    CHECK_ERROR(argument_error, adopt(nullptr), "null");
    CHECK_ERROR(argument_error, adopt<int>(ex, nullptr), "null");
    cl_int status = CL_SUCCESS;
    const cl::CommandQueue unordered(clCreateCommandQueue(
        native_context(ex), native_device(ex), CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &status));
    if (status == CL_SUCCESS) CHECK_ERROR(argument_error, adopt(unordered()), "out of order");
}

TEST_SUITE_END();
