// matmul.cl: OpenCL C 1.2, written by cleat. matmul.json says how to launch each kernel.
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
#define CLEAT_ASSERT_SIZE(T, bytes) typedef char cleat_size_of_##T[sizeof(T) == bytes ? 1 : -1]

// a * b + c, rounded once on devices that have an instruction for it.
#if defined(FP_FAST_FMAF) || defined(__FMA__) || defined(__ARM_FEATURE_FMA) || \
    defined(__NV_CL_C_VERSION) || (defined(cl_intel_subgroups) && !defined(__x86_64__))
#define cleat_mul_add(a, b, c) fma(a, b, c)
#else
#define cleat_mul_add(a, b, c) ((a) * (b) + (c))
#endif

#if CLEAT_ENTRY == 2
typedef struct {
    int site;
    uchar padding[4];
    long index;
    long extent;
} failure;
CLEAT_ASSERT_SIZE(failure, 24);
#endif

static void matmul_item(long at0, long at1, global float* a, long a_extent1, global float* b,
        long b_extent1, global float* c, long c_extent1) {
    float sum = 0.0f;
    for (int k = 0; k < a_extent1; ++k) {
        sum = cleat_mul_add(a[at0 * a_extent1 + k], b[k * b_extent1 + at1], sum);
    }
    c[at0 * c_extent1 + at1] = sum;
}

#if CLEAT_ENTRY == 0 || CLEAT_ENTRY == 1
// matmul, from matmul.cpp:8
kernel void matmul(global const float* a_buffer, long a_offset, long a_extent1,
        global const float* b_buffer, long b_offset, long b_extent1, global float* c_buffer,
        long c_offset, long c_extent1, long at0_first, long at0_end, long at1_first, long at1_end) {
    global float* a = (global float*)((global uchar*)a_buffer + a_offset);
    global float* b = (global float*)((global uchar*)b_buffer + b_offset);
    global float* c = (global float*)((global uchar*)c_buffer + c_offset);
    long at0 = at0_first + (long)get_global_id(1);
    long at1 = at1_first + (long)get_global_id(0);
    if (at0_first + ((long)get_group_id(1) + 1) * (long)get_local_size(1) <= at0_end
            && at1_first + ((long)get_group_id(0) + 1) * (long)get_local_size(0) <= at1_end) {
        matmul_item(at0, at1, a, a_extent1, b, b_extent1, c, c_extent1);
    } else if (at0 < at0_end && at1 < at1_end) {
        matmul_item(at0, at1, a, a_extent1, b, b_extent1, c, c_extent1);
    }
}
#endif

#if CLEAT_ENTRY == 3 || CLEAT_ENTRY == 4 || CLEAT_ENTRY == 5
// vloadN, vstoreN and convert_T. Some drivers' own take narrow vectors apart lane by lane.
#ifdef __clang__
#define cleat_unaligned(space, T, n, p) ((space struct __attribute__((packed)) { T##n all; }*)(p))->all
#define cleat_load(space, T, n, p) cleat_unaligned(space, T, n, p)
#define cleat_store(space, T, n, p, value) (cleat_unaligned(space, T, n, p) = (value))
#define cleat_convert(T, value) __builtin_convertvector(value, T)
#else
#define cleat_load(space, T, n, p) vload##n(0, p)
#define cleat_store(space, T, n, p, value) vstore##n(value, 0, p)
#define cleat_convert(T, value) convert_##T(value)
#endif
#endif

