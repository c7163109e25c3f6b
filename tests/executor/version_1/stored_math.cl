// stored_math.cl: OpenCL C 1.2, written by cleat. stored_math.json says how to launch each kernel.
// -DCLEAT_ENTRY=N builds one entry alone; by default all the portable ones are built.
#ifndef CLEAT_ENTRY
#define CLEAT_ENTRY 0
#endif
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef __clang__
#pragma clang diagnostic ignored "-Weverything"
#endif
#define CLEAT_ASSERT_SIZE(T, bytes) typedef char cleat_size_of_##T[sizeof(T) == bytes ? 1 : -1]

#if CLEAT_ENTRY == 3 || CLEAT_ENTRY == 6
typedef struct {
    int site;
    uchar padding[4];
    long index;
    long extent;
} failure;
CLEAT_ASSERT_SIZE(failure, 24);
#endif

#if defined(cl_khr_fp64)
static void apply_item(long i, global double* x, global double* power, global double* rest,
        global float* sine) {
    power[i] = pow(x[i], 0.75);
    rest[i] = fmod(x[i], 0.3);
    sine[i] = sin((float)x[i]);
}
#endif

#if (CLEAT_ENTRY == 0 && defined(cl_khr_fp64)) || CLEAT_ENTRY == 1
// apply, from stored_math.cpp:8
kernel void apply(global const double* x_buffer, long x_offset, global double* power_buffer,
        long power_offset, global double* rest_buffer, long rest_offset, global float* sine_buffer,
        long sine_offset, long i_first, long i_end) {
    global double* x = (global double*)((global uchar*)x_buffer + x_offset);
    global double* power = (global double*)((global uchar*)power_buffer + power_offset);
    global double* rest = (global double*)((global uchar*)rest_buffer + rest_offset);
    global float* sine = (global float*)((global uchar*)sine_buffer + sine_offset);
    long i = i_first + (long)get_global_id(0);
    if (i_first + ((long)get_group_id(0) + 1) * (long)get_local_size(0) <= i_end) {
        apply_item(i, x, power, rest, sine);
    } else if (i < i_end) {
        apply_item(i, x, power, rest, sine);
    }
}
#endif

static void say_item(long i, global int* x) {
    printf("stored %d\n", x[i]);
}

#if CLEAT_ENTRY == 0 || CLEAT_ENTRY == 2
// say, from stored_math.cpp:16
kernel void say(global const int* x_buffer, long x_offset, long i_first, long i_end) {
    global int* x = (global int*)((global uchar*)x_buffer + x_offset);
    long i = i_first + (long)get_global_id(0);
    if (i_first + ((long)get_group_id(0) + 1) * (long)get_local_size(0) <= i_end) {
        say_item(i, x);
    } else if (i < i_end) {
        say_item(i, x);
    }
}
#endif

#if CLEAT_ENTRY == 4 || CLEAT_ENTRY == 5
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

#if CLEAT_ENTRY == 3
static void apply_item_checked(long i, global double* x, long x_extent0, global double* power,
        long power_extent0, global double* rest, long rest_extent0, global float* sine,
        long sine_extent0, failure* failed) {
    if ((ulong)i >= (ulong)x_extent0) {
        failed->site = 1;
        failed->index = i;
        failed->extent = x_extent0;
        return;
    }
    if ((ulong)i >= (ulong)power_extent0) {
        failed->site = 2;
        failed->index = i;
        failed->extent = power_extent0;
        return;
    }
    power[i] = pow(x[i], 0.75);
    if ((ulong)i >= (ulong)x_extent0) {
        failed->site = 3;
        failed->index = i;
        failed->extent = x_extent0;
        return;
    }
    if ((ulong)i >= (ulong)rest_extent0) {
        failed->site = 4;
        failed->index = i;
        failed->extent = rest_extent0;
        return;
    }
    rest[i] = fmod(x[i], 0.3);
    if ((ulong)i >= (ulong)x_extent0) {
        failed->site = 5;
        failed->index = i;
        failed->extent = x_extent0;
        return;
    }
    if ((ulong)i >= (ulong)sine_extent0) {
        failed->site = 6;
        failed->index = i;
        failed->extent = sine_extent0;
        return;
    }
    sine[i] = sin((float)x[i]);
}

