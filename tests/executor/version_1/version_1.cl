// version_1.cl: OpenCL C 1.2, written by cleat. version_1.json says how to launch each kernel.
// -DCLEAT_ENTRY=N builds one entry alone; by default all the portable ones are built.
#ifndef CLEAT_ENTRY
#define CLEAT_ENTRY 0
#endif
#ifdef __clang__
#pragma clang diagnostic ignored "-Weverything"
#endif
#define CLEAT_ASSERT_SIZE(T, bytes) typedef char cleat_size_of_##T[sizeof(T) == bytes ? 1 : -1]

typedef struct {
    char tag;
    uchar padding[3];
    int weight;
} sample;
CLEAT_ASSERT_SIZE(sample, 8);

typedef struct {
    int site;
    uchar padding[4];
    long index;
    long extent;
} failure;
CLEAT_ASSERT_SIZE(failure, 24);

static void saxpy_item(long i, float a, global float* x, global float* y) {
    y[i] += a * x[i];
}

#if CLEAT_ENTRY == 0 || CLEAT_ENTRY == 1
// saxpy, from version_1.cpp:5
kernel void saxpy(float a, global const float* x_buffer, long x_offset, global float* y_buffer,
        long y_offset, long i_first, long i_end) {
    global float* x = (global float*)((global uchar*)x_buffer + x_offset);
    global float* y = (global float*)((global uchar*)y_buffer + y_offset);
    long i = i_first + (long)get_global_id(0);
    if (i_first + ((long)get_group_id(0) + 1) * (long)get_local_size(0) <= i_end) {
        saxpy_item(i, a, x, y);
    } else if (i < i_end) {
        saxpy_item(i, a, x, y);
    }
}
#endif

#if CLEAT_ENTRY == 0 || CLEAT_ENTRY == 2
// weigh, from version_1.cpp:15
__attribute__((reqd_work_group_size(4, 1, 1)))
kernel void weigh(global const sample* samples_buffer, long samples_offset, long samples_extent0,
        local int* scratch, global int* total_buffer, long total_offset, long at_global_first,
        global long* failure_report) {
    local int group_failed[2];
    global sample* samples = (global sample*)((global uchar*)samples_buffer + samples_offset);
    global int* total = (global int*)((global uchar*)total_buffer + total_offset);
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
    for (int turn = 0;; turn ^= 1) {
        switch (barrier_reached) {
        case 1:
            goto done;
        }
        int weight = at_global < samples_extent0 ? samples[at_global].weight : 0;
        if (weight < 0) {
            failed.site = 3;
            barrier_reached = 0;
            goto done_2;
        }
        scratch[at_local] = weight;
        barrier_reached = 1;
        goto done_2;
        done:;
        if (at_local == 0) atomic_add(total, *scratch + scratch[1] + scratch[2] + scratch[3]);
        barrier_reached = 0;
        done_2:;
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

#if CLEAT_ENTRY == 3
static void saxpy_item_checked(long i, float a, global float* x, long x_extent0, global float* y,
        long y_extent0, failure* failed) {
    if ((ulong)i >= (ulong)x_extent0) {
        failed->site = 1;
        failed->index = i;
        failed->extent = x_extent0;
        return;
    }
    if ((ulong)i >= (ulong)y_extent0) {
        failed->site = 2;
        failed->index = i;
        failed->extent = y_extent0;
        return;
    }
    y[i] += a * x[i];
}

// saxpy (checked), from version_1.cpp:5
kernel void saxpy_checked(float a, global const float* x_buffer, long x_offset, long x_extent0,
        global float* y_buffer, long y_offset, long y_extent0, long i_first, long i_end,
        global long* failure_report) {
    global float* x = (global float*)((global uchar*)x_buffer + x_offset);
    global float* y = (global float*)((global uchar*)y_buffer + y_offset);
    long i = i_first + (long)get_global_id(0);
    failure failed = {0};
    if (i_first + ((long)get_group_id(0) + 1) * (long)get_local_size(0) <= i_end) {
        saxpy_item_checked(i, a, x, x_extent0, y, y_extent0, &failed);
    } else if (i < i_end) {
        saxpy_item_checked(i, a, x, x_extent0, y, y_extent0, &failed);
    }
    if (failed.site != 0) {
        int earlier = atomic_cmpxchg((global int*)failure_report, 0, failed.site);
        if (earlier == 0) {
            failure_report[1] = i;
            failure_report[4] = failed.index;
            failure_report[5] = failed.extent;
        }
    }
}
#endif

#if CLEAT_ENTRY == 4
// weigh (checked), from version_1.cpp:15
__attribute__((reqd_work_group_size(4, 1, 1)))
kernel void weigh_checked(global const sample* samples_buffer, long samples_offset,
        long samples_extent0, local int* scratch, long scratch_extent0, global int* total_buffer,
        long total_offset, long at_global_first, global long* failure_report) {
    local int group_failed[2];
    global sample* samples = (global sample*)((global uchar*)samples_buffer + samples_offset);
    global int* total = (global int*)((global uchar*)total_buffer + total_offset);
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
    int weight;
    int t;
    for (;; turn ^= 1) {
        switch (barrier_reached) {
        case 1:
            goto done;
        }
        if (at_global < samples_extent0) {
            if ((ulong)at_global >= (ulong)samples_extent0) {
                failed = (failure){4, {0}, at_global, samples_extent0};
                barrier_reached = 0;
                goto done_2;
            }
            t = samples[at_global].weight;
        } else {
            t = 0;
        }
        weight = t;
        if (weight < 0) {
            failed.site = 3;
            barrier_reached = 0;
            goto done_2;
        }
        if ((ulong)at_local >= (ulong)scratch_extent0) {
            failed = (failure){5, {0}, at_local, scratch_extent0};
            barrier_reached = 0;
            goto done_2;
        }
        scratch[at_local] = weight;
        barrier_reached = 1;
        goto done_2;
        done:;
        if (at_local == 0) {
            if (0 >= (ulong)scratch_extent0) {
                failed = (failure){6, {0}, 0, scratch_extent0};
                barrier_reached = 0;
                goto done_2;
            }
            if (1 >= (ulong)scratch_extent0) {
                failed = (failure){6, {0}, 1, scratch_extent0};
                barrier_reached = 0;
                goto done_2;
            }
            if (2 >= (ulong)scratch_extent0) {
                failed = (failure){6, {0}, 2, scratch_extent0};
                barrier_reached = 0;
                goto done_2;
            }
            if (3 >= (ulong)scratch_extent0) {
                failed = (failure){6, {0}, 3, scratch_extent0};
                barrier_reached = 0;
                goto done_2;
            }
            atomic_add(total, *scratch + scratch[1] + scratch[2] + scratch[3]);
        }
        barrier_reached = 0;
        done_2:;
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
