// blur.cl: OpenCL C 1.2, written by cleat. blur.json says how to launch each kernel.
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

static constant int binomial[5] = {1, 4, 6, 4, 1};

static void blur_item(long at0, long at1, global uchar* image, long image_extent0,
        long image_extent1, long image_extent2, global uchar* blurred, long blurred_extent1,
        long blurred_extent2) {
    for (int channel = 0; channel < image_extent2; ++channel) {
        int sum = 0;
        for (int dy = -2; dy <= 2; ++dy) {
            for (int dx = -2; dx <= 2; ++dx) {
                long value = at0 + dy;
                long a = value < 0 ? 0L : value;
                long row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
                long value_2 = at1 + dx;
                long a_2 = value_2 < 0 ? 0L : value_2;
                long column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
                sum += binomial[dy + 2] * binomial[dx + 2]
                    * image[(row * image_extent1 + column) * image_extent2 + channel];
            }
        }
        blurred[(at0 * blurred_extent1 + at1) * blurred_extent2 + channel] =
            (uchar)((sum + 128) / 256);
    }
}

#if CLEAT_ENTRY == 0 || CLEAT_ENTRY == 1
// blur, from blur.cpp:9
kernel void blur(global uchar* image_buffer, long image_offset, long image_extent0,
        long image_extent1, long image_extent2, global uchar* blurred_buffer, long blurred_offset,
        long blurred_extent1, long blurred_extent2, long at0_first, long at0_end, long at1_first,
        long at1_end) {
    global uchar* image = image_buffer + image_offset;
    global uchar* blurred = blurred_buffer + blurred_offset;
    long at0 = at0_first + (long)get_global_id(1);
    long at1 = at1_first + (long)get_global_id(0);
    if (at0_first + ((long)get_group_id(1) + 1) * (long)get_local_size(1) <= at0_end
            && at1_first + ((long)get_group_id(0) + 1) * (long)get_local_size(0) <= at1_end) {
        blur_item(at0, at1, image, image_extent0, image_extent1, image_extent2, blurred,
                blurred_extent1, blurred_extent2);
    } else if (at0 < at0_end && at1 < at1_end) {
        blur_item(at0, at1, image, image_extent0, image_extent1, image_extent2, blurred,
                blurred_extent1, blurred_extent2);
    }
}
#endif

#if CLEAT_ENTRY == 3 || CLEAT_ENTRY == 4 || CLEAT_ENTRY == 5 || CLEAT_ENTRY == 6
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
static void blur_item_checked(long at0, long at1, global uchar* image, long image_extent0,
        long image_extent1, long image_extent2, global uchar* blurred, long blurred_extent0,
        long blurred_extent1, long blurred_extent2, failure* failed) {
    for (int channel = 0; channel < image_extent2; ++channel) {
        int sum = 0;
        for (int dy = -2; dy <= 2; ++dy) {
            for (int dx = -2; dx <= 2; ++dx) {
                long value = at0 + dy;
                long a = value < 0 ? 0L : value;
                long row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
                long value_2 = at1 + dx;
                long a_2 = value_2 < 0 ? 0L : value_2;
                long column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
                if ((ulong)channel >= (ulong)image_extent2) {
                    failed->site = 1;
                    failed->index = channel;
                    failed->extent = image_extent2;
                    return;
                }
                if ((ulong)column >= (ulong)image_extent1) {
                    failed->site = 2;
                    failed->index = column;
                    failed->extent = image_extent1;
                    return;
                }
                if ((ulong)row >= (ulong)image_extent0) {
                    failed->site = 3;
                    failed->index = row;
                    failed->extent = image_extent0;
                    return;
                }
                sum += binomial[dy + 2] * binomial[dx + 2]
                    * image[(row * image_extent1 + column) * image_extent2 + channel];
            }
        }
        if ((ulong)channel >= (ulong)blurred_extent2) {
            failed->site = 4;
            failed->index = channel;
            failed->extent = blurred_extent2;
            return;
        }
        if ((ulong)at1 >= (ulong)blurred_extent1) {
            failed->site = 5;
            failed->index = at1;
            failed->extent = blurred_extent1;
            return;
        }
        if ((ulong)at0 >= (ulong)blurred_extent0) {
            failed->site = 6;
            failed->index = at0;
            failed->extent = blurred_extent0;
            return;
        }
        blurred[(at0 * blurred_extent1 + at1) * blurred_extent2 + channel] =
            (uchar)((sum + 128) / 256);
    }
}