// apply (checked), from stored_math.cpp:8
kernel void apply_checked(global const double* x_buffer, long x_offset, long x_extent0,
        global double* power_buffer, long power_offset, long power_extent0,
        global double* rest_buffer, long rest_offset, long rest_extent0, global float* sine_buffer,
        long sine_offset, long sine_extent0, long i_first, long i_end,
        global long* failure_report) {
    global double* x = (global double*)((global uchar*)x_buffer + x_offset);
    global double* power = (global double*)((global uchar*)power_buffer + power_offset);
    global double* rest = (global double*)((global uchar*)rest_buffer + rest_offset);
    global float* sine = (global float*)((global uchar*)sine_buffer + sine_offset);
    long i = i_first + (long)get_global_id(0);
    failure failed = {0};
    if (i_first + ((long)get_group_id(0) + 1) * (long)get_local_size(0) <= i_end) {
        apply_item_checked(i, x, x_extent0, power, power_extent0, rest, rest_extent0, sine,
                sine_extent0, &failed);
    } else if (i < i_end) {
        apply_item_checked(i, x, x_extent0, power, power_extent0, rest, rest_extent0, sine,
                sine_extent0, &failed);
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
static void apply_tile(int i, global double* x, global double* power, global double* rest,
        global float* sine) {
    double8 run = cleat_load(global, double, 8, (global double*)((global uchar*)x + (long)i * 8L));
    cleat_store(global, double, 8, (global double*)((global uchar*)power + (long)i * 8L),
            pow(run, (double8)(0.75)));
    double8 run_2 = cleat_load(global, double, 8,
            (global double*)((global uchar*)x + (long)i * 8L));
    cleat_store(global, double, 8, (global double*)((global uchar*)rest + (long)i * 8L),
            fmod(run_2, (double8)(0.3)));
    double8 run_3 = cleat_load(global, double, 8,
            (global double*)((global uchar*)x + (long)i * 8L));
    cleat_store(global, float, 8, (global float*)((global uchar*)sine + (long)i * 4L),
            sin(cleat_convert(float8, run_3)));
}

// apply (vector), from stored_math.cpp:8
#ifdef cl_intel_vec_len_hint
__attribute__((vec_type_hint(float8)))
#endif
kernel void apply_vector(global const double* x_buffer, long x_offset, global double* power_buffer,
        long power_offset, global double* rest_buffer, long rest_offset, global float* sine_buffer,
        long sine_offset, long arrays_are_separate, long i_first, long i_end) {
    global double* x = (global double*)((global uchar*)x_buffer + x_offset);
    global double* power = (global double*)((global uchar*)power_buffer + power_offset);
    global double* rest = (global double*)((global uchar*)rest_buffer + rest_offset);
    global float* sine = (global float*)((global uchar*)sine_buffer + sine_offset);
    long i = i_first + (long)get_global_id(0) * 8;
    if (i_first + ((long)get_group_id(0) + 1) * (long)get_local_size(0) * 8 <= i_end) {
        apply_tile((int)i, x, power, rest, sine);
    } else if (i < i_end) {
        long i_tile = i <= i_end - 8 ? i : i_end - 8;
        if (i <= i_end - 8 || (arrays_are_separate != 0 && i_first <= i_end - 8)) {
            apply_tile((int)i_tile, x, power, rest, sine);
        } else {
            #pragma clang loop unroll(disable) vectorize(disable)
            for (long k = 0; k < (i <= i_end - 8 ? 8L : i_end - i); ++k) {
                apply_item(i + k, x, power, rest, sine);
            }
        }
    }
}
#endif

#if CLEAT_ENTRY == 5
static void apply_tile_global_global(int i, global double* x, global double* power,
        global double* rest, global float* sine) {
    double16 run = cleat_load(global, double, 16,
            (global double*)((global uchar*)x + (long)i * 8L));
    cleat_store(global, double, 16, (global double*)((global uchar*)power + (long)i * 8L),
            pow(run, (double16)(0.75)));
    double16 run_2 = cleat_load(global, double, 16,
            (global double*)((global uchar*)x + (long)i * 8L));
    cleat_store(global, double, 16, (global double*)((global uchar*)rest + (long)i * 8L),
            fmod(run_2, (double16)(0.3)));
    double16 run_3 = cleat_load(global, double, 16,
            (global double*)((global uchar*)x + (long)i * 8L));
    cleat_store(global, float, 16, (global float*)((global uchar*)sine + (long)i * 4L),
            sin(cleat_convert(float16, run_3)));
}

// apply (vector), from stored_math.cpp:8
#ifdef cl_intel_vec_len_hint
__attribute__((vec_type_hint(float8)))
#endif
kernel void apply_vector_global_global(global const double* x_buffer, long x_offset,
        global double* power_buffer, long power_offset, global double* rest_buffer,
        long rest_offset, global float* sine_buffer, long sine_offset, long arrays_are_separate,
        long i_first, long i_end) {
    global double* x = (global double*)((global uchar*)x_buffer + x_offset);
    global double* power = (global double*)((global uchar*)power_buffer + power_offset);
    global double* rest = (global double*)((global uchar*)rest_buffer + rest_offset);
    global float* sine = (global float*)((global uchar*)sine_buffer + sine_offset);
    long i = i_first + (long)get_global_id(0) * 16;
    if (i_first + ((long)get_group_id(0) + 1) * (long)get_local_size(0) * 16 <= i_end) {
        apply_tile_global_global((int)i, x, power, rest, sine);
    } else if (i < i_end) {
        long i_tile = i <= i_end - 16 ? i : i_end - 16;
        if (i <= i_end - 16 || (arrays_are_separate != 0 && i_first <= i_end - 16)) {
            apply_tile_global_global((int)i_tile, x, power, rest, sine);
        } else {
            #pragma clang loop unroll(disable) vectorize(disable)
            for (long k = 0; k < (i <= i_end - 16 ? 16L : i_end - i); ++k) {
                apply_item(i + k, x, power, rest, sine);
            }
        }
    }
}
#endif

#if CLEAT_ENTRY == 6
static void say_item_checked(long i, global int* x, long x_extent0, failure* failed) {
    if ((ulong)i >= (ulong)x_extent0) {
        failed->site = 7;
        failed->index = i;
        failed->extent = x_extent0;
        return;
    }
    printf("stored %d\n", x[i]);
}

// say (checked), from stored_math.cpp:16
kernel void say_checked(global const int* x_buffer, long x_offset, long x_extent0, long i_first,
        long i_end, global long* failure_report) {
    global int* x = (global int*)((global uchar*)x_buffer + x_offset);
    long i = i_first + (long)get_global_id(0);
    failure failed = {0};
    if (i_first + ((long)get_group_id(0) + 1) * (long)get_local_size(0) <= i_end) {
        say_item_checked(i, x, x_extent0, &failed);
    } else if (i < i_end) {
        say_item_checked(i, x, x_extent0, &failed);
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
