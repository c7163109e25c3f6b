// polynomial.cl: OpenCL C 1.2, written by cleat. polynomial.json says how to launch each kernel.
// -DCLEAT_ENTRY=N builds one entry alone; by default all the portable ones are built.
#ifndef CLEAT_ENTRY
#define CLEAT_ENTRY 0
#endif
#ifdef __clang__
#pragma clang diagnostic ignored "-Weverything"
#endif
#ifndef __FAST_RELAXED_MATH__
#pragma OPENCL FP_CONTRACT OFF
#endif

// a * b + c, rounded once on devices that have an instruction for it.
#if defined(FP_FAST_FMAF) || defined(__FMA__) || defined(__ARM_FEATURE_FMA) || \
    defined(__NV_CL_C_VERSION) || (defined(cl_intel_subgroups) && !defined(__x86_64__))
#define cleat_mul_add(a, b, c) fma(a, b, c)
#else
#define cleat_mul_add(a, b, c) ((a) * (b) + (c))
#endif

// Before a loop: Intel's CPU runtime would vectorise it, and so add its floats in another order.
#if defined(cl_intel_vec_len_hint) && !defined(__FAST_RELAXED_MATH__)
#define cleat_in_order() _Pragma("clang loop vectorize(disable)")
#else
#define cleat_in_order()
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
    cleat_in_order()
    for (int k = 0; k < count; ++k) {
        sum = cleat_mul_add(sum, x[i], coefficients[k]);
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
    cleat_in_order()
    for (int k = 0; k < count; ++k) {
        sum = cleat_mul_add(sum, x[i], coefficients[k]);
    }
    y[i] = sum;
}
#endif