// blur (checked), from blur.cpp:9
kernel void blur_checked(global uchar* image_buffer, long image_offset, long image_extent0,
        long image_extent1, long image_extent2, global uchar* blurred_buffer, long blurred_offset,
        long blurred_extent0, long blurred_extent1, long blurred_extent2, long at0_first,
        long at0_end, long at1_first, long at1_end, global long* failure_report) {
    global uchar* image = image_buffer + image_offset;
    global uchar* blurred = blurred_buffer + blurred_offset;
    long at0 = at0_first + (long)get_global_id(1);
    long at1 = at1_first + (long)get_global_id(0);
    failure failed = {0};
    if (at0_first + ((long)get_group_id(1) + 1) * (long)get_local_size(1) <= at0_end
            && at1_first + ((long)get_group_id(0) + 1) * (long)get_local_size(0) <= at1_end) {
        blur_item_checked(at0, at1, image, image_extent0, image_extent1, image_extent2, blurred,
                blurred_extent0, blurred_extent1, blurred_extent2, &failed);
    } else if (at0 < at0_end && at1 < at1_end) {
        blur_item_checked(at0, at1, image, image_extent0, image_extent1, image_extent2, blurred,
                blurred_extent0, blurred_extent1, blurred_extent2, &failed);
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
static void blur_tile(long at0, int at1, global uchar* image, long image_extent0,
        long image_extent1, global uchar* blurred, long blurred_extent1) {
    for (int channel = 0; (long)channel < 3L; ++channel) {
        long a = at0 + -2L < 0 ? 0L : at0 + -2L;
        long a_2 = at0 + -2L < 0 ? 0L : at0 + -2L;
        long t = image_extent1 * ((image_extent0 - 1 < a ? image_extent0 - 1 : a) * 3)
            + (long)at1 * 3L + channel - 6;
        uchar16 run = cleat_load(global, uchar, 16, image + t);
        uchar16 run_2 = cleat_load(global, uchar, 16, image + (t + 16));
        uchar16 run_3 = cleat_load(global, uchar, 16, image + (t + 30));
        long t_2 = image_extent1 * ((image_extent0 - 1 < a_2 ? image_extent0 - 1 : a_2) * 3)
            + (long)at1 * 3L + channel - 3;
        uchar16 run_4 = cleat_load(global, uchar, 16, image + t_2);
        uchar16 run_5 = cleat_load(global, uchar, 16, image + (t_2 + 16));
        uchar16 run_6 = cleat_load(global, uchar, 16, image + (t_2 + 30));
        int16 sum = cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_3.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_2.s0369cf258be147ad : run.s0369cf258be147ad)
            + (int16)(4) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_6.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_5.s0369cf258be147ad : run_4.s0369cf258be147ad);
        long a_3 = at0 + -2L < 0 ? 0L : at0 + -2L;
        long a_4 = at0 + -2L < 0 ? 0L : at0 + -2L;
        long t_3 = image_extent1 * ((image_extent0 - 1 < a_3 ? image_extent0 - 1 : a_3) * 3)
            + (long)at1 * 3L + channel;
        uchar16 run_7 = cleat_load(global, uchar, 16, image + t_3);
        uchar16 run_8 = cleat_load(global, uchar, 16, image + (t_3 + 16));
        uchar16 run_9 = cleat_load(global, uchar, 16, image + (t_3 + 30));
        long t_4 = image_extent1 * ((image_extent0 - 1 < a_4 ? image_extent0 - 1 : a_4) * 3)
            + (long)at1 * 3L + channel + 3;
        uchar16 run_10 = cleat_load(global, uchar, 16, image + t_4);
        uchar16 run_11 = cleat_load(global, uchar, 16, image + (t_4 + 16));
        uchar16 run_12 = cleat_load(global, uchar, 16, image + (t_4 + 30));
        int16 sum_2 = sum
            + (int16)(6) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_9.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_8.s0369cf258be147ad : run_7.s0369cf258be147ad)
            + (int16)(4) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_12.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_11.s0369cf258be147ad : run_10.s0369cf258be147ad);
        long a_5 = at0 + -2L < 0 ? 0L : at0 + -2L;
        long a_6 = at0 + -1L < 0 ? 0L : at0 + -1L;
        long t_5 = image_extent1 * ((image_extent0 - 1 < a_5 ? image_extent0 - 1 : a_5) * 3)
            + (long)at1 * 3L + channel + 6;
        uchar16 run_13 = cleat_load(global, uchar, 16, image + t_5);
        uchar16 run_14 = cleat_load(global, uchar, 16, image + (t_5 + 16));
        uchar16 run_15 = cleat_load(global, uchar, 16, image + (t_5 + 30));
        long t_6 = image_extent1 * ((image_extent0 - 1 < a_6 ? image_extent0 - 1 : a_6) * 3)
            + (long)at1 * 3L + channel - 6;
        uchar16 run_16 = cleat_load(global, uchar, 16, image + t_6);
        uchar16 run_17 = cleat_load(global, uchar, 16, image + (t_6 + 16));
        uchar16 run_18 = cleat_load(global, uchar, 16, image + (t_6 + 30));
        int16 sum_3 = sum_2
            + cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_15.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_14.s0369cf258be147ad : run_13.s0369cf258be147ad)
            + (int16)(4) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_18.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_17.s0369cf258be147ad : run_16.s0369cf258be147ad);
        long a_7 = at0 + -1L < 0 ? 0L : at0 + -1L;
        long a_8 = at0 + -1L < 0 ? 0L : at0 + -1L;
        long t_7 = image_extent1 * ((image_extent0 - 1 < a_7 ? image_extent0 - 1 : a_7) * 3)
            + (long)at1 * 3L + channel - 3;
        uchar16 run_19 = cleat_load(global, uchar, 16, image + t_7);
        uchar16 run_20 = cleat_load(global, uchar, 16, image + (t_7 + 16));
        uchar16 run_21 = cleat_load(global, uchar, 16, image + (t_7 + 30));
        long t_8 = image_extent1 * ((image_extent0 - 1 < a_8 ? image_extent0 - 1 : a_8) * 3)
            + (long)at1 * 3L + channel;
        uchar16 run_22 = cleat_load(global, uchar, 16, image + t_8);
        uchar16 run_23 = cleat_load(global, uchar, 16, image + (t_8 + 16));
        uchar16 run_24 = cleat_load(global, uchar, 16, image + (t_8 + 30));
        int16 sum_4 = sum_3
            + (int16)(16) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_21.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_20.s0369cf258be147ad : run_19.s0369cf258be147ad)
            + (int16)(24) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_24.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_23.s0369cf258be147ad : run_22.s0369cf258be147ad);
        long a_9 = at0 + -1L < 0 ? 0L : at0 + -1L;
        long a_10 = at0 + -1L < 0 ? 0L : at0 + -1L;
        long t_9 = image_extent1 * ((image_extent0 - 1 < a_9 ? image_extent0 - 1 : a_9) * 3)
            + (long)at1 * 3L + channel + 3;
        uchar16 run_25 = cleat_load(global, uchar, 16, image + t_9);
        uchar16 run_26 = cleat_load(global, uchar, 16, image + (t_9 + 16));
        uchar16 run_27 = cleat_load(global, uchar, 16, image + (t_9 + 30));
        long t_10 = image_extent1 * ((image_extent0 - 1 < a_10 ? image_extent0 - 1 : a_10) * 3)
            + (long)at1 * 3L + channel + 6;
        uchar16 run_28 = cleat_load(global, uchar, 16, image + t_10);
        uchar16 run_29 = cleat_load(global, uchar, 16, image + (t_10 + 16));
        uchar16 run_30 = cleat_load(global, uchar, 16, image + (t_10 + 30));
        int16 sum_5 = sum_4
            + (int16)(16) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_27.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_26.s0369cf258be147ad : run_25.s0369cf258be147ad)
            + (int16)(4) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_30.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_29.s0369cf258be147ad : run_28.s0369cf258be147ad);
        long a_11 = at0 < 0 ? 0L : at0;
        long a_12 = at0 < 0 ? 0L : at0;
        long t_11 = image_extent1 * ((image_extent0 - 1 < a_11 ? image_extent0 - 1 : a_11) * 3)
            + (long)at1 * 3L + channel - 6;
        uchar16 run_31 = cleat_load(global, uchar, 16, image + t_11);
        uchar16 run_32 = cleat_load(global, uchar, 16, image + (t_11 + 16));
        uchar16 run_33 = cleat_load(global, uchar, 16, image + (t_11 + 30));
        long t_12 = image_extent1 * ((image_extent0 - 1 < a_12 ? image_extent0 - 1 : a_12) * 3)
            + (long)at1 * 3L + channel - 3;
        uchar16 run_34 = cleat_load(global, uchar, 16, image + t_12);
        uchar16 run_35 = cleat_load(global, uchar, 16, image + (t_12 + 16));
        uchar16 run_36 = cleat_load(global, uchar, 16, image + (t_12 + 30));
        int16 sum_6 = sum_5
            + (int16)(6) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_33.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_32.s0369cf258be147ad : run_31.s0369cf258be147ad)
            + (int16)(24) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_36.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_35.s0369cf258be147ad : run_34.s0369cf258be147ad);
        long a_13 = at0 < 0 ? 0L : at0;
        long a_14 = at0 < 0 ? 0L : at0;
        long t_13 = image_extent1 * ((image_extent0 - 1 < a_13 ? image_extent0 - 1 : a_13) * 3)
            + (long)at1 * 3L + channel;
        uchar16 run_37 = cleat_load(global, uchar, 16, image + t_13);
        uchar16 run_38 = cleat_load(global, uchar, 16, image + (t_13 + 16));
        uchar16 run_39 = cleat_load(global, uchar, 16, image + (t_13 + 30));
        long t_14 = image_extent1 * ((image_extent0 - 1 < a_14 ? image_extent0 - 1 : a_14) * 3)
            + (long)at1 * 3L + channel + 3;
        uchar16 run_40 = cleat_load(global, uchar, 16, image + t_14);
        uchar16 run_41 = cleat_load(global, uchar, 16, image + (t_14 + 16));
        uchar16 run_42 = cleat_load(global, uchar, 16, image + (t_14 + 30));
        int16 sum_7 = sum_6
            + (int16)(36) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_39.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_38.s0369cf258be147ad : run_37.s0369cf258be147ad)
            + (int16)(24) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_42.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_41.s0369cf258be147ad : run_40.s0369cf258be147ad);
        long a_15 = at0 < 0 ? 0L : at0;
        long a_16 = at0 + 1 < 0 ? 0L : at0 + 1;
        long t_15 = image_extent1 * ((image_extent0 - 1 < a_15 ? image_extent0 - 1 : a_15) * 3)
            + (long)at1 * 3L + channel + 6;
        uchar16 run_43 = cleat_load(global, uchar, 16, image + t_15);
        uchar16 run_44 = cleat_load(global, uchar, 16, image + (t_15 + 16));
        uchar16 run_45 = cleat_load(global, uchar, 16, image + (t_15 + 30));
        long t_16 = image_extent1 * ((image_extent0 - 1 < a_16 ? image_extent0 - 1 : a_16) * 3)
            + (long)at1 * 3L + channel - 6;
        uchar16 run_46 = cleat_load(global, uchar, 16, image + t_16);
        uchar16 run_47 = cleat_load(global, uchar, 16, image + (t_16 + 16));
        uchar16 run_48 = cleat_load(global, uchar, 16, image + (t_16 + 30));
        int16 sum_8 = sum_7
            + (int16)(6) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_45.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_44.s0369cf258be147ad : run_43.s0369cf258be147ad)
            + (int16)(4) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_48.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_47.s0369cf258be147ad : run_46.s0369cf258be147ad);
        long a_17 = at0 + 1 < 0 ? 0L : at0 + 1;
        long a_18 = at0 + 1 < 0 ? 0L : at0 + 1;
        long t_17 = image_extent1 * ((image_extent0 - 1 < a_17 ? image_extent0 - 1 : a_17) * 3)
            + (long)at1 * 3L + channel - 3;
        uchar16 run_49 = cleat_load(global, uchar, 16, image + t_17);
        uchar16 run_50 = cleat_load(global, uchar, 16, image + (t_17 + 16));
        uchar16 run_51 = cleat_load(global, uchar, 16, image + (t_17 + 30));
        long t_18 = image_extent1 * ((image_extent0 - 1 < a_18 ? image_extent0 - 1 : a_18) * 3)
            + (long)at1 * 3L + channel;
        uchar16 run_52 = cleat_load(global, uchar, 16, image + t_18);
        uchar16 run_53 = cleat_load(global, uchar, 16, image + (t_18 + 16));
        uchar16 run_54 = cleat_load(global, uchar, 16, image + (t_18 + 30));
        int16 sum_9 = sum_8
            + (int16)(16) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_51.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_50.s0369cf258be147ad : run_49.s0369cf258be147ad)
            + (int16)(24) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_54.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_53.s0369cf258be147ad : run_52.s0369cf258be147ad);
        long a_19 = at0 + 1 < 0 ? 0L : at0 + 1;
        long a_20 = at0 + 1 < 0 ? 0L : at0 + 1;
        long t_19 = image_extent1 * ((image_extent0 - 1 < a_19 ? image_extent0 - 1 : a_19) * 3)
            + (long)at1 * 3L + channel + 3;
        uchar16 run_55 = cleat_load(global, uchar, 16, image + t_19);
        uchar16 run_56 = cleat_load(global, uchar, 16, image + (t_19 + 16));
        uchar16 run_57 = cleat_load(global, uchar, 16, image + (t_19 + 30));
        long t_20 = image_extent1 * ((image_extent0 - 1 < a_20 ? image_extent0 - 1 : a_20) * 3)
            + (long)at1 * 3L + channel + 6;
        uchar16 run_58 = cleat_load(global, uchar, 16, image + t_20);
        uchar16 run_59 = cleat_load(global, uchar, 16, image + (t_20 + 16));
        uchar16 run_60 = cleat_load(global, uchar, 16, image + (t_20 + 30));
        int16 sum_10 = sum_9
            + (int16)(16) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_57.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_56.s0369cf258be147ad : run_55.s0369cf258be147ad)
            + (int16)(4) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_60.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_59.s0369cf258be147ad : run_58.s0369cf258be147ad);
        long a_21 = at0 + 2 < 0 ? 0L : at0 + 2;
        long a_22 = at0 + 2 < 0 ? 0L : at0 + 2;
        long t_21 = image_extent1 * ((image_extent0 - 1 < a_21 ? image_extent0 - 1 : a_21) * 3)
            + (long)at1 * 3L + channel - 6;
        uchar16 run_61 = cleat_load(global, uchar, 16, image + t_21);
        uchar16 run_62 = cleat_load(global, uchar, 16, image + (t_21 + 16));
        uchar16 run_63 = cleat_load(global, uchar, 16, image + (t_21 + 30));
        long t_22 = image_extent1 * ((image_extent0 - 1 < a_22 ? image_extent0 - 1 : a_22) * 3)
            + (long)at1 * 3L + channel - 3;
        uchar16 run_64 = cleat_load(global, uchar, 16, image + t_22);
        uchar16 run_65 = cleat_load(global, uchar, 16, image + (t_22 + 16));
        uchar16 run_66 = cleat_load(global, uchar, 16, image + (t_22 + 30));
        int16 sum_11 = sum_10
            + cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_63.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_62.s0369cf258be147ad : run_61.s0369cf258be147ad)
            + (int16)(4) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_66.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_65.s0369cf258be147ad : run_64.s0369cf258be147ad);
        long a_23 = at0 + 2 < 0 ? 0L : at0 + 2;
        long a_24 = at0 + 2 < 0 ? 0L : at0 + 2;
        long t_23 = image_extent1 * ((image_extent0 - 1 < a_23 ? image_extent0 - 1 : a_23) * 3)
            + (long)at1 * 3L + channel;
        uchar16 run_67 = cleat_load(global, uchar, 16, image + t_23);
        uchar16 run_68 = cleat_load(global, uchar, 16, image + (t_23 + 16));
        uchar16 run_69 = cleat_load(global, uchar, 16, image + (t_23 + 30));
        long t_24 = image_extent1 * ((image_extent0 - 1 < a_24 ? image_extent0 - 1 : a_24) * 3)
            + (long)at1 * 3L + channel + 3;
        uchar16 run_70 = cleat_load(global, uchar, 16, image + t_24);
        uchar16 run_71 = cleat_load(global, uchar, 16, image + (t_24 + 16));
        uchar16 run_72 = cleat_load(global, uchar, 16, image + (t_24 + 30));
        int16 sum_12 = sum_11
            + (int16)(6) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_69.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_68.s0369cf258be147ad : run_67.s0369cf258be147ad)
            + (int16)(4) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? run_72.s23456789abcdefff.s0369cf258be147ad
                : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1,
                    (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0, (char)0)
                ? run_71.s0369cf258be147ad : run_70.s0369cf258be147ad);
        long a_25 = at0 + 2 < 0 ? 0L : at0 + 2;
        long t_25 = image_extent1 * ((image_extent0 - 1 < a_25 ? image_extent0 - 1 : a_25) * 3)
            + (long)at1 * 3L + channel + 6;
        uchar16 run_73 = cleat_load(global, uchar, 16, image + t_25);
        uchar16 run_74 = cleat_load(global, uchar, 16, image + (t_25 + 16));
        uchar16 run_75 = cleat_load(global, uchar, 16, image + (t_25 + 30));
        uchar16 stored = cleat_convert(uchar16,
                (sum_12 + cleat_convert(int16,
                        (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)0, (char)0, (char)0, (char)0, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_75.s23456789abcdefff.s0369cf258be147ad
                        : (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)-1,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)0, (char)0, (char)0, (char)0,
                        (char)0) ? run_74.s0369cf258be147ad : run_73.s0369cf258be147ad)
                    + (int16)(128)) / (int16)(256));
        long t_26 = blurred_extent1 * (at0 * 3) + (long)at1 * 3L + channel;
        blurred[t_26] = stored.s0;
        blurred[t_26 + 3] = stored.s1;
        blurred[t_26 + 6] = stored.s2;
        blurred[t_26 + 9] = stored.s3;
        blurred[t_26 + 12] = stored.s4;
        blurred[t_26 + 15] = stored.s5;
        blurred[t_26 + 18] = stored.s6;
        blurred[t_26 + 21] = stored.s7;
        blurred[t_26 + 24] = stored.s8;
        blurred[t_26 + 27] = stored.s9;
        blurred[t_26 + 30] = stored.sa;
        blurred[t_26 + 33] = stored.sb;
        blurred[t_26 + 36] = stored.sc;
        blurred[t_26 + 39] = stored.sd;
        blurred[t_26 + 42] = stored.se;
        blurred[t_26 + 45] = stored.sf;
    }
}
#endif

