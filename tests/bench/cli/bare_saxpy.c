/* The least that an OpenCL program must do to print saxpy's result: what `cleat run` is timed
   against. The driver's own cache serves the build. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <stdio.h>

int main(void) {
    const char* source = "kernel void saxpy(float a, global const float* x, global float* y) {"
                         "    size_t i = get_global_id(0);"
                         "    y[i] += a * x[i];"
                         "}";
    const float a = 2;
    float x[] = {1, 2, 3};
    float y[] = {10, 20, 30};
    const size_t count = 3;

    cl_platform_id platforms[8];
    cl_uint found = 0;
    cl_device_id device = NULL;
    clGetPlatformIDs(8, platforms, &found);
    for (cl_uint k = 0; k < found && k < 8 && !device; ++k)
        clGetDeviceIDs(platforms[k], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 1, &device, "", NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "saxpy", NULL);
    cl_mem x_buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof x, x, NULL);
    cl_mem y_buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof y, y, NULL);
    clSetKernelArg(kernel, 0, sizeof a, &a);
    clSetKernelArg(kernel, 1, sizeof(cl_mem), &x_buffer);
    clSetKernelArg(kernel, 2, sizeof(cl_mem), &y_buffer);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL);
    /* Any failure above makes this one fail, or leaves a result that the benchmark rejects. */
    if (clEnqueueReadBuffer(queue, y_buffer, CL_TRUE, 0, sizeof y, y, 0, NULL, NULL)) return 1;
    printf("[%.1f %.1f %.1f]\n", y[0], y[1], y[2]);
    return 0;
}