#if CLEAT_ENTRY == 2
static void matmul_item_checked(long at0, long at1, global float* a, long a_extent0, long a_extent1,
        global float* b, long b_extent0, long b_extent1, global float* c, long c_extent0,
        long c_extent1, failure* failed) {
    float sum = 0.0f;
    for (int k = 0; k < a_extent1; ++k) {
        if ((ulong)k >= (ulong)a_extent1) {
            failed->site = 1;
            failed->index = k;
            failed->extent = a_extent1;
            return;
        }
        if ((ulong)at0 >= (ulong)a_extent0) {
            failed->site = 2;
            failed->index = at0;
            failed->extent = a_extent0;
            return;
        }
        if ((ulong)at1 >= (ulong)b_extent1) {
            failed->site = 3;
            failed->index = at1;
            failed->extent = b_extent1;
            return;
        }
        if ((ulong)k >= (ulong)b_extent0) {
            failed->site = 4;
            failed->index = k;
            failed->extent = b_extent0;
            return;
        }
        sum = cleat_mul_add(a[at0 * a_extent1 + k], b[k * b_extent1 + at1], sum);
    }
    if ((ulong)at1 >= (ulong)c_extent1) {
        failed->site = 5;
        failed->index = at1;
        failed->extent = c_extent1;
        return;
    }
    if ((ulong)at0 >= (ulong)c_extent0) {
        failed->site = 6;
        failed->index = at0;
        failed->extent = c_extent0;
        return;
    }
    c[at0 * c_extent1 + at1] = sum;
}

// matmul (checked), from matmul.cpp:8
kernel void matmul_checked(global const float* a_buffer, long a_offset, long a_extent0,
        long a_extent1, global const float* b_buffer, long b_offset, long b_extent0, long b_extent1,
        global float* c_buffer, long c_offset, long c_extent0, long c_extent1, long at0_first,
        long at0_end, long at1_first, long at1_end, global long* failure_report) {
    global float* a = (global float*)((global uchar*)a_buffer + a_offset);
    global float* b = (global float*)((global uchar*)b_buffer + b_offset);
    global float* c = (global float*)((global uchar*)c_buffer + c_offset);
    long at0 = at0_first + (long)get_global_id(1);
    long at1 = at1_first + (long)get_global_id(0);
    failure failed = {0};
    if (at0_first + ((long)get_group_id(1) + 1) * (long)get_local_size(1) <= at0_end
            && at1_first + ((long)get_group_id(0) + 1) * (long)get_local_size(0) <= at1_end) {
        matmul_item_checked(at0, at1, a, a_extent0, a_extent1, b, b_extent0, b_extent1, c,
                c_extent0, c_extent1, &failed);
    } else if (at0 < at0_end && at1 < at1_end) {
        matmul_item_checked(at0, at1, a, a_extent0, a_extent1, b, b_extent0, b_extent1, c,
                c_extent0, c_extent1, &failed);
    }
    if (failed.site != 0) {
        int earlier = atomic_cmpxchg((global int*)failure_report, 0, failed.site);
        if (earlier == 0) {
            failure_report[1] = at0;
            failure_report[2] = at1;
            failure_report[4] = failed.index;
            failure_report[5] = failed.extent;
        }
    }
}
#endif

