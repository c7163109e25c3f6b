// histogram.cl: OpenCL C 1.2, written by cleat. histogram.json says how to launch each kernel.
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
// histogram, from histogram.cpp:10
__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void histogram(global uchar* pixels_buffer, long pixels_offset, long pixels_extent0,
        global uint* counts_buffer, long counts_offset, long at_global_first) {
    local uint group_counts[256];
    global uchar* pixels = pixels_buffer + pixels_offset;
    global uint* counts = (global uint*)((global uchar*)counts_buffer + counts_offset);
    long at_global = at_global_first + (long)get_global_id(0);
    long at_local = (long)get_local_id(0);
    group_counts[at_local] = 0;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (at_global < pixels_extent0) atomic_add(&group_counts[pixels[at_global]], 1u);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (group_counts[at_local] != 0) atomic_add(counts + at_local, group_counts[at_local]);
}
#endif

#if CLEAT_ENTRY == 2
#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(CLEAT_SAFE_PASSES)
__attribute__((noinline))
#else
__attribute__((always_inline)) static
#endif
void histogram_checked_part(ulong id, ulong id_2, ulong id_3, local int* group_stops) {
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
void histogram_checked_part_global_global(int* barrier_reached, long at_local, long at_global,
        long pixels_extent0, global uchar* pixels, long counts_extent0, global uint* counts,
        int turn, local int* group_stops, local uint* group_counts, failure* failed) {
    switch (*barrier_reached) {
    case 1:
        goto done;
    case 2:
        goto done_2;
    }
    group_counts[at_local] = 0;
    *barrier_reached = 1;
    goto done_3;
    done:;
    if (at_global < pixels_extent0) {
        if ((ulong)at_global >= (ulong)pixels_extent0) {
            failed->site = 1;
            failed->index = at_global;
            failed->extent = pixels_extent0;
            *barrier_reached = 0;
            goto done_3;
        }
        atomic_add(group_counts + pixels[at_global], 1u);
    }
    *barrier_reached = 2;
    goto done_3;
    done_2:;
    if (group_counts[at_local] != 0) {
        if ((ulong)at_local >= (ulong)counts_extent0) {
            failed->site = 2;
            failed->index = at_local;
            failed->extent = counts_extent0;
            *barrier_reached = 0;
            goto done_3;
        }
        atomic_add(counts + at_local, group_counts[at_local]);
    }
    *barrier_reached = 0;
    done_3:;
    if (failed->site != 0 || *barrier_reached == 0) atomic_or(group_stops + turn, 1);
}

#if defined(POCL_DEVICE_ADDRESS_BITS) && !defined(CLEAT_SAFE_PASSES)
__attribute__((noinline))
#else
__attribute__((always_inline)) static
#endif
void histogram_checked_part_global(global long* failure_report, long at_global, failure* failed) {
    if (failed->site != 0) {
        int earlier = atomic_cmpxchg((global int*)failure_report, 0, failed->site);
        if (earlier == 0) {
            failure_report[1] = at_global;
            failure_report[4] = failed->index;
            failure_report[5] = failed->extent;
        }
    }
}

// histogram (checked), from histogram.cpp:10
__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void histogram_checked(global uchar* pixels_buffer, long pixels_offset, long pixels_extent0,
        global uint* counts_buffer, long counts_offset, long counts_extent0, long at_global_first,
        global long* failure_report) {
    local int group_stops[2];
    local uint group_counts[256];
    global uchar* pixels = pixels_buffer + pixels_offset;
    global uint* counts = (global uint*)((global uchar*)counts_buffer + counts_offset);
    long at_global = at_global_first + (long)get_global_id(0);
    failure failed = {0};
    long at_local = (long)get_local_id(0);
    histogram_checked_part(get_local_id(0), get_local_id(1), get_local_id(2), group_stops);
    int turn = 0;
    int barrier_reached = 0;
    for (;;) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (group_stops[turn] != 0) break;
        turn ^= 1;
        histogram_checked_part_global_global(&barrier_reached, at_local, at_global, pixels_extent0,
                pixels, counts_extent0, counts, turn, group_stops, group_counts, &failed);
    }
    histogram_checked_part_global(failure_report, at_global, &failed);
}
#endif