#if CLEAT_ENTRY == 3 || CLEAT_ENTRY == 4 || CLEAT_ENTRY == 5 || CLEAT_ENTRY == 6
static void blur_item_global_global(long at0, long at1, global uchar* image, long image_extent0,
        long image_extent1, long image_extent2, global uchar* blurred, long blurred_extent1,
        long blurred_extent2) {
    for (int channel = 0; channel < image_extent2; ++channel) {
        long a = at0 + -2L < 0 ? 0L : at0 + -2L;
        long row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        long a_2 = at1 + -2L < 0 ? 0L : at1 + -2L;
        long column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        int sum = image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + -2L < 0 ? 0L : at0 + -2L;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + -1L < 0 ? 0L : at1 + -1L;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 4 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + -2L < 0 ? 0L : at0 + -2L;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 < 0 ? 0L : at1;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 6 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + -2L < 0 ? 0L : at0 + -2L;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + 1 < 0 ? 0L : at1 + 1;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 4 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + -2L < 0 ? 0L : at0 + -2L;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + 2 < 0 ? 0L : at1 + 2;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + -1L < 0 ? 0L : at0 + -1L;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + -2L < 0 ? 0L : at1 + -2L;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 4 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + -1L < 0 ? 0L : at0 + -1L;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + -1L < 0 ? 0L : at1 + -1L;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 16 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + -1L < 0 ? 0L : at0 + -1L;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 < 0 ? 0L : at1;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 24 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + -1L < 0 ? 0L : at0 + -1L;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + 1 < 0 ? 0L : at1 + 1;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 16 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + -1L < 0 ? 0L : at0 + -1L;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + 2 < 0 ? 0L : at1 + 2;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 4 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 < 0 ? 0L : at0;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + -2L < 0 ? 0L : at1 + -2L;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 6 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 < 0 ? 0L : at0;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + -1L < 0 ? 0L : at1 + -1L;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 24 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 < 0 ? 0L : at0;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 < 0 ? 0L : at1;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 36 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 < 0 ? 0L : at0;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + 1 < 0 ? 0L : at1 + 1;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 24 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 < 0 ? 0L : at0;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + 2 < 0 ? 0L : at1 + 2;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 6 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + 1 < 0 ? 0L : at0 + 1;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + -2L < 0 ? 0L : at1 + -2L;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 4 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + 1 < 0 ? 0L : at0 + 1;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + -1L < 0 ? 0L : at1 + -1L;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 16 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + 1 < 0 ? 0L : at0 + 1;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 < 0 ? 0L : at1;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 24 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + 1 < 0 ? 0L : at0 + 1;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + 1 < 0 ? 0L : at1 + 1;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 16 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + 1 < 0 ? 0L : at0 + 1;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + 2 < 0 ? 0L : at1 + 2;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 4 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + 2 < 0 ? 0L : at0 + 2;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + -2L < 0 ? 0L : at1 + -2L;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + 2 < 0 ? 0L : at0 + 2;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + -1L < 0 ? 0L : at1 + -1L;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 4 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + 2 < 0 ? 0L : at0 + 2;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 < 0 ? 0L : at1;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 6 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + 2 < 0 ? 0L : at0 + 2;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + 1 < 0 ? 0L : at1 + 1;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += 4 * image[(row * image_extent1 + column) * image_extent2 + channel];
        a = at0 + 2 < 0 ? 0L : at0 + 2;
        row = image_extent0 - 1 < a ? image_extent0 - 1 : a;
        a_2 = at1 + 2 < 0 ? 0L : at1 + 2;
        column = image_extent1 - 1 < a_2 ? image_extent1 - 1 : a_2;
        sum += image[(row * image_extent1 + column) * image_extent2 + channel];
        blurred[(at0 * blurred_extent1 + at1) * blurred_extent2 + channel] =
            (uchar)((sum + 128) / 256);
    }
}
#endif

#if CLEAT_ENTRY == 3
// blur (vector), from blur.cpp:9
#ifdef cl_intel_vec_len_hint
__attribute__((vec_type_hint(float8)))
#endif
kernel void blur_vector(global uchar* image_buffer, long image_offset, long image_extent0,
        long image_extent1, long image_extent2, global uchar* blurred_buffer, long blurred_offset,
        long blurred_extent1, long blurred_extent2, long arrays_are_separate, long at1_first,
        long at1_end, long at0_first, long at0_end) {
    global uchar* image = image_buffer + image_offset;
    global uchar* blurred = blurred_buffer + blurred_offset;
    long at1 = at1_first + (long)get_global_id(0) * 16;
    long at0 = at0_first + (long)get_global_id(1);
    if (at1 < at1_end && at0 < at0_end) {
        long at1_tile = at1 <= at1_end - 16 ? at1 : at1_end - 16;
        bool is_covered =
            (at1 <= at1_end - 16 || (arrays_are_separate != 0 && at1_first <= at1_end - 16))
            && ((long)(int)at1_tile - 2L >= 0 && image_extent1 - 1 >= (long)(int)at1_tile + 13L
                && (long)(int)at1_tile - 1L >= 0 && image_extent1 - 1 >= (long)(int)at1_tile + 14L
                && (long)(int)at1_tile >= 0L && image_extent1 - 1 >= (long)(int)at1_tile + 15L
                && (long)(int)at1_tile + 1L >= 0 && image_extent1 - 1 >= (long)(int)at1_tile + 16L
                && (long)(int)at1_tile + 2L >= 0 && image_extent1 - 1 >= (long)(int)at1_tile + 17L);
        bool has_tile = is_covered;
        if (!has_tile && (arrays_are_separate != 0
                    && (at1 <= at1_end - 16
                        || (arrays_are_separate != 0 && at1_first <= at1_end - 16)))) {
            #pragma clang loop unroll(disable) vectorize(disable)
            for (long turn = 0; turn < 16; ++turn) {
                at1_tile += (turn & 1) != 0 ? -(turn + 1) : turn + 1;
                has_tile = at1_first <= at1_tile && at1_tile <= at1_end - 16
                    && ((long)(int)at1_tile - 2L >= 0
                        && image_extent1 - 1 >= (long)(int)at1_tile + 13L
                        && (long)(int)at1_tile - 1L >= 0
                        && image_extent1 - 1 >= (long)(int)at1_tile + 14L
                        && (long)(int)at1_tile >= 0L
                        && image_extent1 - 1 >= (long)(int)at1_tile + 15L
                        && (long)(int)at1_tile + 1L >= 0
                        && image_extent1 - 1 >= (long)(int)at1_tile + 16L
                        && (long)(int)at1_tile + 2L >= 0
                        && image_extent1 - 1 >= (long)(int)at1_tile + 17L);
                if (has_tile) break;
            }
        }
        if (has_tile) {
            blur_tile(at0, (int)at1_tile, image, image_extent0, image_extent1, blurred,
                    blurred_extent1);
        }
        if (!is_covered) {
            #pragma clang loop unroll(disable) vectorize(disable)
            for (long k = 0; k < (at1 <= at1_end - 16 ? 16L : at1_end - at1); ++k) {
                if (!has_tile || (ulong)(at1 + k - at1_tile) >= 16) {
                    blur_item_global_global(at0, at1 + k, image, image_extent0, image_extent1,
                            image_extent2, blurred, blurred_extent1, blurred_extent2);
                }
            }
        }
    }
}
#endif