#if CLEAT_ENTRY == 3
static void matmul_tile(long at0, int at1, global float* a, long a_extent1, global float* b,
        long b_extent1, global float* c, long c_extent1) {
    float16 sum = (float16)(0.0f);
    float16 sum_2 = (float16)(0.0f);
    float16 sum_3 = (float16)(0.0f);
    float16 sum_4 = (float16)(0.0f);
    float16 sum_5 = (float16)(0.0f);
    float16 sum_6 = (float16)(0.0f);
    float16 sum_7 = (float16)(0.0f);
    float16 sum_8 = (float16)(0.0f);
    float16 sum_9 = (float16)(0.0f);
    float16 sum_10 = (float16)(0.0f);
    float16 sum_11 = (float16)(0.0f);
    float16 sum_12 = (float16)(0.0f);
    float16 sum_13 = (float16)(0.0f);
    float16 sum_14 = (float16)(0.0f);
    float16 sum_15 = (float16)(0.0f);
    float16 sum_16 = (float16)(0.0f);
    float16 sum_17 = (float16)(0.0f);
    float16 sum_18 = (float16)(0.0f);
    float16 sum_19 = (float16)(0.0f);
    float16 sum_20 = (float16)(0.0f);
    float16 sum_21 = (float16)(0.0f);
    float16 sum_22 = (float16)(0.0f);
    float16 sum_23 = (float16)(0.0f);
    float16 sum_24 = (float16)(0.0f);
    for (int k = 0; k < a_extent1; ++k) {
        float loaded = *(global float*)((global uchar*)a + (at0 * a_extent1 + k) * 4);
        float loaded_2 = *(global float*)((global uchar*)a + ((at0 + 1) * a_extent1 + k) * 4);
        float loaded_3 = *(global float*)((global uchar*)a + ((at0 + 2) * a_extent1 + k) * 4);
        float loaded_4 = *(global float*)((global uchar*)a + ((at0 + 3) * a_extent1 + k) * 4);
        float loaded_5 = *(global float*)((global uchar*)a + ((at0 + 4) * a_extent1 + k) * 4);
        float loaded_6 = *(global float*)((global uchar*)a + ((at0 + 5) * a_extent1 + k) * 4);
        float16 run = cleat_load(global, float, 16,
                (global float*)((global uchar*)b + (b_extent1 * ((long)k * 4L) + (long)at1 * 4L)));
        sum = cleat_mul_add((float16)(loaded), run, sum);
        sum_2 = cleat_mul_add((float16)(loaded_2), run, sum_2);
        sum_3 = cleat_mul_add((float16)(loaded_3), run, sum_3);
        sum_4 = cleat_mul_add((float16)(loaded_4), run, sum_4);
        sum_5 = cleat_mul_add((float16)(loaded_5), run, sum_5);
        sum_6 = cleat_mul_add((float16)(loaded_6), run, sum_6);
        float16 run_2 = cleat_load(global, float, 16,
                (global float*)((global uchar*)b
                    + (b_extent1 * ((long)k * 4L) + (long)at1 * 4L + 64)));
        sum_7 = cleat_mul_add((float16)(loaded), run_2, sum_7);
        sum_8 = cleat_mul_add((float16)(loaded_2), run_2, sum_8);
        sum_9 = cleat_mul_add((float16)(loaded_3), run_2, sum_9);
        sum_10 = cleat_mul_add((float16)(loaded_4), run_2, sum_10);
        sum_11 = cleat_mul_add((float16)(loaded_5), run_2, sum_11);
        sum_12 = cleat_mul_add((float16)(loaded_6), run_2, sum_12);
        float16 run_3 = cleat_load(global, float, 16,
                (global float*)((global uchar*)b
                    + (b_extent1 * ((long)k * 4L) + (long)at1 * 4L + 128)));
        sum_13 = cleat_mul_add((float16)(loaded), run_3, sum_13);
        sum_14 = cleat_mul_add((float16)(loaded_2), run_3, sum_14);
        sum_15 = cleat_mul_add((float16)(loaded_3), run_3, sum_15);
        sum_16 = cleat_mul_add((float16)(loaded_4), run_3, sum_16);
        sum_17 = cleat_mul_add((float16)(loaded_5), run_3, sum_17);
        sum_18 = cleat_mul_add((float16)(loaded_6), run_3, sum_18);
        float16 run_4 = cleat_load(global, float, 16,
                (global float*)((global uchar*)b
                    + (b_extent1 * ((long)k * 4L) + (long)at1 * 4L + 192)));
        sum_19 = cleat_mul_add((float16)(loaded), run_4, sum_19);
        sum_20 = cleat_mul_add((float16)(loaded_2), run_4, sum_20);
        sum_21 = cleat_mul_add((float16)(loaded_3), run_4, sum_21);
        sum_22 = cleat_mul_add((float16)(loaded_4), run_4, sum_22);
        sum_23 = cleat_mul_add((float16)(loaded_5), run_4, sum_23);
        sum_24 = cleat_mul_add((float16)(loaded_6), run_4, sum_24);
    }
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4) + (long)at1 * 4L)), sum);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 4) + (long)at1 * 4L)),
            sum_2);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 8) + (long)at1 * 4L)),
            sum_3);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 12) + (long)at1 * 4L)),
            sum_4);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 16) + (long)at1 * 4L)),
            sum_5);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 20) + (long)at1 * 4L)),
            sum_6);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4) + (long)at1 * 4L + 64)),
            sum_7);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 4) + (long)at1 * 4L + 64)),
            sum_8);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 8) + (long)at1 * 4L + 64)),
            sum_9);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 12) + (long)at1 * 4L + 64)),
            sum_10);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 16) + (long)at1 * 4L + 64)),
            sum_11);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 20) + (long)at1 * 4L + 64)),
            sum_12);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4) + (long)at1 * 4L + 128)),
            sum_13);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 4) + (long)at1 * 4L + 128)),
            sum_14);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 8) + (long)at1 * 4L + 128)),
            sum_15);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 12) + (long)at1 * 4L + 128)),
            sum_16);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 16) + (long)at1 * 4L + 128)),
            sum_17);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 20) + (long)at1 * 4L + 128)),
            sum_18);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4) + (long)at1 * 4L + 192)),
            sum_19);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 4) + (long)at1 * 4L + 192)),
            sum_20);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 8) + (long)at1 * 4L + 192)),
            sum_21);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 12) + (long)at1 * 4L + 192)),
            sum_22);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 16) + (long)at1 * 4L + 192)),
            sum_23);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 20) + (long)at1 * 4L + 192)),
            sum_24);
}

