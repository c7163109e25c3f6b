// tiled_matmul.cl: OpenCL C 1.2, written by cleat. tiled_matmul.json says how to launch each kernel.
// -DCLEAT_ENTRY=N builds one entry alone; by default all the portable ones are built.
#ifndef CLEAT_ENTRY
#define CLEAT_ENTRY 0
#endif
#ifdef __clang__
#pragma clang diagnostic ignored "-Weverything"
#endif
#define CLEAT_ASSERT_SIZE(T, bytes) typedef char cleat_size_of_##T[sizeof(T) == bytes ? 1 : -1]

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
    for (long first = 0; first < a_extent1; first += 16) {
        a_tile[at_local0][at_local1] = at_global0 < a_extent0 && first + at_local1 < a_extent1
            ? a[at_global0 * a_extent1 + (first + at_local1)] : 0.0f;
        b_tile[at_local0][at_local1] = first + at_local0 < b_extent0 && at_global1 < b_extent1
            ? b[(first + at_local0) * b_extent1 + at_global1] : 0.0f;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        for (int k = 0; k < 16; ++k) {
            sum += a_tile[at_local0][k] * b_tile[k][at_local1];
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
    if (at_global0 < c_extent0 && at_global1 < c_extent1) {
        c[at_global0 * c_extent1 + at_global1] = sum;
    }
}
#endif

#if CLEAT_ENTRY == 2
// tiled_matmul (checked), from tiled_matmul.cpp:10
__attribute__((reqd_work_group_size(16, 16, 1)))
kernel void tiled_matmul_checked(global const float* a_buffer, long a_offset, long a_extent0,
        long a_extent1, global const float* b_buffer, long b_offset, long b_extent0, long b_extent1,
        global float* c_buffer, long c_offset, long c_extent0, long c_extent1,
        long at_global0_first, long at_global1_first, global long* failure_report) {
    local int group_failed[2];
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
    if ((get_local_id(0) | get_local_id(1) | get_local_id(2)) == 0) {
        for (int k_2 = 0; k_2 < 2; ++k_2) {
            group_failed[k_2] = 0;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    int barrier_reached = 0;
    int turn = 0;
    float t;
    float t_2;
    float sum;
    long first;
    for (;; turn ^= 1) {
        int resume_at = 0;
        for (;;) {
            switch (resume_at) {
            case 0:
                switch (barrier_reached) {
                case 1:
                    resume_at = 2;
                    continue;
                case 2:
                    resume_at = 3;
                    continue;
                }
                sum = 0.0f;
                first = 0;
            case 1:
                if (first >= a_extent1) {
                    resume_at = 4;
                    continue;
                }
                if (at_global0 < a_extent0 && first + at_local1 < a_extent1) {
                    if ((ulong)(first + at_local1) >= (ulong)a_extent1) {
                        failed = (failure){1, {0}, first + at_local1, a_extent1};
                        barrier_reached = 0;
                        goto done;
                    }
                    if ((ulong)at_global0 >= (ulong)a_extent0) {
                        failed = (failure){2, {0}, at_global0, a_extent0};
                        barrier_reached = 0;
                        goto done;
                    }
                    t = a[at_global0 * a_extent1 + (first + at_local1)];
                } else {
                    t = 0.0f;
                }
                a_tile[at_local0][at_local1] = t;
                if (first + at_local0 < b_extent0 && at_global1 < b_extent1) {
                    if ((ulong)at_global1 >= (ulong)b_extent1) {
                        failed = (failure){3, {0}, at_global1, b_extent1};
                        barrier_reached = 0;
                        goto done;
                    }
                    if ((ulong)(first + at_local0) >= (ulong)b_extent0) {
                        failed = (failure){4, {0}, first + at_local0, b_extent0};
                        barrier_reached = 0;
                        goto done;
                    }
                    t_2 = b[(first + at_local0) * b_extent1 + at_global1];
                } else {
                    t_2 = 0.0f;
                }
                b_tile[at_local0][at_local1] = t_2;
                barrier_reached = 1;
                goto done;
            case 2: {
                for (int k = 0; k < 16; ++k) {
                    sum += a_tile[at_local0][k] * b_tile[k][at_local1];
                }
                barrier_reached = 2;
                goto done;
            }
            case 3:
                first += 16;
                resume_at = 1;
                continue;
            case 4:
                if (at_global0 < c_extent0 && at_global1 < c_extent1) {
                    if ((ulong)at_global1 >= (ulong)c_extent1) {
                        failed = (failure){5, {0}, at_global1, c_extent1};
                        barrier_reached = 0;
                        goto done;
                    }
                    if ((ulong)at_global0 >= (ulong)c_extent0) {
                        failed = (failure){6, {0}, at_global0, c_extent0};
                        barrier_reached = 0;
                        goto done;
                    }
                    c[at_global0 * c_extent1 + at_global1] = sum;
                }
                barrier_reached = 0;
                goto done;
            }
            break;
        }
        done:;
        if (failed.site != 0) atomic_or(&group_failed[turn], 1);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (group_failed[turn] != 0 || barrier_reached == 0) break;
    }
    if (failed.site != 0) {
        int earlier = atomic_cmpxchg((global int*)failure_report, 0, failed.site);
        if (earlier == 0) {
            failure_report[1] = at_global0;
            failure_report[2] = at_global1;
            failure_report[4] = failed.index;
            failure_report[5] = failed.extent;
        }
    }
}
#endif