#if CLEAT_ENTRY == 4
static void blur_tile_global_global(long at0, int at1, global uchar* image, long image_extent0,
        long image_extent1, global uchar* blurred, long blurred_extent1) {
    for (int channel = 0; (long)channel < 4L; ++channel) {
        long a = at0 + -2L < 0 ? 0L : at0 + -2L;
        long a_2 = at0 + -2L < 0 ? 0L : at0 + -2L;
        long t = image_extent1 * ((image_extent0 - 1 < a ? image_extent0 - 1 : a) * 4)
            + (long)at1 * 4L + channel - 8;
        uchar16 run = cleat_load(global, uchar, 16, image + t);
        uchar16 run_2 = cleat_load(global, uchar, 16, image + (t + 16));
        uchar16 run_3 = cleat_load(global, uchar, 16, image + (t + 32));
        uchar16 run_4 = cleat_load(global, uchar, 16, image + (t + 45));
        long t_2 = image_extent1 * ((image_extent0 - 1 < a_2 ? image_extent0 - 1 : a_2) * 4)
            + (long)at1 * 4L + channel - 4;
        uchar16 run_5 = cleat_load(global, uchar, 16, image + t_2);
        uchar16 run_6 = cleat_load(global, uchar, 16, image + (t_2 + 16));
        uchar16 run_7 = cleat_load(global, uchar, 16, image + (t_2 + 32));
        uchar16 run_8 = cleat_load(global, uchar, 16, image + (t_2 + 45));
        int16 sum = cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_4.s3456789abcdeffff.s02468ace02468ace
                    : run_3.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_2.s02468ace02468ace
                    : run.s02468ace02468ace).s02468ace02468ace)
            + (int16)(4) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_8.s3456789abcdeffff.s02468ace02468ace
                    : run_7.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_6.s02468ace02468ace
                    : run_5.s02468ace02468ace).s02468ace02468ace);
        long a_3 = at0 + -2L < 0 ? 0L : at0 + -2L;
        long a_4 = at0 + -2L < 0 ? 0L : at0 + -2L;
        long t_3 = image_extent1 * ((image_extent0 - 1 < a_3 ? image_extent0 - 1 : a_3) * 4)
            + (long)at1 * 4L + channel;
        uchar16 run_9 = cleat_load(global, uchar, 16, image + t_3);
        uchar16 run_10 = cleat_load(global, uchar, 16, image + (t_3 + 16));
        uchar16 run_11 = cleat_load(global, uchar, 16, image + (t_3 + 32));
        uchar16 run_12 = cleat_load(global, uchar, 16, image + (t_3 + 45));
        long t_4 = image_extent1 * ((image_extent0 - 1 < a_4 ? image_extent0 - 1 : a_4) * 4)
            + (long)at1 * 4L + channel + 4;
        uchar16 run_13 = cleat_load(global, uchar, 16, image + t_4);
        uchar16 run_14 = cleat_load(global, uchar, 16, image + (t_4 + 16));
        uchar16 run_15 = cleat_load(global, uchar, 16, image + (t_4 + 32));
        uchar16 run_16 = cleat_load(global, uchar, 16, image + (t_4 + 45));
        int16 sum_2 = sum
            + (int16)(6) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_12.s3456789abcdeffff.s02468ace02468ace
                    : run_11.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_10.s02468ace02468ace
                    : run_9.s02468ace02468ace).s02468ace02468ace)
            + (int16)(4) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_16.s3456789abcdeffff.s02468ace02468ace
                    : run_15.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_14.s02468ace02468ace
                    : run_13.s02468ace02468ace).s02468ace02468ace);
        long a_5 = at0 + -2L < 0 ? 0L : at0 + -2L;
        long a_6 = at0 + -1L < 0 ? 0L : at0 + -1L;
        long t_5 = image_extent1 * ((image_extent0 - 1 < a_5 ? image_extent0 - 1 : a_5) * 4)
            + (long)at1 * 4L + channel + 8;
        uchar16 run_17 = cleat_load(global, uchar, 16, image + t_5);
        uchar16 run_18 = cleat_load(global, uchar, 16, image + (t_5 + 16));
        uchar16 run_19 = cleat_load(global, uchar, 16, image + (t_5 + 32));
        uchar16 run_20 = cleat_load(global, uchar, 16, image + (t_5 + 45));
        long t_6 = image_extent1 * ((image_extent0 - 1 < a_6 ? image_extent0 - 1 : a_6) * 4)
            + (long)at1 * 4L + channel - 8;
        uchar16 run_21 = cleat_load(global, uchar, 16, image + t_6);
        uchar16 run_22 = cleat_load(global, uchar, 16, image + (t_6 + 16));
        uchar16 run_23 = cleat_load(global, uchar, 16, image + (t_6 + 32));
        uchar16 run_24 = cleat_load(global, uchar, 16, image + (t_6 + 45));
        int16 sum_3 = sum_2
            + cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_20.s3456789abcdeffff.s02468ace02468ace
                    : run_19.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_18.s02468ace02468ace
                    : run_17.s02468ace02468ace).s02468ace02468ace)
            + (int16)(4) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_24.s3456789abcdeffff.s02468ace02468ace
                    : run_23.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_22.s02468ace02468ace
                    : run_21.s02468ace02468ace).s02468ace02468ace);
        long a_7 = at0 + -1L < 0 ? 0L : at0 + -1L;
        long a_8 = at0 + -1L < 0 ? 0L : at0 + -1L;
        long t_7 = image_extent1 * ((image_extent0 - 1 < a_7 ? image_extent0 - 1 : a_7) * 4)
            + (long)at1 * 4L + channel - 4;
        uchar16 run_25 = cleat_load(global, uchar, 16, image + t_7);
        uchar16 run_26 = cleat_load(global, uchar, 16, image + (t_7 + 16));
        uchar16 run_27 = cleat_load(global, uchar, 16, image + (t_7 + 32));
        uchar16 run_28 = cleat_load(global, uchar, 16, image + (t_7 + 45));
        long t_8 = image_extent1 * ((image_extent0 - 1 < a_8 ? image_extent0 - 1 : a_8) * 4)
            + (long)at1 * 4L + channel;
        uchar16 run_29 = cleat_load(global, uchar, 16, image + t_8);
        uchar16 run_30 = cleat_load(global, uchar, 16, image + (t_8 + 16));
        uchar16 run_31 = cleat_load(global, uchar, 16, image + (t_8 + 32));
        uchar16 run_32 = cleat_load(global, uchar, 16, image + (t_8 + 45));
        int16 sum_4 = sum_3
            + (int16)(16) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_28.s3456789abcdeffff.s02468ace02468ace
                    : run_27.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_26.s02468ace02468ace
                    : run_25.s02468ace02468ace).s02468ace02468ace)
            + (int16)(24) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_32.s3456789abcdeffff.s02468ace02468ace
                    : run_31.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_30.s02468ace02468ace
                    : run_29.s02468ace02468ace).s02468ace02468ace);
        long a_9 = at0 + -1L < 0 ? 0L : at0 + -1L;
        long a_10 = at0 + -1L < 0 ? 0L : at0 + -1L;
        long t_9 = image_extent1 * ((image_extent0 - 1 < a_9 ? image_extent0 - 1 : a_9) * 4)
            + (long)at1 * 4L + channel + 4;
        uchar16 run_33 = cleat_load(global, uchar, 16, image + t_9);
        uchar16 run_34 = cleat_load(global, uchar, 16, image + (t_9 + 16));
        uchar16 run_35 = cleat_load(global, uchar, 16, image + (t_9 + 32));
        uchar16 run_36 = cleat_load(global, uchar, 16, image + (t_9 + 45));
        long t_10 = image_extent1 * ((image_extent0 - 1 < a_10 ? image_extent0 - 1 : a_10) * 4)
            + (long)at1 * 4L + channel + 8;
        uchar16 run_37 = cleat_load(global, uchar, 16, image + t_10);
        uchar16 run_38 = cleat_load(global, uchar, 16, image + (t_10 + 16));
        uchar16 run_39 = cleat_load(global, uchar, 16, image + (t_10 + 32));
        uchar16 run_40 = cleat_load(global, uchar, 16, image + (t_10 + 45));
        int16 sum_5 = sum_4
            + (int16)(16) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_36.s3456789abcdeffff.s02468ace02468ace
                    : run_35.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_34.s02468ace02468ace
                    : run_33.s02468ace02468ace).s02468ace02468ace)
            + (int16)(4) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_40.s3456789abcdeffff.s02468ace02468ace
                    : run_39.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_38.s02468ace02468ace
                    : run_37.s02468ace02468ace).s02468ace02468ace);
        long a_11 = at0 < 0 ? 0L : at0;
        long a_12 = at0 < 0 ? 0L : at0;
        long t_11 = image_extent1 * ((image_extent0 - 1 < a_11 ? image_extent0 - 1 : a_11) * 4)
            + (long)at1 * 4L + channel - 8;
        uchar16 run_41 = cleat_load(global, uchar, 16, image + t_11);
        uchar16 run_42 = cleat_load(global, uchar, 16, image + (t_11 + 16));
        uchar16 run_43 = cleat_load(global, uchar, 16, image + (t_11 + 32));
        uchar16 run_44 = cleat_load(global, uchar, 16, image + (t_11 + 45));
        long t_12 = image_extent1 * ((image_extent0 - 1 < a_12 ? image_extent0 - 1 : a_12) * 4)
            + (long)at1 * 4L + channel - 4;
        uchar16 run_45 = cleat_load(global, uchar, 16, image + t_12);
        uchar16 run_46 = cleat_load(global, uchar, 16, image + (t_12 + 16));
        uchar16 run_47 = cleat_load(global, uchar, 16, image + (t_12 + 32));
        uchar16 run_48 = cleat_load(global, uchar, 16, image + (t_12 + 45));
        int16 sum_6 = sum_5
            + (int16)(6) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_44.s3456789abcdeffff.s02468ace02468ace
                    : run_43.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_42.s02468ace02468ace
                    : run_41.s02468ace02468ace).s02468ace02468ace)
            + (int16)(24) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_48.s3456789abcdeffff.s02468ace02468ace
                    : run_47.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_46.s02468ace02468ace
                    : run_45.s02468ace02468ace).s02468ace02468ace);
        long a_13 = at0 < 0 ? 0L : at0;
        long a_14 = at0 < 0 ? 0L : at0;
        long t_13 = image_extent1 * ((image_extent0 - 1 < a_13 ? image_extent0 - 1 : a_13) * 4)
            + (long)at1 * 4L + channel;
        uchar16 run_49 = cleat_load(global, uchar, 16, image + t_13);
        uchar16 run_50 = cleat_load(global, uchar, 16, image + (t_13 + 16));
        uchar16 run_51 = cleat_load(global, uchar, 16, image + (t_13 + 32));
        uchar16 run_52 = cleat_load(global, uchar, 16, image + (t_13 + 45));
        long t_14 = image_extent1 * ((image_extent0 - 1 < a_14 ? image_extent0 - 1 : a_14) * 4)
            + (long)at1 * 4L + channel + 4;
        uchar16 run_53 = cleat_load(global, uchar, 16, image + t_14);
        uchar16 run_54 = cleat_load(global, uchar, 16, image + (t_14 + 16));
        uchar16 run_55 = cleat_load(global, uchar, 16, image + (t_14 + 32));
        uchar16 run_56 = cleat_load(global, uchar, 16, image + (t_14 + 45));
        int16 sum_7 = sum_6
            + (int16)(36) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_52.s3456789abcdeffff.s02468ace02468ace
                    : run_51.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_50.s02468ace02468ace
                    : run_49.s02468ace02468ace).s02468ace02468ace)
            + (int16)(24) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_56.s3456789abcdeffff.s02468ace02468ace
                    : run_55.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_54.s02468ace02468ace
                    : run_53.s02468ace02468ace).s02468ace02468ace);
        long a_15 = at0 < 0 ? 0L : at0;
        long a_16 = at0 + 1 < 0 ? 0L : at0 + 1;
        long t_15 = image_extent1 * ((image_extent0 - 1 < a_15 ? image_extent0 - 1 : a_15) * 4)
            + (long)at1 * 4L + channel + 8;
        uchar16 run_57 = cleat_load(global, uchar, 16, image + t_15);
        uchar16 run_58 = cleat_load(global, uchar, 16, image + (t_15 + 16));
        uchar16 run_59 = cleat_load(global, uchar, 16, image + (t_15 + 32));
        uchar16 run_60 = cleat_load(global, uchar, 16, image + (t_15 + 45));
        long t_16 = image_extent1 * ((image_extent0 - 1 < a_16 ? image_extent0 - 1 : a_16) * 4)
            + (long)at1 * 4L + channel - 8;
        uchar16 run_61 = cleat_load(global, uchar, 16, image + t_16);
        uchar16 run_62 = cleat_load(global, uchar, 16, image + (t_16 + 16));
        uchar16 run_63 = cleat_load(global, uchar, 16, image + (t_16 + 32));
        uchar16 run_64 = cleat_load(global, uchar, 16, image + (t_16 + 45));
        int16 sum_8 = sum_7
            + (int16)(6) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_60.s3456789abcdeffff.s02468ace02468ace
                    : run_59.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_58.s02468ace02468ace
                    : run_57.s02468ace02468ace).s02468ace02468ace)
            + (int16)(4) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_64.s3456789abcdeffff.s02468ace02468ace
                    : run_63.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_62.s02468ace02468ace
                    : run_61.s02468ace02468ace).s02468ace02468ace);
        long a_17 = at0 + 1 < 0 ? 0L : at0 + 1;
        long a_18 = at0 + 1 < 0 ? 0L : at0 + 1;
        long t_17 = image_extent1 * ((image_extent0 - 1 < a_17 ? image_extent0 - 1 : a_17) * 4)
            + (long)at1 * 4L + channel - 4;
        uchar16 run_65 = cleat_load(global, uchar, 16, image + t_17);
        uchar16 run_66 = cleat_load(global, uchar, 16, image + (t_17 + 16));
        uchar16 run_67 = cleat_load(global, uchar, 16, image + (t_17 + 32));
        uchar16 run_68 = cleat_load(global, uchar, 16, image + (t_17 + 45));
        long t_18 = image_extent1 * ((image_extent0 - 1 < a_18 ? image_extent0 - 1 : a_18) * 4)
            + (long)at1 * 4L + channel;
        uchar16 run_69 = cleat_load(global, uchar, 16, image + t_18);
        uchar16 run_70 = cleat_load(global, uchar, 16, image + (t_18 + 16));
        uchar16 run_71 = cleat_load(global, uchar, 16, image + (t_18 + 32));
        uchar16 run_72 = cleat_load(global, uchar, 16, image + (t_18 + 45));
        int16 sum_9 = sum_8
            + (int16)(16) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_68.s3456789abcdeffff.s02468ace02468ace
                    : run_67.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_66.s02468ace02468ace
                    : run_65.s02468ace02468ace).s02468ace02468ace)
            + (int16)(24) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_72.s3456789abcdeffff.s02468ace02468ace
                    : run_71.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_70.s02468ace02468ace
                    : run_69.s02468ace02468ace).s02468ace02468ace);
        long a_19 = at0 + 1 < 0 ? 0L : at0 + 1;
        long a_20 = at0 + 1 < 0 ? 0L : at0 + 1;
        long t_19 = image_extent1 * ((image_extent0 - 1 < a_19 ? image_extent0 - 1 : a_19) * 4)
            + (long)at1 * 4L + channel + 4;
        uchar16 run_73 = cleat_load(global, uchar, 16, image + t_19);
        uchar16 run_74 = cleat_load(global, uchar, 16, image + (t_19 + 16));
        uchar16 run_75 = cleat_load(global, uchar, 16, image + (t_19 + 32));
        uchar16 run_76 = cleat_load(global, uchar, 16, image + (t_19 + 45));
        long t_20 = image_extent1 * ((image_extent0 - 1 < a_20 ? image_extent0 - 1 : a_20) * 4)
            + (long)at1 * 4L + channel + 8;
        uchar16 run_77 = cleat_load(global, uchar, 16, image + t_20);
        uchar16 run_78 = cleat_load(global, uchar, 16, image + (t_20 + 16));
        uchar16 run_79 = cleat_load(global, uchar, 16, image + (t_20 + 32));
        uchar16 run_80 = cleat_load(global, uchar, 16, image + (t_20 + 45));
        int16 sum_10 = sum_9
            + (int16)(16) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_76.s3456789abcdeffff.s02468ace02468ace
                    : run_75.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_74.s02468ace02468ace
                    : run_73.s02468ace02468ace).s02468ace02468ace)
            + (int16)(4) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_80.s3456789abcdeffff.s02468ace02468ace
                    : run_79.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_78.s02468ace02468ace
                    : run_77.s02468ace02468ace).s02468ace02468ace);
        long a_21 = at0 + 2 < 0 ? 0L : at0 + 2;
        long a_22 = at0 + 2 < 0 ? 0L : at0 + 2;
        long t_21 = image_extent1 * ((image_extent0 - 1 < a_21 ? image_extent0 - 1 : a_21) * 4)
            + (long)at1 * 4L + channel - 8;
        uchar16 run_81 = cleat_load(global, uchar, 16, image + t_21);
        uchar16 run_82 = cleat_load(global, uchar, 16, image + (t_21 + 16));
        uchar16 run_83 = cleat_load(global, uchar, 16, image + (t_21 + 32));
        uchar16 run_84 = cleat_load(global, uchar, 16, image + (t_21 + 45));
        long t_22 = image_extent1 * ((image_extent0 - 1 < a_22 ? image_extent0 - 1 : a_22) * 4)
            + (long)at1 * 4L + channel - 4;
        uchar16 run_85 = cleat_load(global, uchar, 16, image + t_22);
        uchar16 run_86 = cleat_load(global, uchar, 16, image + (t_22 + 16));
        uchar16 run_87 = cleat_load(global, uchar, 16, image + (t_22 + 32));
        uchar16 run_88 = cleat_load(global, uchar, 16, image + (t_22 + 45));
        int16 sum_11 = sum_10
            + cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_84.s3456789abcdeffff.s02468ace02468ace
                    : run_83.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_82.s02468ace02468ace
                    : run_81.s02468ace02468ace).s02468ace02468ace)
            + (int16)(4) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_88.s3456789abcdeffff.s02468ace02468ace
                    : run_87.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_86.s02468ace02468ace
                    : run_85.s02468ace02468ace).s02468ace02468ace);
        long a_23 = at0 + 2 < 0 ? 0L : at0 + 2;
        long a_24 = at0 + 2 < 0 ? 0L : at0 + 2;
        long t_23 = image_extent1 * ((image_extent0 - 1 < a_23 ? image_extent0 - 1 : a_23) * 4)
            + (long)at1 * 4L + channel;
        uchar16 run_89 = cleat_load(global, uchar, 16, image + t_23);
        uchar16 run_90 = cleat_load(global, uchar, 16, image + (t_23 + 16));
        uchar16 run_91 = cleat_load(global, uchar, 16, image + (t_23 + 32));
        uchar16 run_92 = cleat_load(global, uchar, 16, image + (t_23 + 45));
        long t_24 = image_extent1 * ((image_extent0 - 1 < a_24 ? image_extent0 - 1 : a_24) * 4)
            + (long)at1 * 4L + channel + 4;
        uchar16 run_93 = cleat_load(global, uchar, 16, image + t_24);
        uchar16 run_94 = cleat_load(global, uchar, 16, image + (t_24 + 16));
        uchar16 run_95 = cleat_load(global, uchar, 16, image + (t_24 + 32));
        uchar16 run_96 = cleat_load(global, uchar, 16, image + (t_24 + 45));
        int16 sum_12 = sum_11
            + (int16)(6) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_92.s3456789abcdeffff.s02468ace02468ace
                    : run_91.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_90.s02468ace02468ace
                    : run_89.s02468ace02468ace).s02468ace02468ace)
            + (int16)(4) * cleat_convert(int16,
                (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                    (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1)
                ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_96.s3456789abcdeffff.s02468ace02468ace
                    : run_95.s02468ace02468ace).s02468ace02468ace
                : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1) ? run_94.s02468ace02468ace
                    : run_93.s02468ace02468ace).s02468ace02468ace);
        long a_25 = at0 + 2 < 0 ? 0L : at0 + 2;
        long t_25 = image_extent1 * ((image_extent0 - 1 < a_25 ? image_extent0 - 1 : a_25) * 4)
            + (long)at1 * 4L + channel + 8;
        uchar16 run_97 = cleat_load(global, uchar, 16, image + t_25);
        uchar16 run_98 = cleat_load(global, uchar, 16, image + (t_25 + 16));
        uchar16 run_99 = cleat_load(global, uchar, 16, image + (t_25 + 32));
        uchar16 run_100 = cleat_load(global, uchar, 16, image + (t_25 + 45));
        uchar16 stored = cleat_convert(uchar16,
                (sum_12 + cleat_convert(int16,
                        (char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1, (char)-1)
                        ? ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1, (char)-1) ? run_100.s3456789abcdeffff.s02468ace02468ace
                        : run_99.s02468ace02468ace).s02468ace02468ace
                        : ((char16)((char)0, (char)0, (char)0, (char)0, (char)0, (char)0, (char)0,
                        (char)0, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1, (char)-1,
                        (char)-1, (char)-1) ? run_98.s02468ace02468ace
                        : run_97.s02468ace02468ace).s02468ace02468ace) + (int16)(128))
                / (int16)(256));
        long t_26 = blurred_extent1 * (at0 * 4) + (long)at1 * 4L + channel;
        blurred[t_26] = stored.s0;
        blurred[t_26 + 4] = stored.s1;
        blurred[t_26 + 8] = stored.s2;
        blurred[t_26 + 12] = stored.s3;
        blurred[t_26 + 16] = stored.s4;
        blurred[t_26 + 20] = stored.s5;
        blurred[t_26 + 24] = stored.s6;
        blurred[t_26 + 28] = stored.s7;
        blurred[t_26 + 32] = stored.s8;
        blurred[t_26 + 36] = stored.s9;
        blurred[t_26 + 40] = stored.sa;
        blurred[t_26 + 44] = stored.sb;
        blurred[t_26 + 48] = stored.sc;
        blurred[t_26 + 52] = stored.sd;
        blurred[t_26 + 56] = stored.se;
        blurred[t_26 + 60] = stored.sf;
    }
}

