// tiled_matmul.cl: OpenCL C 1.2, written by cleat. tiled_matmul.json says how to launch each kernel.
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

// Before a loop: Intel's CPU runtime would vectorise it, and so add its floats in another order.
#if defined(cl_intel_vec_len_hint) && !defined(__FAST_RELAXED_MATH__)
#define cleat_in_order() _Pragma("clang loop vectorize(disable)")
#else
#define cleat_in_order()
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

#if CLEAT_ENTRY == 0 || CLEAT_ENTRY == 1
// tiled_matmul, from tiled_matmul.cpp:10
__attribute__((reqd_work_group_size(16, 16, 1)))
kernel void tiled_matmul(global const float* a_buffer, long a_offset, long a_extent0,
        long a_extent1, global const float* b_buffer, long b_offset, long b_extent0, long b_extent1,
        global float* c_buffer, long c_offset, long c_extent0, long c_extent1,
        long at_global0_first, long at_global1_first) {
    local float a_tile[16][16];
    local float b_tile[16][16];
    global float* a = (global float*)((global uchar*)a_buffer + a_offset);
    global float* b = (global float*)((global uchar*)b_buffer + b_offset);
    global float* c = (global float*)((global uchar*)c_buffer + c_offset);
    long at_global0 = at_global0_first + (long)get_global_id(1);
    long at_global1 = at_global1_first + (long)get_global_id(0);
    long at_local0 = (long)get_local_id(1);
    long at_local1 = (long)get_local_id(0);
    float sum = 0.0f;
    cleat_in_order()
    for (long first = 0; first < a_extent1; first += 16) {
        a_tile[at_local0][at_local1] = at_global0 < a_extent0 && first + at_local1 < a_extent1
            ? a[at_global0 * a_extent1 + (first + at_local1)] : 0.0f;
        b_tile[at_local0][at_local1] = first + at_local0 < b_extent0 && at_global1 < b_extent1
            ? b[(first + at_local0) * b_extent1 + at_global1] : 0.0f;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        cleat_in_order()
        for (int k = 0; k < 16; ++k) {
            sum = cleat_mul_add(a_tile[at_local0][k], b_tile[k][at_local1], sum);
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
    if (at_global0 < c_extent0 && at_global1 < c_extent1) {
        c[at_global0 * c_extent1 + at_global1] = sum;
    }
}
#endif

#if CLEAT_ENTRY == 2
#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(CLEAT_SAFE_PASSES)
__attribute__((noinline))
#else
__attribute__((always_inline)) static
#endif
void tiled_matmul_checked_part(ulong id, ulong id_2, ulong id_3, local int* group_stops) {
    if ((id | id_2 | id_3) == 0) {
        for (int k = 0; k < 2; ++k) {
            group_stops[k] = 0;
        }
    }
}

#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(CLEAT_SAFE_PASSES)
__attribute__((noinline))
#else
__attribute__((always_inline)) static
#endif
void tiled_matmul_checked_part_global_global(int* resume_at, int* barrier_reached, float* sum,
        long* first, long a_extent1, long at_global0, long a_extent0, long at_local1,
        global float* a, float* t, long at_local0, long b_extent0, long at_global1, long b_extent1,
        global float* b, float* t_2, long c_extent0, long c_extent1, global float* c, int turn,
        local int* group_stops, failure* failed, local float (*a_tile)[16],
        local float (*b_tile)[16]) {
    cleat_in_order()
    for (;;) {
        switch (*resume_at) {
        case 0:
            switch (*barrier_reached) {
            case 1:
                *resume_at = 2;
                continue;
            case 2:
                *resume_at = 3;
                continue;
            }
            *sum = 0.0f;
            *first = 0;
        case 1:
            if (*first >= a_extent1) {
                *resume_at = 4;
                continue;
            }
            if (at_global0 < a_extent0 && *first + at_local1 < a_extent1) {
                if ((ulong)(*first + at_local1) >= (ulong)a_extent1) {
                    failed->site = 1;
                    failed->index = *first + at_local1;
                    failed->extent = a_extent1;
                    *barrier_reached = 0;
                    goto done;
                }
                if ((ulong)at_global0 >= (ulong)a_extent0) {
                    failed->site = 2;
                    failed->index = at_global0;
                    failed->extent = a_extent0;
                    *barrier_reached = 0;
                    goto done;
                }
                *t = a[at_global0 * a_extent1 + (*first + at_local1)];
            } else {
                *t = 0.0f;
            }
            a_tile[at_local0][at_local1] = *t;
            if (*first + at_local0 < b_extent0 && at_global1 < b_extent1) {
                if ((ulong)at_global1 >= (ulong)b_extent1) {
                    failed->site = 3;
                    failed->index = at_global1;
                    failed->extent = b_extent1;
                    *barrier_reached = 0;
                    goto done;
                }
                if ((ulong)(*first + at_local0) >= (ulong)b_extent0) {
                    failed->site = 4;
                    failed->index = *first + at_local0;
                    failed->extent = b_extent0;
                    *barrier_reached = 0;
                    goto done;
                }
                *t_2 = b[(*first + at_local0) * b_extent1 + at_global1];
            } else {
                *t_2 = 0.0f;
            }
            b_tile[at_local0][at_local1] = *t_2;
            *barrier_reached = 1;
            goto done;
        case 2: {
            cleat_in_order()
            for (int k = 0; k < 16; ++k) {
                *sum = cleat_mul_add(a_tile[at_local0][k], b_tile[k][at_local1], *sum);
            }
            *barrier_reached = 2;
            goto done;
        }
        case 3:
            *first += 16;
            *resume_at = 1;
            continue;
        case 4:
            if (at_global0 < c_extent0 && at_global1 < c_extent1) {
                if ((ulong)at_global1 >= (ulong)c_extent1) {
                    failed->site = 5;
                    failed->index = at_global1;
                    failed->extent = c_extent1;
                    *barrier_reached = 0;
                    goto done;
                }
                if ((ulong)at_global0 >= (ulong)c_extent0) {
                    failed->site = 6;
                    failed->index = at_global0;
                    failed->extent = c_extent0;
                    *barrier_reached = 0;
                    goto done;
                }
                c[at_global0 * c_extent1 + at_global1] = *sum;
            }
            *barrier_reached = 0;
            goto done;
        }
        break;
    }
    done:;
    if (failed->site != 0 || *barrier_reached == 0) atomic_or(group_stops + turn, 1);
}

#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(CLEAT_SAFE_PASSES)
__attribute__((noinline))
#else
__attribute__((always_inline)) static
#endif
void tiled_matmul_checked_part_global(global long* failure_report, long at_global0, long at_global1,
        failure* failed) {
    if (failed->site != 0) {
        int earlier = atomic_cmpxchg((global int*)failure_report, 0, failed->site);
        if (earlier == 0) {
            failure_report[1] = at_global0;
            failure_report[2] = at_global1;
            failure_report[4] = failed->index;
            failure_report[5] = failed->extent;
        }
    }
}

// tiled_matmul (checked), from tiled_matmul.cpp:10
__attribute__((reqd_work_group_size(16, 16, 1)))
kernel void tiled_matmul_checked(global const float* a_buffer, long a_offset, long a_extent0,
        long a_extent1, global const float* b_buffer, long b_offset, long b_extent0, long b_extent1,
        global float* c_buffer, long c_offset, long c_extent0, long c_extent1,
        long at_global0_first, long at_global1_first, global long* failure_report) {
    local int group_stops[2];
    local float a_tile[16][16];
    local float b_tile[16][16];
    global float* a = (global float*)((global uchar*)a_buffer + a_offset);
    global float* b = (global float*)((global uchar*)b_buffer + b_offset);
    global float* c = (global float*)((global uchar*)c_buffer + c_offset);
    long at_global0 = at_global0_first + (long)get_global_id(1);
    long at_global1 = at_global1_first + (long)get_global_id(0);
    failure failed = {0};
    long at_local0 = (long)get_local_id(1);
    long at_local1 = (long)get_local_id(0);
    tiled_matmul_checked_part(get_local_id(0), get_local_id(1), get_local_id(2), group_stops);
    int turn = 0;
    int barrier_reached = 0;
    float t;
    float t_2;
    float sum;
    long first;
    cleat_in_order()
    for (;;) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (group_stops[turn] != 0) break;
        turn ^= 1;
        int resume_at = 0;
        tiled_matmul_checked_part_global_global(&resume_at, &barrier_reached, &sum, &first,
                a_extent1, at_global0, a_extent0, at_local1, a, &t, at_local0, b_extent0,
                at_global1, b_extent1, b, &t_2, c_extent0, c_extent1, c, turn, group_stops, &failed,
                a_tile, b_tile);
    }
    tiled_matmul_checked_part_global(failure_report, at_global0, at_global1, &failed);
}
#endif
