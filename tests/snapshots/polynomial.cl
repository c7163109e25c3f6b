// polynomial.cl: OpenCL C 1.2, written by cleat. polynomial.json says how to launch each kernel.
// -DCLEAT_ENTRY=N builds one entry alone; by default all the portable ones are built.
#ifndef CLEAT_ENTRY
#define CLEAT_ENTRY 0
#endif
#ifdef __clang__
#pragma clang diagnostic ignored "-Weverything"
#endif

#if CLEAT_ENTRY == 0 || CLEAT_ENTRY == 1
// polynomial, from polynomial.cpp:8
kernel void polynomial(global const float* x_buffer, long x_offset,
        global const float* coefficients_buffer, long coefficients_offset, int count,
        global float* y_buffer, long y_offset) {
    global float* x = (global float*)((global uchar*)x_buffer + x_offset);
    global float* coefficients =
        (global float*)((global uchar*)coefficients_buffer + coefficients_offset);
    global float* y = (global float*)((global uchar*)y_buffer + y_offset);
    ulong i = get_global_id(0);
    float sum = 0.0f;
    for (int k = 0; k < count; ++k) {
        sum = sum * x[i] + coefficients[k];
    }
    y[i] = sum;
}
#endif

#if CLEAT_ENTRY == 2
// polynomial (constant), from polynomial.cpp:8
kernel void polynomial_constant(global const float* x_buffer, long x_offset,
        constant float* coefficients_buffer, long coefficients_offset, int count,
        global float* y_buffer, long y_offset) {
    global float* x = (global float*)((global uchar*)x_buffer + x_offset);
    constant float* coefficients =
        (constant float*)((constant uchar*)coefficients_buffer + coefficients_offset);
    global float* y = (global float*)((global uchar*)y_buffer + y_offset);
    ulong i = get_global_id(0);
    float sum = 0.0f;
    for (int k = 0; k < count; ++k) {
        sum = sum * x[i] + coefficients[k];
    }
    y[i] = sum;
}
#endif