// blur (vector), from blur.cpp:9
#ifdef cl_intel_vec_len_hint
__attribute__((vec_type_hint(float8)))
#endif
kernel void blur_vector_global_global(global uchar* image_buffer, long image_offset,
        long image_extent0, long image_extent1, long image_extent2, global uchar* blurred_buffer,
        long blurred_offset, long blurred_extent1, long blurred_extent2, long arrays_are_separate,
        long at1_first, long at1_end, long at0_first, long at0_end) {
    global uchar* image = image_buffer + image_offset;
    global uchar* blurred = blurred_buffer + blurred_offset;
    long at1 = at1_first + (long)get_global_id(0) * 16;
    long at0 = at0_first + (long)get_global_id(1);
    if (at1 < at1_end && at0 < at0_end) {
        long at1_tile = at1 <= at1_end - 16 ? at1 : at1_end - 16;
        bool is_covered =
            (at1 <= at1_end - 16 || (arrays_are_separate != 0 && at1_first <= at1_end - 16))
            && ((long)(int)at1_tile - 2L >= 0 && image_extent1 - 1 >= (long)(int)at1_tile + 13L
                && (long)(int)at1_tile - 1L >= 0 && image_extent1 - 1 >= (long)(int)at1_tile + 14L
                && (long)(int)at1_tile >= 0L && image_extent1 - 1 >= (long)(int)at1_tile + 15L
                && (long)(int)at1_tile + 1L >= 0 && image_extent1 - 1 >= (long)(int)at1_tile + 16L
                && (long)(int)at1_tile + 2L >= 0 && image_extent1 - 1 >= (long)(int)at1_tile + 17L);
        bool has_tile = is_covered;
        if (!has_tile && (arrays_are_separate != 0
                    && (at1 <= at1_end - 16
                        || (arrays_are_separate != 0 && at1_first <= at1_end - 16)))) {
            #pragma clang loop unroll(disable) vectorize(disable)
            for (long turn = 0; turn < 16; ++turn) {
                at1_tile += (turn & 1) != 0 ? -(turn + 1) : turn + 1;
                has_tile = at1_first <= at1_tile && at1_tile <= at1_end - 16
                    && ((long)(int)at1_tile - 2L >= 0
                        && image_extent1 - 1 >= (long)(int)at1_tile + 13L
                        && (long)(int)at1_tile - 1L >= 0
                        && image_extent1 - 1 >= (long)(int)at1_tile + 14L
                        && (long)(int)at1_tile >= 0L
                        && image_extent1 - 1 >= (long)(int)at1_tile + 15L
                        && (long)(int)at1_tile + 1L >= 0
                        && image_extent1 - 1 >= (long)(int)at1_tile + 16L
                        && (long)(int)at1_tile + 2L >= 0
                        && image_extent1 - 1 >= (long)(int)at1_tile + 17L);
                if (has_tile) break;
            }
        }
        if (has_tile) {
            blur_tile_global_global(at0, (int)at1_tile, image, image_extent0, image_extent1,
                    blurred, blurred_extent1);
        }
        if (!is_covered) {
            #pragma clang loop unroll(disable) vectorize(disable)
            for (long k = 0; k < (at1 <= at1_end - 16 ? 16L : at1_end - at1); ++k) {
                if (!has_tile || (ulong)(at1 + k - at1_tile) >= 16) {
                    blur_item_global_global(at0, at1 + k, image, image_extent0, image_extent1,
                            image_extent2, blurred, blurred_extent1, blurred_extent2);
                }
            }
        }
    }
}
#endif

