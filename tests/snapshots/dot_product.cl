// dot_product.cl: OpenCL C 1.2, written by cleat. dot_product.json says how to launch each kernel.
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

// Before a loop: Intel's CPU runtime would vectorise it, and so add its floats in another order.
#if defined(cl_intel_vec_len_hint) && !defined(__FAST_RELAXED_MATH__)
#define cleat_in_order() _Pragma("clang loop vectorize(disable)")
#else
#define cleat_in_order()
#endif

// A floating-point sum that retries until no other work-item got in between. On a CPU a plain
// load is a cheap first guess. After an atomic one, a sum that changes nothing needs no store.
#if defined(__x86_64__) || defined(__aarch64__)
#define cleat_guesses() true
#else
#define cleat_guesses() false
#endif
#define cleat_retrying_add(name, space, T, word, prefix) \
    __attribute__((always_inline)) static T name(space T* p, T value) { \
        volatile space word* bits = (volatile space word*)p; \
        word old, found = cleat_guesses() ? *bits : prefix##_add(bits, 0); \
        do { \
            old = found; \
            const word sum = as_##word(as_##T(old) + value); \
            if (cleat_guesses() || sum != old) found = prefix##_cmpxchg(bits, old, sum); \
        } while (found != old); \
        return as_##T(old); \
    }

// NVIDIA's GPUs have an instruction for global memory. It flushes subnormals, which cannot change
// a sum with a value of 2^-101 or more.
#define cleat_add_float(space, p, value) cleat_add_float_##space(p, value)
cleat_retrying_add(cleat_add_float_local, local, float, uint, atomic)
#if defined(__NV_CL_C_VERSION) || defined(__NVPTX__)
cleat_retrying_add(cleat_add_tiny_float, global, float, uint, atomic)
static float cleat_add_float_global(global float* p, float value) {
    if (fabs(value) < 0x1p-101f) return cleat_add_tiny_float(p, value);
    float old;
    __asm__ __volatile__("atom.global.add.f32 %0, [%1], %2;" : "=f"(old) : "l"(p), "f"(value) : "memory");
    return old;
}
#else
cleat_retrying_add(cleat_add_float_global, global, float, uint, atomic)
#endif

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
    cleat_in_order()
    for (int k = item * 15 + 1; k < end; ++k) {
        slots[k].value = slots[k - 1].value + slots[k].value;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (item == 0) {
        cleat_in_order()
        for (int k_2 = 29; k_2 < count; k_2 += 15) {
            slots[k_2].value = slots[k_2 - 15].value + slots[k_2].value;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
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
    if (at_local == 0) cleat_add_float(global, result, sum);
}
#endif

#if CLEAT_ENTRY == 2
#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(CLEAT_SAFE_PASSES)
__attribute__((noinline))
#else
__attribute__((always_inline)) static
#endif
void dot_product_checked_part(ulong id, ulong id_2, ulong id_3, local int* group_stops) {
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
void dot_product_checked_part_global_global(int* barrier_reached, long at_global, long x_extent0,
        long y_extent0, global float* x, global float* y, float* t, float* product, long at_local,
        float* result, global float* result_2, int turn, local int* group_stops, failure* failed,
        local slot_float_1* slots) {
    switch (*barrier_reached) {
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
            failed->site = 1;
            failed->index = at_global;
            failed->extent = x_extent0;
            *barrier_reached = 0;
            goto done_5;
        }
        if ((ulong)at_global >= (ulong)y_extent0) {
            failed->site = 2;
            failed->index = at_global;
            failed->extent = y_extent0;
            *barrier_reached = 0;
            goto done_5;
        }
        *t = x[at_global] * y[at_global];
    } else {
        *t = 0.0f;
    }
    *product = *t;
    slots[(int)at_local].value = *product;
    *barrier_reached = 1;
    goto done_5;
    done:;
    int a = (int)at_local * 15 + 15;
    int end = 256 < a ? 256 : a;
    cleat_in_order()
    for (int k = (int)at_local * 15 + 1; k < end; ++k) {
        slots[k].value = slots[k - 1].value + slots[k].value;
    }
    *barrier_reached = 2;
    goto done_5;
    done_2:;
    if ((int)at_local == 0) {
        cleat_in_order()
        for (int k_2 = 29; k_2 < 256; k_2 += 15) {
            slots[k_2].value = slots[k_2 - 15].value + slots[k_2].value;
        }
    }
    *barrier_reached = 3;
    goto done_5;
    done_3:;
    *result = slots[254].value + slots[255].value;
    *barrier_reached = 4;
    goto done_5;
    done_4:;
    float sum = *result;
    if (at_local == 0) cleat_add_float(global, result_2, sum);
    *barrier_reached = 0;
    done_5:;
    if (failed->site != 0 || *barrier_reached == 0) atomic_or(group_stops + turn, 1);
}

#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(CLEAT_SAFE_PASSES)
__attribute__((noinline))
#else
__attribute__((always_inline)) static
#endif
void dot_product_checked_part_global(global long* failure_report, long at_global, failure* failed) {
    if (failed->site != 0) {
        int earlier = atomic_cmpxchg((global int*)failure_report, 0, failed->site);
        if (earlier == 0) {
            failure_report[1] = at_global;
            failure_report[4] = failed->index;
            failure_report[5] = failed->extent;
        }
    }
}

// dot_product (checked), from dot_product.cpp:8
__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void dot_product_checked(global const float* x_buffer, long x_offset, long x_extent0,
        global const float* y_buffer, long y_offset, long y_extent0, global float* result_buffer,
        long result_offset, long at_global_first, global long* failure_report) {
    local int group_stops[2];
    local slot_float_1 slots[256];
    global float* x = (global float*)((global uchar*)x_buffer + x_offset);
    global float* y = (global float*)((global uchar*)y_buffer + y_offset);
    global float* result = (global float*)((global uchar*)result_buffer + result_offset);
    long at_global = at_global_first + (long)get_global_id(0);
    failure failed = {0};
    long at_local = (long)get_local_id(0);
    dot_product_checked_part(get_local_id(0), get_local_id(1), get_local_id(2), group_stops);
    int turn = 0;
    int barrier_reached = 0;
    float product;
    float t;
    float result_2;
    cleat_in_order()
    for (;;) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (group_stops[turn] != 0) break;
        turn ^= 1;
        dot_product_checked_part_global_global(&barrier_reached, at_global, x_extent0, y_extent0, x,
                y, &t, &product, at_local, &result_2, result, turn, group_stops, &failed, slots);
    }
    dot_product_checked_part_global(failure_report, at_global, &failed);
}
#endif