// matmul (vector), from matmul.cpp:8
#ifdef cl_intel_vec_len_hint
__attribute__((vec_type_hint(float8)))
#endif
kernel void matmul_vector(global const float* a_buffer, long a_offset, long a_extent1,
        global const float* b_buffer, long b_offset, long b_extent1, global float* c_buffer,
        long c_offset, long c_extent1, long arrays_are_separate, long at0_first, long at0_end,
        long at1_first, long at1_end) {
    global float* a = (global float*)((global uchar*)a_buffer + a_offset);
    global float* b = (global float*)((global uchar*)b_buffer + b_offset);
    global float* c = (global float*)((global uchar*)c_buffer + c_offset);
    long at0 = at0_first + (long)get_global_id(0) * 6;
    long at1 = at1_first + (long)get_global_id(1) * 64;
    if (at0 < at0_end && at1 < at1_end) {
        long at0_tile = at0 <= at0_end - 6 ? at0 : at0_end - 6;
        long at1_tile = at1 <= at1_end - 64 ? at1 : at1_end - 64;
        if ((at0 <= at0_end - 6 || (arrays_are_separate != 0 && at0_first <= at0_end - 6))
                && (at1 <= at1_end - 64
                    || (arrays_are_separate != 0 && at1_first <= at1_end - 64))) {
            matmul_tile(at0_tile, (int)at1_tile, a, a_extent1, b, b_extent1, c, c_extent1);
        } else {
            #pragma clang loop unroll(disable) vectorize(disable)
            for (long k = 0; k < (at1 <= at1_end - 64 ? 64L : at1_end - at1); ++k) {
                #pragma clang loop unroll(disable) vectorize(disable)
                for (long k_2 = 0; k_2 < (at0 <= at0_end - 6 ? 6L : at0_end - at0); ++k_2) {
                    matmul_item(at0 + k_2, at1 + k, a, a_extent1, b, b_extent1, c, c_extent1);
                }
            }
        }
    }
}
#endif