#if CLEAT_ENTRY == 5
static void blur_tile_global_global_2(long at0, int at1, global uchar* image, long image_extent0,
        long image_extent1, global uchar* blurred, long blurred_extent1) {
    long a = at0 + -2L < 0 ? 0L : at0 + -2L;
    long a_2 = at0 + -2L < 0 ? 0L : at0 + -2L;
    uchar16 run = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a ? image_extent0 - 1 : a) + at1 - 2));
    uchar16 run_2 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_2 ? image_extent0 - 1 : a_2) + at1
                - 1));
    long a_3 = at0 + -2L < 0 ? 0L : at0 + -2L;
    long a_4 = at0 + -2L < 0 ? 0L : at0 + -2L;
    uchar16 run_3 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_3 ? image_extent0 - 1 : a_3) + at1));
    uchar16 run_4 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_4 ? image_extent0 - 1 : a_4) + at1
                + 1));
    long a_5 = at0 + -2L < 0 ? 0L : at0 + -2L;
    long a_6 = at0 + -1L < 0 ? 0L : at0 + -1L;
    uchar16 run_5 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_5 ? image_extent0 - 1 : a_5) + at1
                + 2));
    uchar16 run_6 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_6 ? image_extent0 - 1 : a_6) + at1
                - 2));
    long a_7 = at0 + -1L < 0 ? 0L : at0 + -1L;
    long a_8 = at0 + -1L < 0 ? 0L : at0 + -1L;
    uchar16 run_7 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_7 ? image_extent0 - 1 : a_7) + at1
                - 1));
    uchar16 run_8 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_8 ? image_extent0 - 1 : a_8) + at1));
    long a_9 = at0 + -1L < 0 ? 0L : at0 + -1L;
    long a_10 = at0 + -1L < 0 ? 0L : at0 + -1L;
    uchar16 run_9 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_9 ? image_extent0 - 1 : a_9) + at1
                + 1));
    uchar16 run_10 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_10 ? image_extent0 - 1 : a_10) + at1
                + 2));
    int16 sum = cleat_convert(int16, run) + (int16)(4) * cleat_convert(int16, run_2)
        + (int16)(6) * cleat_convert(int16, run_3) + (int16)(4) * cleat_convert(int16, run_4)
        + cleat_convert(int16, run_5) + (int16)(4) * cleat_convert(int16, run_6)
        + (int16)(16) * cleat_convert(int16, run_7) + (int16)(24) * cleat_convert(int16, run_8)
        + (int16)(16) * cleat_convert(int16, run_9) + (int16)(4) * cleat_convert(int16, run_10);
    long a_11 = at0 < 0 ? 0L : at0;
    long a_12 = at0 < 0 ? 0L : at0;
    uchar16 run_11 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_11 ? image_extent0 - 1 : a_11) + at1
                - 2));
    uchar16 run_12 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_12 ? image_extent0 - 1 : a_12) + at1
                - 1));
    long a_13 = at0 < 0 ? 0L : at0;
    long a_14 = at0 < 0 ? 0L : at0;
    uchar16 run_13 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_13 ? image_extent0 - 1 : a_13) + at1));
    uchar16 run_14 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_14 ? image_extent0 - 1 : a_14) + at1
                + 1));
    long a_15 = at0 < 0 ? 0L : at0;
    long a_16 = at0 + 1 < 0 ? 0L : at0 + 1;
    uchar16 run_15 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_15 ? image_extent0 - 1 : a_15) + at1
                + 2));
    uchar16 run_16 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_16 ? image_extent0 - 1 : a_16) + at1
                - 2));
    long a_17 = at0 + 1 < 0 ? 0L : at0 + 1;
    long a_18 = at0 + 1 < 0 ? 0L : at0 + 1;
    uchar16 run_17 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_17 ? image_extent0 - 1 : a_17) + at1
                - 1));
    uchar16 run_18 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_18 ? image_extent0 - 1 : a_18) + at1));
    int16 sum_2 = sum + (int16)(6) * cleat_convert(int16, run_11)
        + (int16)(24) * cleat_convert(int16, run_12) + (int16)(36) * cleat_convert(int16, run_13)
        + (int16)(24) * cleat_convert(int16, run_14) + (int16)(6) * cleat_convert(int16, run_15)
        + (int16)(4) * cleat_convert(int16, run_16) + (int16)(16) * cleat_convert(int16, run_17)
        + (int16)(24) * cleat_convert(int16, run_18);
    long a_19 = at0 + 1 < 0 ? 0L : at0 + 1;
    long a_20 = at0 + 1 < 0 ? 0L : at0 + 1;
    uchar16 run_19 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_19 ? image_extent0 - 1 : a_19) + at1
                + 1));
    uchar16 run_20 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_20 ? image_extent0 - 1 : a_20) + at1
                + 2));
    long a_21 = at0 + 2 < 0 ? 0L : at0 + 2;
    long a_22 = at0 + 2 < 0 ? 0L : at0 + 2;
    uchar16 run_21 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_21 ? image_extent0 - 1 : a_21) + at1
                - 2));
    uchar16 run_22 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_22 ? image_extent0 - 1 : a_22) + at1
                - 1));
    long a_23 = at0 + 2 < 0 ? 0L : at0 + 2;
    long a_24 = at0 + 2 < 0 ? 0L : at0 + 2;
    uchar16 run_23 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_23 ? image_extent0 - 1 : a_23) + at1));
    uchar16 run_24 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_24 ? image_extent0 - 1 : a_24) + at1
                + 1));
    long a_25 = at0 + 2 < 0 ? 0L : at0 + 2;
    uchar16 run_25 = cleat_load(global, uchar, 16,
            image + (image_extent1 * (image_extent0 - 1 < a_25 ? image_extent0 - 1 : a_25) + at1
                + 2));
    cleat_store(global, uchar, 16, blurred + (blurred_extent1 * at0 + at1),
            cleat_convert(uchar16,
                (sum_2 + (int16)(16) * cleat_convert(int16, run_19)
                    + (int16)(4) * cleat_convert(int16, run_20) + cleat_convert(int16, run_21)
                    + (int16)(4) * cleat_convert(int16, run_22)
                    + (int16)(6) * cleat_convert(int16, run_23)
                    + (int16)(4) * cleat_convert(int16, run_24) + cleat_convert(int16, run_25)
                    + (int16)(128)) / (int16)(256)));
}

// blur (vector), from blur.cpp:9
#ifdef cl_intel_vec_len_hint
__attribute__((vec_type_hint(float8)))
#endif
kernel void blur_vector_global_global_2(global uchar* image_buffer, long image_offset,
        long image_extent0, long image_extent1, long image_extent2, global uchar* blurred_buffer,
        long blurred_offset, long blurred_extent1, long blurred_extent2, long arrays_are_separate,
        long at1_first, long at1_end, long at0_first, long at0_end) {
    global uchar* image = image_buffer + image_offset;
    global uchar* blurred = blurred_buffer + blurred_offset;
    long at1 = at1_first + (long)get_global_id(0) * 16;
    long at0 = at0_first + (long)get_global_id(1);
    if (at1 < at1_end && at0 < at0_end) {
        long at1_tile = at1 <= at1_end - 16 ? at1 : at1_end - 16;
        bool is_covered =
            (at1 <= at1_end - 16 || (arrays_are_separate != 0 && at1_first <= at1_end - 16))
            && ((long)(int)at1_tile - 2L >= 0 && image_extent1 - 1 >= (long)(int)at1_tile + 13L
                && (long)(int)at1_tile - 1L >= 0 && image_extent1 - 1 >= (long)(int)at1_tile + 14L
                && (long)(int)at1_tile >= 0L && image_extent1 - 1 >= (long)(int)at1_tile + 15L
                && (long)(int)at1_tile + 1L >= 0 && image_extent1 - 1 >= (long)(int)at1_tile + 16L
                && (long)(int)at1_tile + 2L >= 0 && image_extent1 - 1 >= (long)(int)at1_tile + 17L);
        bool has_tile = is_covered;
        if (!has_tile && (arrays_are_separate != 0
                    && (at1 <= at1_end - 16
                        || (arrays_are_separate != 0 && at1_first <= at1_end - 16)))) {
            #pragma clang loop unroll(disable) vectorize(disable)
            for (long turn = 0; turn < 16; ++turn) {
                at1_tile += (turn & 1) != 0 ? -(turn + 1) : turn + 1;
                has_tile = at1_first <= at1_tile && at1_tile <= at1_end - 16
                    && ((long)(int)at1_tile - 2L >= 0
                        && image_extent1 - 1 >= (long)(int)at1_tile + 13L
                        && (long)(int)at1_tile - 1L >= 0
                        && image_extent1 - 1 >= (long)(int)at1_tile + 14L
                        && (long)(int)at1_tile >= 0L
                        && image_extent1 - 1 >= (long)(int)at1_tile + 15L
                        && (long)(int)at1_tile + 1L >= 0
                        && image_extent1 - 1 >= (long)(int)at1_tile + 16L
                        && (long)(int)at1_tile + 2L >= 0
                        && image_extent1 - 1 >= (long)(int)at1_tile + 17L);
                if (has_tile) break;
            }
        }
        if (has_tile) {
            blur_tile_global_global_2(at0, (int)at1_tile, image, image_extent0, image_extent1,
                    blurred, blurred_extent1);
        }
        if (!is_covered) {
            #pragma clang loop unroll(disable) vectorize(disable)
            for (long k = 0; k < (at1 <= at1_end - 16 ? 16L : at1_end - at1); ++k) {
                if (!has_tile || (ulong)(at1 + k - at1_tile) >= 16) {
                    blur_item_global_global(at0, at1 + k, image, image_extent0, image_extent1,
                            image_extent2, blurred, blurred_extent1, blurred_extent2);
                }
            }
        }
    }
}
#endif

