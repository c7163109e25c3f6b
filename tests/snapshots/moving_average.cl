// moving_average.cl: OpenCL C 1.2, written by cleat. moving_average.json says how to launch each kernel.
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

typedef struct {
    global float* data_;
    long extents_[1];
} view_float_1;
CLEAT_ASSERT_SIZE(view_float_1, 16);

typedef struct {
    global float* data_;
    long extents_[1];
} view_float_1_2;
CLEAT_ASSERT_SIZE(view_float_1_2, 16);

typedef struct {
    view_float_1 signal;
    view_float_1_2 mean;
} moving_average_2;
CLEAT_ASSERT_SIZE(moving_average_2, 32);

typedef struct {
    long axes[1];
} index_1;
CLEAT_ASSERT_SIZE(index_1, 8);

typedef struct {
    index_1 global_;
    index_1 local_;
    index_1 group;
    long sizes_[1];
    long counts_[1];
} grouped;
CLEAT_ASSERT_SIZE(grouped, 40);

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
static void moving_average_load_window(moving_average_2* self, grouped at, local float* window) {
    long first = at.global_.axes[0] - at.local_.axes[0] - 4;
    cleat_in_order()
    for (long k = at.local_.axes[0]; k < 72; k += 64) {
        long high = self->signal.extents_[0] - 1;
        long a = first + k < 0 ? 0L : first + k;
        window[k] = self->signal.data_[high < a ? high : a];
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

__attribute__((always_inline))
static float moving_average_window_mean(long first, local float* window) {
    float sum = 0.0f;
    cleat_in_order()
    for (int k = 0; k <= 8; ++k) {
        sum += window[first + k];
    }
    return sum / 9.0f;
}

#if CLEAT_ENTRY == 0 || CLEAT_ENTRY == 1
// moving_average, from moving_average.cpp:17
__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void moving_average(global const float* signal_buffer, long signal_offset,
        long signal_extent0, global float* mean_buffer, long mean_offset, long mean_extent0,
        long at_global_first) {
    local float window[72];
    global float* signal = (global float*)((global uchar*)signal_buffer + signal_offset);
    global float* mean = (global float*)((global uchar*)mean_buffer + mean_offset);
    long at_global = at_global_first + (long)get_global_id(0);
    grouped at_index;
    at_index.global_.axes[0] = at_global;
    at_index.local_.axes[0] = (long)get_local_id(0);
    at_index.group.axes[0] = (long)get_group_id(0);
    at_index.sizes_[0] = 64;
    at_index.counts_[0] = (long)get_num_groups(0);
    moving_average_2 self;
    self.signal.data_ = signal;
    self.signal.extents_[0] = signal_extent0;
    self.mean.data_ = mean;
    self.mean.extents_[0] = mean_extent0;
    moving_average_load_window(&self, at_index, window);
    if (at_index.global_.axes[0] < mean_extent0) {
        mean[at_index.global_.axes[0]] = moving_average_window_mean(at_index.local_.axes[0],
                window);
    }
}
#endif

#if CLEAT_ENTRY == 2
#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(CLEAT_SAFE_PASSES)
__attribute__((noinline))
#else
__attribute__((always_inline)) static
#endif
void moving_average_checked_part(ulong id, ulong id_2, ulong id_3, local int* group_stops) {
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
void moving_average_checked_part_global_global(int* barrier_reached, long at_global, long at_local,
        long signal_extent0, global float* signal, long mean_extent0, global float* mean, int turn,
        local int* group_stops, local float* window, failure* failed) {
    switch (*barrier_reached) {
    case 1:
        goto done;
    }
    long first = at_global - at_local - 4;
    cleat_in_order()
    for (long k = at_local; k < 72; k += 64) {
        long a = first + k < 0 ? 0L : first + k;
        long at = signal_extent0 - 1 < a ? signal_extent0 - 1 : a;
        if ((ulong)at >= (ulong)signal_extent0) {
            failed->site = 1;
            failed->index = at;
            failed->extent = signal_extent0;
            *barrier_reached = 0;
            goto done_2;
        }
        window[k] = signal[at];
    }
    *barrier_reached = 1;
    goto done_2;
    done:;
    if (at_global < mean_extent0) {
        float moving_average_window_mean_result = moving_average_window_mean(at_local, window);
        if ((ulong)at_global >= (ulong)mean_extent0) {
            failed->site = 2;
            failed->index = at_global;
            failed->extent = mean_extent0;
            *barrier_reached = 0;
            goto done_2;
        }
        mean[at_global] = moving_average_window_mean_result;
    }
    *barrier_reached = 0;
    done_2:;
    if (failed->site != 0 || *barrier_reached == 0) atomic_or(group_stops + turn, 1);
}

#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(CLEAT_SAFE_PASSES)
__attribute__((noinline))
#else
__attribute__((always_inline)) static
#endif
void moving_average_checked_part_global(global long* failure_report, long at_global,
        failure* failed) {
    if (failed->site != 0) {
        int earlier = atomic_cmpxchg((global int*)failure_report, 0, failed->site);
        if (earlier == 0) {
            failure_report[1] = at_global;
            failure_report[4] = failed->index;
            failure_report[5] = failed->extent;
        }
    }
}

// moving_average (checked), from moving_average.cpp:17
__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void moving_average_checked(global const float* signal_buffer, long signal_offset,
        long signal_extent0, global float* mean_buffer, long mean_offset, long mean_extent0,
        long at_global_first, global long* failure_report) {
    local int group_stops[2];
    local float window[72];
    global float* signal = (global float*)((global uchar*)signal_buffer + signal_offset);
    global float* mean = (global float*)((global uchar*)mean_buffer + mean_offset);
    long at_global = at_global_first + (long)get_global_id(0);
    failure failed = {0};
    long at_local = (long)get_local_id(0);
    moving_average_checked_part(get_local_id(0), get_local_id(1), get_local_id(2), group_stops);
    int turn = 0;
    int barrier_reached = 0;
    cleat_in_order()
    for (;;) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (group_stops[turn] != 0) break;
        turn ^= 1;
        moving_average_checked_part_global_global(&barrier_reached, at_global, at_local,
                signal_extent0, signal, mean_extent0, mean, turn, group_stops, window, &failed);
    }
    moving_average_checked_part_global(failure_report, at_global, &failed);
}
#endif
