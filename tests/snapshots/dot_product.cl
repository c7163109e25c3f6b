// dot_product.cl: OpenCL C 1.2, written by cleat. dot_product.json says how to launch each kernel.
// -DCLEAT_ENTRY=N builds one entry alone; by default all the portable ones are built.
#ifndef CLEAT_ENTRY
#define CLEAT_ENTRY 0
#endif
#ifdef __clang__
#pragma clang diagnostic ignored "-Weverything"
#endif
#define CLEAT_ASSERT_SIZE(T, bytes) typedef char cleat_size_of_##T[sizeof(T) == bytes ? 1 : -1]

typedef struct {
    float value;
} slot_float_1;
CLEAT_ASSERT_SIZE(slot_float_1, 4);

#if CLEAT_ENTRY == 2
typedef struct {
    int site;
    uchar padding[4];
    long index;
    long extent;
} failure;
CLEAT_ASSERT_SIZE(failure, 24);
#endif

__attribute__((always_inline))
static void scan_window_scan_plus(int item, int count, local slot_float_1* slots) {
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    int a = item * 15 + 15;
    int end = count < a ? count : a;
    for (int k = item * 15 + 1; k < end; ++k) {
        slots[k].value = slots[k - 1].value + slots[k].value;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (item == 0) {
        for (int k_2 = 29; k_2 < count; k_2 += 15) {
            slots[k_2].value = slots[k_2 - 15].value + slots[k_2].value;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

__attribute__((always_inline))
static float my_atomic_add_float(global float* element, float value) {
    uint expected = atomic_add((global uint*)element, 0u);
    for (;;) {
        uint old = atomic_cmpxchg((global uint*)element, expected,
                as_uint(as_float(expected) + value));
        if (old == expected) break;
        expected = old;
    }
    return as_float(expected);
}

#if CLEAT_ENTRY == 0 || CLEAT_ENTRY == 1
// dot_product, from dot_product.cpp:8
__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void dot_product(global const float* x_buffer, long x_offset, long x_extent0,
        global const float* y_buffer, long y_offset, global float* result_buffer,
        long result_offset, long at_global_first) {
    local slot_float_1 slots[256];
    global float* x = (global float*)((global uchar*)x_buffer + x_offset);
    global float* y = (global float*)((global uchar*)y_buffer + y_offset);
    global float* result = (global float*)((global uchar*)result_buffer + result_offset);
    long at_global = at_global_first + (long)get_global_id(0);
    long at_local = (long)get_local_id(0);
    float product = at_global < x_extent0 ? x[at_global] * y[at_global] : 0.0f;
    slots[(int)at_local].value = product;
    scan_window_scan_plus((int)at_local, 256, slots);
    float result_2 = slots[254].value + slots[255].value;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    float sum = result_2;
    if (at_local == 0) my_atomic_add_float(result, sum);
}
#endif

#if CLEAT_ENTRY == 2
// dot_product (checked), from dot_product.cpp:8
__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void dot_product_checked(global const float* x_buffer, long x_offset, long x_extent0,
        global const float* y_buffer, long y_offset, long y_extent0, global float* result_buffer,
        long result_offset, long at_global_first, global long* failure_report) {
    local int group_failed[2];
    local slot_float_1 slots[256];
    global float* x = (global float*)((global uchar*)x_buffer + x_offset);
    global float* y = (global float*)((global uchar*)y_buffer + y_offset);
    global float* result = (global float*)((global uchar*)result_buffer + result_offset);
    long at_global = at_global_first + (long)get_global_id(0);
    failure failed = {0};
    long at_local = (long)get_local_id(0);
    if ((get_local_id(0) | get_local_id(1) | get_local_id(2)) == 0) {
        for (int k = 0; k < 2; ++k) {
            group_failed[k] = 0;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    int barrier_reached = 0;
    int turn = 0;
    float product;
    float t;
    float result_2;
    for (;; turn ^= 1) {
        switch (barrier_reached) {
        case 1:
            goto done;
        case 2:
            goto done_2;
        case 3:
            goto done_3;
        case 4:
            goto done_4;
        }
        if (at_global < x_extent0) {
            if ((ulong)at_global >= (ulong)x_extent0) {
                failed = (failure){1, {0}, at_global, x_extent0};
                barrier_reached = 0;
                goto done_5;
            }
            if ((ulong)at_global >= (ulong)y_extent0) {
                failed = (failure){2, {0}, at_global, y_extent0};
                barrier_reached = 0;
                goto done_5;
            }
            t = x[at_global] * y[at_global];
        } else {
            t = 0.0f;
        }
        product = t;
        slots[(int)at_local].value = product;
        barrier_reached = 1;
        goto done_5;
        done:;
        int a = (int)at_local * 15 + 15;
        int end = 256 < a ? 256 : a;
        for (int k_2 = (int)at_local * 15 + 1; k_2 < end; ++k_2) {
            slots[k_2].value = slots[k_2 - 1].value + slots[k_2].value;
        }
        barrier_reached = 2;
        goto done_5;
        done_2:;
        if ((int)at_local == 0) {
            for (int k_3 = 29; k_3 < 256; k_3 += 15) {
                slots[k_3].value = slots[k_3 - 15].value + slots[k_3].value;
            }
        }
        barrier_reached = 3;
        goto done_5;
        done_3:;
        result_2 = slots[254].value + slots[255].value;
        barrier_reached = 4;
        goto done_5;
        done_4:;
        float sum = result_2;
        if (at_local == 0) my_atomic_add_float(result, sum);
        barrier_reached = 0;
        done_5:;
        if (failed.site != 0) atomic_or(&group_failed[turn], 1);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (group_failed[turn] != 0 || barrier_reached == 0) break;
    }
    if (failed.site != 0) {
        int earlier = atomic_cmpxchg((global int*)failure_report, 0, failed.site);
        if (earlier == 0) {
            failure_report[1] = at_global;
            failure_report[4] = failed.index;
            failure_report[5] = failed.extent;
        }
    }
}
#endif