#if CLEAT_ENTRY == 6
static void blur_tile_global_global_3(long at0, int at1, global uchar* image, long image_extent0,
        long image_extent1, long image_extent2, global uchar* blurred, long blurred_extent1,
        long blurred_extent2) {
    for (int channel = 0; channel < image_extent2; ++channel) {
        long a = at0 + -2L < 0 ? 0L : at0 + -2L;
        long a_2 = at0 + -2L < 0 ? 0L : at0 + -2L;
        long t = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a ? image_extent0 - 1 : a) + at1 - 2) + channel;
        uchar16 loaded = (uchar16)(image[t], image[t + image_extent2], image[t + image_extent2 * 2],
                image[t + image_extent2 * 3], image[t + image_extent2 * 4],
                image[t + image_extent2 * 5], image[t + image_extent2 * 6],
                image[t + image_extent2 * 7], image[t + image_extent2 * 8],
                image[t + image_extent2 * 9], image[t + image_extent2 * 10],
                image[t + image_extent2 * 11], image[t + image_extent2 * 12],
                image[t + image_extent2 * 13], image[t + image_extent2 * 14],
                image[t + image_extent2 * 15]);
        long t_2 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_2 ? image_extent0 - 1 : a_2) + at1 - 1)
            + channel;
        uchar16 loaded_2 = (uchar16)(image[t_2], image[t_2 + image_extent2],
                image[t_2 + image_extent2 * 2], image[t_2 + image_extent2 * 3],
                image[t_2 + image_extent2 * 4], image[t_2 + image_extent2 * 5],
                image[t_2 + image_extent2 * 6], image[t_2 + image_extent2 * 7],
                image[t_2 + image_extent2 * 8], image[t_2 + image_extent2 * 9],
                image[t_2 + image_extent2 * 10], image[t_2 + image_extent2 * 11],
                image[t_2 + image_extent2 * 12], image[t_2 + image_extent2 * 13],
                image[t_2 + image_extent2 * 14], image[t_2 + image_extent2 * 15]);
        long a_3 = at0 + -2L < 0 ? 0L : at0 + -2L;
        long a_4 = at0 + -2L < 0 ? 0L : at0 + -2L;
        long t_3 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_3 ? image_extent0 - 1 : a_3) + at1) + channel;
        uchar16 loaded_3 = (uchar16)(image[t_3], image[t_3 + image_extent2],
                image[t_3 + image_extent2 * 2], image[t_3 + image_extent2 * 3],
                image[t_3 + image_extent2 * 4], image[t_3 + image_extent2 * 5],
                image[t_3 + image_extent2 * 6], image[t_3 + image_extent2 * 7],
                image[t_3 + image_extent2 * 8], image[t_3 + image_extent2 * 9],
                image[t_3 + image_extent2 * 10], image[t_3 + image_extent2 * 11],
                image[t_3 + image_extent2 * 12], image[t_3 + image_extent2 * 13],
                image[t_3 + image_extent2 * 14], image[t_3 + image_extent2 * 15]);
        long t_4 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_4 ? image_extent0 - 1 : a_4) + at1 + 1)
            + channel;
        uchar16 loaded_4 = (uchar16)(image[t_4], image[t_4 + image_extent2],
                image[t_4 + image_extent2 * 2], image[t_4 + image_extent2 * 3],
                image[t_4 + image_extent2 * 4], image[t_4 + image_extent2 * 5],
                image[t_4 + image_extent2 * 6], image[t_4 + image_extent2 * 7],
                image[t_4 + image_extent2 * 8], image[t_4 + image_extent2 * 9],
                image[t_4 + image_extent2 * 10], image[t_4 + image_extent2 * 11],
                image[t_4 + image_extent2 * 12], image[t_4 + image_extent2 * 13],
                image[t_4 + image_extent2 * 14], image[t_4 + image_extent2 * 15]);
        long a_5 = at0 + -2L < 0 ? 0L : at0 + -2L;
        long a_6 = at0 + -1L < 0 ? 0L : at0 + -1L;
        long t_5 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_5 ? image_extent0 - 1 : a_5) + at1 + 2)
            + channel;
        uchar16 loaded_5 = (uchar16)(image[t_5], image[t_5 + image_extent2],
                image[t_5 + image_extent2 * 2], image[t_5 + image_extent2 * 3],
                image[t_5 + image_extent2 * 4], image[t_5 + image_extent2 * 5],
                image[t_5 + image_extent2 * 6], image[t_5 + image_extent2 * 7],
                image[t_5 + image_extent2 * 8], image[t_5 + image_extent2 * 9],
                image[t_5 + image_extent2 * 10], image[t_5 + image_extent2 * 11],
                image[t_5 + image_extent2 * 12], image[t_5 + image_extent2 * 13],
                image[t_5 + image_extent2 * 14], image[t_5 + image_extent2 * 15]);
        long t_6 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_6 ? image_extent0 - 1 : a_6) + at1 - 2)
            + channel;
        uchar16 loaded_6 = (uchar16)(image[t_6], image[t_6 + image_extent2],
                image[t_6 + image_extent2 * 2], image[t_6 + image_extent2 * 3],
                image[t_6 + image_extent2 * 4], image[t_6 + image_extent2 * 5],
                image[t_6 + image_extent2 * 6], image[t_6 + image_extent2 * 7],
                image[t_6 + image_extent2 * 8], image[t_6 + image_extent2 * 9],
                image[t_6 + image_extent2 * 10], image[t_6 + image_extent2 * 11],
                image[t_6 + image_extent2 * 12], image[t_6 + image_extent2 * 13],
                image[t_6 + image_extent2 * 14], image[t_6 + image_extent2 * 15]);
        long a_7 = at0 + -1L < 0 ? 0L : at0 + -1L;
        long a_8 = at0 + -1L < 0 ? 0L : at0 + -1L;
        long t_7 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_7 ? image_extent0 - 1 : a_7) + at1 - 1)
            + channel;
        uchar16 loaded_7 = (uchar16)(image[t_7], image[t_7 + image_extent2],
                image[t_7 + image_extent2 * 2], image[t_7 + image_extent2 * 3],
                image[t_7 + image_extent2 * 4], image[t_7 + image_extent2 * 5],
                image[t_7 + image_extent2 * 6], image[t_7 + image_extent2 * 7],
                image[t_7 + image_extent2 * 8], image[t_7 + image_extent2 * 9],
                image[t_7 + image_extent2 * 10], image[t_7 + image_extent2 * 11],
                image[t_7 + image_extent2 * 12], image[t_7 + image_extent2 * 13],
                image[t_7 + image_extent2 * 14], image[t_7 + image_extent2 * 15]);
        long t_8 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_8 ? image_extent0 - 1 : a_8) + at1) + channel;
        uchar16 loaded_8 = (uchar16)(image[t_8], image[t_8 + image_extent2],
                image[t_8 + image_extent2 * 2], image[t_8 + image_extent2 * 3],
                image[t_8 + image_extent2 * 4], image[t_8 + image_extent2 * 5],
                image[t_8 + image_extent2 * 6], image[t_8 + image_extent2 * 7],
                image[t_8 + image_extent2 * 8], image[t_8 + image_extent2 * 9],
                image[t_8 + image_extent2 * 10], image[t_8 + image_extent2 * 11],
                image[t_8 + image_extent2 * 12], image[t_8 + image_extent2 * 13],
                image[t_8 + image_extent2 * 14], image[t_8 + image_extent2 * 15]);
        long a_9 = at0 + -1L < 0 ? 0L : at0 + -1L;
        long a_10 = at0 + -1L < 0 ? 0L : at0 + -1L;
        long t_9 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_9 ? image_extent0 - 1 : a_9) + at1 + 1)
            + channel;
        uchar16 loaded_9 = (uchar16)(image[t_9], image[t_9 + image_extent2],
                image[t_9 + image_extent2 * 2], image[t_9 + image_extent2 * 3],
                image[t_9 + image_extent2 * 4], image[t_9 + image_extent2 * 5],
                image[t_9 + image_extent2 * 6], image[t_9 + image_extent2 * 7],
                image[t_9 + image_extent2 * 8], image[t_9 + image_extent2 * 9],
                image[t_9 + image_extent2 * 10], image[t_9 + image_extent2 * 11],
                image[t_9 + image_extent2 * 12], image[t_9 + image_extent2 * 13],
                image[t_9 + image_extent2 * 14], image[t_9 + image_extent2 * 15]);
        long t_10 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_10 ? image_extent0 - 1 : a_10) + at1 + 2)
            + channel;
        uchar16 loaded_10 = (uchar16)(image[t_10], image[t_10 + image_extent2],
                image[t_10 + image_extent2 * 2], image[t_10 + image_extent2 * 3],
                image[t_10 + image_extent2 * 4], image[t_10 + image_extent2 * 5],
                image[t_10 + image_extent2 * 6], image[t_10 + image_extent2 * 7],
                image[t_10 + image_extent2 * 8], image[t_10 + image_extent2 * 9],
                image[t_10 + image_extent2 * 10], image[t_10 + image_extent2 * 11],
                image[t_10 + image_extent2 * 12], image[t_10 + image_extent2 * 13],
                image[t_10 + image_extent2 * 14], image[t_10 + image_extent2 * 15]);
        int16 sum = cleat_convert(int16, loaded) + (int16)(4) * cleat_convert(int16, loaded_2)
            + (int16)(6) * cleat_convert(int16, loaded_3)
            + (int16)(4) * cleat_convert(int16, loaded_4) + cleat_convert(int16, loaded_5)
            + (int16)(4) * cleat_convert(int16, loaded_6)
            + (int16)(16) * cleat_convert(int16, loaded_7)
            + (int16)(24) * cleat_convert(int16, loaded_8)
            + (int16)(16) * cleat_convert(int16, loaded_9)
            + (int16)(4) * cleat_convert(int16, loaded_10);
        long a_11 = at0 < 0 ? 0L : at0;
        long a_12 = at0 < 0 ? 0L : at0;
        long t_11 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_11 ? image_extent0 - 1 : a_11) + at1 - 2)
            + channel;
        uchar16 loaded_11 = (uchar16)(image[t_11], image[t_11 + image_extent2],
                image[t_11 + image_extent2 * 2], image[t_11 + image_extent2 * 3],
                image[t_11 + image_extent2 * 4], image[t_11 + image_extent2 * 5],
                image[t_11 + image_extent2 * 6], image[t_11 + image_extent2 * 7],
                image[t_11 + image_extent2 * 8], image[t_11 + image_extent2 * 9],
                image[t_11 + image_extent2 * 10], image[t_11 + image_extent2 * 11],
                image[t_11 + image_extent2 * 12], image[t_11 + image_extent2 * 13],
                image[t_11 + image_extent2 * 14], image[t_11 + image_extent2 * 15]);
        long t_12 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_12 ? image_extent0 - 1 : a_12) + at1 - 1)
            + channel;
        uchar16 loaded_12 = (uchar16)(image[t_12], image[t_12 + image_extent2],
                image[t_12 + image_extent2 * 2], image[t_12 + image_extent2 * 3],
                image[t_12 + image_extent2 * 4], image[t_12 + image_extent2 * 5],
                image[t_12 + image_extent2 * 6], image[t_12 + image_extent2 * 7],
                image[t_12 + image_extent2 * 8], image[t_12 + image_extent2 * 9],
                image[t_12 + image_extent2 * 10], image[t_12 + image_extent2 * 11],
                image[t_12 + image_extent2 * 12], image[t_12 + image_extent2 * 13],
                image[t_12 + image_extent2 * 14], image[t_12 + image_extent2 * 15]);
        long a_13 = at0 < 0 ? 0L : at0;
        long a_14 = at0 < 0 ? 0L : at0;
        long t_13 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_13 ? image_extent0 - 1 : a_13) + at1)
            + channel;
        uchar16 loaded_13 = (uchar16)(image[t_13], image[t_13 + image_extent2],
                image[t_13 + image_extent2 * 2], image[t_13 + image_extent2 * 3],
                image[t_13 + image_extent2 * 4], image[t_13 + image_extent2 * 5],
                image[t_13 + image_extent2 * 6], image[t_13 + image_extent2 * 7],
                image[t_13 + image_extent2 * 8], image[t_13 + image_extent2 * 9],
                image[t_13 + image_extent2 * 10], image[t_13 + image_extent2 * 11],
                image[t_13 + image_extent2 * 12], image[t_13 + image_extent2 * 13],
                image[t_13 + image_extent2 * 14], image[t_13 + image_extent2 * 15]);
        long t_14 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_14 ? image_extent0 - 1 : a_14) + at1 + 1)
            + channel;
        uchar16 loaded_14 = (uchar16)(image[t_14], image[t_14 + image_extent2],
                image[t_14 + image_extent2 * 2], image[t_14 + image_extent2 * 3],
                image[t_14 + image_extent2 * 4], image[t_14 + image_extent2 * 5],
                image[t_14 + image_extent2 * 6], image[t_14 + image_extent2 * 7],
                image[t_14 + image_extent2 * 8], image[t_14 + image_extent2 * 9],
                image[t_14 + image_extent2 * 10], image[t_14 + image_extent2 * 11],
                image[t_14 + image_extent2 * 12], image[t_14 + image_extent2 * 13],
                image[t_14 + image_extent2 * 14], image[t_14 + image_extent2 * 15]);
        long a_15 = at0 < 0 ? 0L : at0;
        long a_16 = at0 + 1 < 0 ? 0L : at0 + 1;
        long t_15 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_15 ? image_extent0 - 1 : a_15) + at1 + 2)
            + channel;
        uchar16 loaded_15 = (uchar16)(image[t_15], image[t_15 + image_extent2],
                image[t_15 + image_extent2 * 2], image[t_15 + image_extent2 * 3],
                image[t_15 + image_extent2 * 4], image[t_15 + image_extent2 * 5],
                image[t_15 + image_extent2 * 6], image[t_15 + image_extent2 * 7],
                image[t_15 + image_extent2 * 8], image[t_15 + image_extent2 * 9],
                image[t_15 + image_extent2 * 10], image[t_15 + image_extent2 * 11],
                image[t_15 + image_extent2 * 12], image[t_15 + image_extent2 * 13],
                image[t_15 + image_extent2 * 14], image[t_15 + image_extent2 * 15]);
        long t_16 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_16 ? image_extent0 - 1 : a_16) + at1 - 2)
            + channel;
        uchar16 loaded_16 = (uchar16)(image[t_16], image[t_16 + image_extent2],
                image[t_16 + image_extent2 * 2], image[t_16 + image_extent2 * 3],
                image[t_16 + image_extent2 * 4], image[t_16 + image_extent2 * 5],
                image[t_16 + image_extent2 * 6], image[t_16 + image_extent2 * 7],
                image[t_16 + image_extent2 * 8], image[t_16 + image_extent2 * 9],
                image[t_16 + image_extent2 * 10], image[t_16 + image_extent2 * 11],
                image[t_16 + image_extent2 * 12], image[t_16 + image_extent2 * 13],
                image[t_16 + image_extent2 * 14], image[t_16 + image_extent2 * 15]);
        long a_17 = at0 + 1 < 0 ? 0L : at0 + 1;
        long a_18 = at0 + 1 < 0 ? 0L : at0 + 1;
        long t_17 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_17 ? image_extent0 - 1 : a_17) + at1 - 1)
            + channel;
        uchar16 loaded_17 = (uchar16)(image[t_17], image[t_17 + image_extent2],
                image[t_17 + image_extent2 * 2], image[t_17 + image_extent2 * 3],
                image[t_17 + image_extent2 * 4], image[t_17 + image_extent2 * 5],
                image[t_17 + image_extent2 * 6], image[t_17 + image_extent2 * 7],
                image[t_17 + image_extent2 * 8], image[t_17 + image_extent2 * 9],
                image[t_17 + image_extent2 * 10], image[t_17 + image_extent2 * 11],
                image[t_17 + image_extent2 * 12], image[t_17 + image_extent2 * 13],
                image[t_17 + image_extent2 * 14], image[t_17 + image_extent2 * 15]);
        long t_18 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_18 ? image_extent0 - 1 : a_18) + at1)
            + channel;
        uchar16 loaded_18 = (uchar16)(image[t_18], image[t_18 + image_extent2],
                image[t_18 + image_extent2 * 2], image[t_18 + image_extent2 * 3],
                image[t_18 + image_extent2 * 4], image[t_18 + image_extent2 * 5],
                image[t_18 + image_extent2 * 6], image[t_18 + image_extent2 * 7],
                image[t_18 + image_extent2 * 8], image[t_18 + image_extent2 * 9],
                image[t_18 + image_extent2 * 10], image[t_18 + image_extent2 * 11],
                image[t_18 + image_extent2 * 12], image[t_18 + image_extent2 * 13],
                image[t_18 + image_extent2 * 14], image[t_18 + image_extent2 * 15]);
        int16 sum_2 = sum + (int16)(6) * cleat_convert(int16, loaded_11)
            + (int16)(24) * cleat_convert(int16, loaded_12)
            + (int16)(36) * cleat_convert(int16, loaded_13)
            + (int16)(24) * cleat_convert(int16, loaded_14)
            + (int16)(6) * cleat_convert(int16, loaded_15)
            + (int16)(4) * cleat_convert(int16, loaded_16)
            + (int16)(16) * cleat_convert(int16, loaded_17)
            + (int16)(24) * cleat_convert(int16, loaded_18);
        long a_19 = at0 + 1 < 0 ? 0L : at0 + 1;
        long a_20 = at0 + 1 < 0 ? 0L : at0 + 1;
        long t_19 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_19 ? image_extent0 - 1 : a_19) + at1 + 1)
            + channel;
        uchar16 loaded_19 = (uchar16)(image[t_19], image[t_19 + image_extent2],
                image[t_19 + image_extent2 * 2], image[t_19 + image_extent2 * 3],
                image[t_19 + image_extent2 * 4], image[t_19 + image_extent2 * 5],
                image[t_19 + image_extent2 * 6], image[t_19 + image_extent2 * 7],
                image[t_19 + image_extent2 * 8], image[t_19 + image_extent2 * 9],
                image[t_19 + image_extent2 * 10], image[t_19 + image_extent2 * 11],
                image[t_19 + image_extent2 * 12], image[t_19 + image_extent2 * 13],
                image[t_19 + image_extent2 * 14], image[t_19 + image_extent2 * 15]);
        long t_20 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_20 ? image_extent0 - 1 : a_20) + at1 + 2)
            + channel;
        uchar16 loaded_20 = (uchar16)(image[t_20], image[t_20 + image_extent2],
                image[t_20 + image_extent2 * 2], image[t_20 + image_extent2 * 3],
                image[t_20 + image_extent2 * 4], image[t_20 + image_extent2 * 5],
                image[t_20 + image_extent2 * 6], image[t_20 + image_extent2 * 7],
                image[t_20 + image_extent2 * 8], image[t_20 + image_extent2 * 9],
                image[t_20 + image_extent2 * 10], image[t_20 + image_extent2 * 11],
                image[t_20 + image_extent2 * 12], image[t_20 + image_extent2 * 13],
                image[t_20 + image_extent2 * 14], image[t_20 + image_extent2 * 15]);
        long a_21 = at0 + 2 < 0 ? 0L : at0 + 2;
        long a_22 = at0 + 2 < 0 ? 0L : at0 + 2;
        long t_21 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_21 ? image_extent0 - 1 : a_21) + at1 - 2)
            + channel;
        uchar16 loaded_21 = (uchar16)(image[t_21], image[t_21 + image_extent2],
                image[t_21 + image_extent2 * 2], image[t_21 + image_extent2 * 3],
                image[t_21 + image_extent2 * 4], image[t_21 + image_extent2 * 5],
                image[t_21 + image_extent2 * 6], image[t_21 + image_extent2 * 7],
                image[t_21 + image_extent2 * 8], image[t_21 + image_extent2 * 9],
                image[t_21 + image_extent2 * 10], image[t_21 + image_extent2 * 11],
                image[t_21 + image_extent2 * 12], image[t_21 + image_extent2 * 13],
                image[t_21 + image_extent2 * 14], image[t_21 + image_extent2 * 15]);
        long t_22 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_22 ? image_extent0 - 1 : a_22) + at1 - 1)
            + channel;
        uchar16 loaded_22 = (uchar16)(image[t_22], image[t_22 + image_extent2],
                image[t_22 + image_extent2 * 2], image[t_22 + image_extent2 * 3],
                image[t_22 + image_extent2 * 4], image[t_22 + image_extent2 * 5],
                image[t_22 + image_extent2 * 6], image[t_22 + image_extent2 * 7],
                image[t_22 + image_extent2 * 8], image[t_22 + image_extent2 * 9],
                image[t_22 + image_extent2 * 10], image[t_22 + image_extent2 * 11],
                image[t_22 + image_extent2 * 12], image[t_22 + image_extent2 * 13],
                image[t_22 + image_extent2 * 14], image[t_22 + image_extent2 * 15]);
        long a_23 = at0 + 2 < 0 ? 0L : at0 + 2;
        long a_24 = at0 + 2 < 0 ? 0L : at0 + 2;
        long t_23 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_23 ? image_extent0 - 1 : a_23) + at1)
            + channel;
        uchar16 loaded_23 = (uchar16)(image[t_23], image[t_23 + image_extent2],
                image[t_23 + image_extent2 * 2], image[t_23 + image_extent2 * 3],
                image[t_23 + image_extent2 * 4], image[t_23 + image_extent2 * 5],
                image[t_23 + image_extent2 * 6], image[t_23 + image_extent2 * 7],
                image[t_23 + image_extent2 * 8], image[t_23 + image_extent2 * 9],
                image[t_23 + image_extent2 * 10], image[t_23 + image_extent2 * 11],
                image[t_23 + image_extent2 * 12], image[t_23 + image_extent2 * 13],
                image[t_23 + image_extent2 * 14], image[t_23 + image_extent2 * 15]);
        long t_24 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_24 ? image_extent0 - 1 : a_24) + at1 + 1)
            + channel;
        uchar16 loaded_24 = (uchar16)(image[t_24], image[t_24 + image_extent2],
                image[t_24 + image_extent2 * 2], image[t_24 + image_extent2 * 3],
                image[t_24 + image_extent2 * 4], image[t_24 + image_extent2 * 5],
                image[t_24 + image_extent2 * 6], image[t_24 + image_extent2 * 7],
                image[t_24 + image_extent2 * 8], image[t_24 + image_extent2 * 9],
                image[t_24 + image_extent2 * 10], image[t_24 + image_extent2 * 11],
                image[t_24 + image_extent2 * 12], image[t_24 + image_extent2 * 13],
                image[t_24 + image_extent2 * 14], image[t_24 + image_extent2 * 15]);
        long a_25 = at0 + 2 < 0 ? 0L : at0 + 2;
        long t_25 = image_extent2
            * (image_extent1 * (image_extent0 - 1 < a_25 ? image_extent0 - 1 : a_25) + at1 + 2)
            + channel;
        uchar16 loaded_25 = (uchar16)(image[t_25], image[t_25 + image_extent2],
                image[t_25 + image_extent2 * 2], image[t_25 + image_extent2 * 3],
                image[t_25 + image_extent2 * 4], image[t_25 + image_extent2 * 5],
                image[t_25 + image_extent2 * 6], image[t_25 + image_extent2 * 7],
                image[t_25 + image_extent2 * 8], image[t_25 + image_extent2 * 9],
                image[t_25 + image_extent2 * 10], image[t_25 + image_extent2 * 11],
                image[t_25 + image_extent2 * 12], image[t_25 + image_extent2 * 13],
                image[t_25 + image_extent2 * 14], image[t_25 + image_extent2 * 15]);
        uchar16 stored = cleat_convert(uchar16,
                (sum_2 + (int16)(16) * cleat_convert(int16, loaded_19)
                    + (int16)(4) * cleat_convert(int16, loaded_20) + cleat_convert(int16, loaded_21)
                    + (int16)(4) * cleat_convert(int16, loaded_22)
                    + (int16)(6) * cleat_convert(int16, loaded_23)
                    + (int16)(4) * cleat_convert(int16, loaded_24) + cleat_convert(int16, loaded_25)
                    + (int16)(128)) / (int16)(256));
        long t_26 = blurred_extent2 * (blurred_extent1 * at0 + at1) + channel;
        blurred[t_26] = stored.s0;
        blurred[t_26 + blurred_extent2] = stored.s1;
        blurred[t_26 + blurred_extent2 * 2] = stored.s2;
        blurred[t_26 + blurred_extent2 * 3] = stored.s3;
        blurred[t_26 + blurred_extent2 * 4] = stored.s4;
        blurred[t_26 + blurred_extent2 * 5] = stored.s5;
        blurred[t_26 + blurred_extent2 * 6] = stored.s6;
        blurred[t_26 + blurred_extent2 * 7] = stored.s7;
        blurred[t_26 + blurred_extent2 * 8] = stored.s8;
        blurred[t_26 + blurred_extent2 * 9] = stored.s9;
        blurred[t_26 + blurred_extent2 * 10] = stored.sa;
        blurred[t_26 + blurred_extent2 * 11] = stored.sb;
        blurred[t_26 + blurred_extent2 * 12] = stored.sc;
        blurred[t_26 + blurred_extent2 * 13] = stored.sd;
        blurred[t_26 + blurred_extent2 * 14] = stored.se;
        blurred[t_26 + blurred_extent2 * 15] = stored.sf;
    }
}