#if CLEAT_ENTRY == 4
static void matmul_tile_global_global(long at0, int at1, global float* a, long a_extent1,
        global float* b, long b_extent1, global float* c, long c_extent1) {
    float16 sum = (float16)(0.0f);
    float16 sum_2 = (float16)(0.0f);
    float16 sum_3 = (float16)(0.0f);
    float16 sum_4 = (float16)(0.0f);
    float16 sum_5 = (float16)(0.0f);
    float16 sum_6 = (float16)(0.0f);
    for (int k = 0; k < a_extent1; ++k) {
        float loaded = *(global float*)((global uchar*)a + (at0 * a_extent1 + k) * 4);
        float loaded_2 = *(global float*)((global uchar*)a + ((at0 + 1) * a_extent1 + k) * 4);
        float loaded_3 = *(global float*)((global uchar*)a + ((at0 + 2) * a_extent1 + k) * 4);
        float loaded_4 = *(global float*)((global uchar*)a + ((at0 + 3) * a_extent1 + k) * 4);
        float loaded_5 = *(global float*)((global uchar*)a + ((at0 + 4) * a_extent1 + k) * 4);
        float loaded_6 = *(global float*)((global uchar*)a + ((at0 + 5) * a_extent1 + k) * 4);
        float16 run = cleat_load(global, float, 16,
                (global float*)((global uchar*)b + (b_extent1 * ((long)k * 4L) + (long)at1 * 4L)));
        sum = cleat_mul_add((float16)(loaded), run, sum);
        sum_2 = cleat_mul_add((float16)(loaded_2), run, sum_2);
        sum_3 = cleat_mul_add((float16)(loaded_3), run, sum_3);
        sum_4 = cleat_mul_add((float16)(loaded_4), run, sum_4);
        sum_5 = cleat_mul_add((float16)(loaded_5), run, sum_5);
        sum_6 = cleat_mul_add((float16)(loaded_6), run, sum_6);
    }
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4) + (long)at1 * 4L)), sum);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 4) + (long)at1 * 4L)),
            sum_2);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 8) + (long)at1 * 4L)),
            sum_3);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 12) + (long)at1 * 4L)),
            sum_4);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 16) + (long)at1 * 4L)),
            sum_5);
    cleat_store(global, float, 16,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 20) + (long)at1 * 4L)),
            sum_6);
}

// matmul (vector), from matmul.cpp:8
#ifdef cl_intel_vec_len_hint
__attribute__((vec_type_hint(float8)))
#endif
kernel void matmul_vector_global_global(global const float* a_buffer, long a_offset, long a_extent1,
        global const float* b_buffer, long b_offset, long b_extent1, global float* c_buffer,
        long c_offset, long c_extent1, long arrays_are_separate, long at0_first, long at0_end,
        long at1_first, long at1_end) {
    global float* a = (global float*)((global uchar*)a_buffer + a_offset);
    global float* b = (global float*)((global uchar*)b_buffer + b_offset);
    global float* c = (global float*)((global uchar*)c_buffer + c_offset);
    long at0 = at0_first + (long)get_global_id(0) * 6;
    long at1 = at1_first + (long)get_global_id(1) * 16;
    if (at0 < at0_end && at1 < at1_end) {
        long at0_tile = at0 <= at0_end - 6 ? at0 : at0_end - 6;
        long at1_tile = at1 <= at1_end - 16 ? at1 : at1_end - 16;
        if ((at0 <= at0_end - 6 || (arrays_are_separate != 0 && at0_first <= at0_end - 6))
                && (at1 <= at1_end - 16
                    || (arrays_are_separate != 0 && at1_first <= at1_end - 16))) {
            matmul_tile_global_global(at0_tile, (int)at1_tile, a, a_extent1, b, b_extent1, c,
                    c_extent1);
        } else {
            #pragma clang loop unroll(disable) vectorize(disable)
            for (long k = 0; k < (at1 <= at1_end - 16 ? 16L : at1_end - at1); ++k) {
                #pragma clang loop unroll(disable) vectorize(disable)
                for (long k_2 = 0; k_2 < (at0 <= at0_end - 6 ? 6L : at0_end - at0); ++k_2) {
                    matmul_item(at0 + k_2, at1 + k, a, a_extent1, b, b_extent1, c, c_extent1);
                }
            }
        }
    }
}
#endif