// blur (vector), from blur.cpp:9
#ifdef cl_intel_vec_len_hint
__attribute__((vec_type_hint(float8)))
#endif
kernel void blur_vector_global_global_3(global uchar* image_buffer, long image_offset,
        long image_extent0, long image_extent1, long image_extent2, global uchar* blurred_buffer,
        long blurred_offset, long blurred_extent1, long blurred_extent2, long arrays_are_separate,
        long at1_first, long at1_end, long at0_first, long at0_end) {
    global uchar* image = image_buffer + image_offset;
    global uchar* blurred = blurred_buffer + blurred_offset;
    long at1 = at1_first + (long)get_global_id(0) * 16;
    long at0 = at0_first + (long)get_global_id(1);
    if (at1 < at1_end && at0 < at0_end) {
        long at1_tile = at1 <= at1_end - 16 ? at1 : at1_end - 16;
        bool is_covered =
            (at1 <= at1_end - 16 || (arrays_are_separate != 0 && at1_first <= at1_end - 16))
            && ((long)(int)at1_tile - 2L >= 0 && image_extent1 - 1 >= (long)(int)at1_tile + 13L
                && (long)(int)at1_tile - 1L >= 0 && image_extent1 - 1 >= (long)(int)at1_tile + 14L
                && (long)(int)at1_tile >= 0L && image_extent1 - 1 >= (long)(int)at1_tile + 15L
                && (long)(int)at1_tile + 1L >= 0 && image_extent1 - 1 >= (long)(int)at1_tile + 16L
                && (long)(int)at1_tile + 2L >= 0 && image_extent1 - 1 >= (long)(int)at1_tile + 17L);
        bool has_tile = is_covered;
        if (!has_tile && (arrays_are_separate != 0
                    && (at1 <= at1_end - 16
                        || (arrays_are_separate != 0 && at1_first <= at1_end - 16)))) {
            #pragma clang loop unroll(disable) vectorize(disable)
            for (long turn = 0; turn < 16; ++turn) {
                at1_tile += (turn & 1) != 0 ? -(turn + 1) : turn + 1;
                has_tile = at1_first <= at1_tile && at1_tile <= at1_end - 16
                    && ((long)(int)at1_tile - 2L >= 0
                        && image_extent1 - 1 >= (long)(int)at1_tile + 13L
                        && (long)(int)at1_tile - 1L >= 0
                        && image_extent1 - 1 >= (long)(int)at1_tile + 14L
                        && (long)(int)at1_tile >= 0L
                        && image_extent1 - 1 >= (long)(int)at1_tile + 15L
                        && (long)(int)at1_tile + 1L >= 0
                        && image_extent1 - 1 >= (long)(int)at1_tile + 16L
                        && (long)(int)at1_tile + 2L >= 0
                        && image_extent1 - 1 >= (long)(int)at1_tile + 17L);
                if (has_tile) break;
            }
        }
        if (has_tile) {
            blur_tile_global_global_3(at0, (int)at1_tile, image, image_extent0, image_extent1,
                    image_extent2, blurred, blurred_extent1, blurred_extent2);
        }
        if (!is_covered) {
            #pragma clang loop unroll(disable) vectorize(disable)
            for (long k = 0; k < (at1 <= at1_end - 16 ? 16L : at1_end - at1); ++k) {
                if (!has_tile || (ulong)(at1 + k - at1_tile) >= 16) {
                    blur_item_global_global(at0, at1 + k, image, image_extent0, image_extent1,
                            image_extent2, blurred, blurred_extent1, blurred_extent2);
                }
            }
        }
    }
}
#endif