#if CLEAT_ENTRY == 5
static void matmul_tile_global_global_2(long at0, int at1, global float* a, long a_extent1,
        global float* b, long b_extent1, global float* c, long c_extent1) {
    float8 sum = (float8)(0.0f);
    float8 sum_2 = (float8)(0.0f);
    float8 sum_3 = (float8)(0.0f);
    float8 sum_4 = (float8)(0.0f);
    float8 sum_5 = (float8)(0.0f);
    float8 sum_6 = (float8)(0.0f);
    for (int k = 0; k < a_extent1; ++k) {
        float loaded = *(global float*)((global uchar*)a + (at0 * a_extent1 + k) * 4);
        float loaded_2 = *(global float*)((global uchar*)a + ((at0 + 1) * a_extent1 + k) * 4);
        float loaded_3 = *(global float*)((global uchar*)a + ((at0 + 2) * a_extent1 + k) * 4);
        float loaded_4 = *(global float*)((global uchar*)a + ((at0 + 3) * a_extent1 + k) * 4);
        float loaded_5 = *(global float*)((global uchar*)a + ((at0 + 4) * a_extent1 + k) * 4);
        float loaded_6 = *(global float*)((global uchar*)a + ((at0 + 5) * a_extent1 + k) * 4);
        float8 run = cleat_load(global, float, 8,
                (global float*)((global uchar*)b + (b_extent1 * ((long)k * 4L) + (long)at1 * 4L)));
        sum = cleat_mul_add((float8)(loaded), run, sum);
        sum_2 = cleat_mul_add((float8)(loaded_2), run, sum_2);
        sum_3 = cleat_mul_add((float8)(loaded_3), run, sum_3);
        sum_4 = cleat_mul_add((float8)(loaded_4), run, sum_4);
        sum_5 = cleat_mul_add((float8)(loaded_5), run, sum_5);
        sum_6 = cleat_mul_add((float8)(loaded_6), run, sum_6);
    }
    cleat_store(global, float, 8,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4) + (long)at1 * 4L)), sum);
    cleat_store(global, float, 8,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 4) + (long)at1 * 4L)),
            sum_2);
    cleat_store(global, float, 8,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 8) + (long)at1 * 4L)),
            sum_3);
    cleat_store(global, float, 8,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 12) + (long)at1 * 4L)),
            sum_4);
    cleat_store(global, float, 8,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 16) + (long)at1 * 4L)),
            sum_5);
    cleat_store(global, float, 8,
            (global float*)((global uchar*)c + (c_extent1 * (at0 * 4 + 20) + (long)at1 * 4L)),
            sum_6);
}

// matmul (vector), from matmul.cpp:8
#ifdef cl_intel_vec_len_hint
__attribute__((vec_type_hint(float8)))
#endif
kernel void matmul_vector_global_global_2(global const float* a_buffer, long a_offset,
        long a_extent1, global const float* b_buffer, long b_offset, long b_extent1,
        global float* c_buffer, long c_offset, long c_extent1, long arrays_are_separate,
        long at0_first, long at0_end, long at1_first, long at1_end) {
    global float* a = (global float*)((global uchar*)a_buffer + a_offset);
    global float* b = (global float*)((global uchar*)b_buffer + b_offset);
    global float* c = (global float*)((global uchar*)c_buffer + c_offset);
    long at0 = at0_first + (long)get_global_id(0) * 6;
    long at1 = at1_first + (long)get_global_id(1) * 8;
    if (at0 < at0_end && at1 < at1_end) {
        long at0_tile = at0 <= at0_end - 6 ? at0 : at0_end - 6;
        long at1_tile = at1 <= at1_end - 8 ? at1 : at1_end - 8;
        if ((at0 <= at0_end - 6 || (arrays_are_separate != 0 && at0_first <= at0_end - 6))
                && (at1 <= at1_end - 8 || (arrays_are_separate != 0 && at1_first <= at1_end - 8))) {
            matmul_tile_global_global_2(at0_tile, (int)at1_tile, a, a_extent1, b, b_extent1, c,
                    c_extent1);
        } else {
            #pragma clang loop unroll(disable) vectorize(disable)
            for (long k = 0; k < (at1 <= at1_end - 8 ? 8L : at1_end - at1); ++k) {
                #pragma clang loop unroll(disable) vectorize(disable)
                for (long k_2 = 0; k_2 < (at0 <= at0_end - 6 ? 6L : at0_end - at0); ++k_2) {
                    matmul_item(at0 + k_2, at1 + k, a, a_extent1, b, b_extent1, c, c_extent1);
                }
            }
        }
    }
}
#endif
