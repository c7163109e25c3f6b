// mandelbrot.cl: OpenCL C 1.2, written by cleat. mandelbrot.json says how to launch each kernel.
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
    float x;
    float y;
    float z;
} lanes_float_3;
CLEAT_ASSERT_SIZE(lanes_float_3, 12);

typedef struct __attribute__((aligned(16))) {
    lanes_float_3 lanes_base;
    uchar padding[4];
} vec_float_3;
CLEAT_ASSERT_SIZE(vec_float_3, 16);

typedef struct {
    uchar red;
    uchar green;
    uchar blue;
} rgb;
CLEAT_ASSERT_SIZE(rgb, 3);

#if CLEAT_ENTRY == 2
typedef struct {
    int site;
    uchar padding[4];
    long index;
    long extent;
} failure;
CLEAT_ASSERT_SIZE(failure, 24);
#endif

static constant vec_float_3 palette[6] = {
    {{0, 4.0f, 32.0f}, {0}}, {{16.0f, 72.0f, 168.0f}, {0}}, {{120.0f, 190.0f, 240.0f}, {0}},
    {{250.0f, 252.0f, 245.0f}, {0}}, {{255.0f, 176.0f, 24.0f}, {0}},
    {{140.0f, 44.0f, 16.0f}, {0}}};

static vec_float_3 colour_of(float time) {
    if (time == 0.0f) return (vec_float_3){{0.0f, 0.0f, 0.0f}, {0}};
    float a = time - 1.0f;
    float position = sqrt(a < 0.0f ? 0.0f : a) * 0.62f - 0.6f;
    int stop = (int)(position < 0.0f ? 0.0f : position);
    float value = (position < 0.0f ? 0.0f : position) - (float)stop;
    vec_float_3 t = {{(palette[(stop + 1) % 6].lanes_base.x - palette[stop % 6].lanes_base.x)
                * value + palette[stop % 6].lanes_base.x,
                (palette[(stop + 1) % 6].lanes_base.y - palette[stop % 6].lanes_base.y) * value
                + palette[stop % 6].lanes_base.y,
                (palette[(stop + 1) % 6].lanes_base.z - palette[stop % 6].lanes_base.z) * value
                + palette[stop % 6].lanes_base.z}, {0}};
    return t;
}

static float escape_time(float c_real, float c_imag) {
    float real = 0.0f;
    float imag = 0.0f;
    cleat_in_order()
    for (int step_ = 1; step_ <= 500; ++step_) {
        float next_real = real * real - imag * imag + c_real;
        imag = 2.0f * real * imag + c_imag;
        real = next_real;
        float square = real * real + imag * imag;
        if (square > 256.0f) return (float)(step_ + 3) - log2(log2(square));
    }
    return 0.0f;
}

static void mandelbrot_item(long at0, long at1, global rgb* image, long image_extent0,
        long image_extent1) {
    float scale = 2.4f / (float)image_extent0;
    float real = (float)(at1 - image_extent1 / 2) * scale - 0.65f;
    float imag = (float)(at0 - image_extent0 / 2) * scale;
    vec_float_3 sum = {{0.0f, 0.0f, 0.0f}, {0}};
    cleat_in_order()
    for (int sample = 0; sample < 4; ++sample) {
        float right = sample % 2 == 0 ? 0.25f : 0.75f;
        float down = sample / 2 == 0 ? 0.25f : 0.75f;
        vec_float_3 colour_of_result =
            colour_of(escape_time(real + right * scale, imag + down * scale));
        float t_y = sum.lanes_base.y + colour_of_result.lanes_base.y;
        float t_z = sum.lanes_base.z + colour_of_result.lanes_base.z;
        sum.lanes_base.x += colour_of_result.lanes_base.x;
        sum.lanes_base.y = t_y;
        sum.lanes_base.z = t_z;
    }
    image[at0 * image_extent1 + at1].red = (uchar)(sum.lanes_base.x / 4.0f);
    image[at0 * image_extent1 + at1].green = (uchar)(sum.lanes_base.y / 4.0f);
    image[at0 * image_extent1 + at1].blue = (uchar)(sum.lanes_base.z / 4.0f);
}

#if CLEAT_ENTRY == 0 || CLEAT_ENTRY == 1
// mandelbrot, from mandelbrot.cpp:51
kernel void mandelbrot(global rgb* image_buffer, long image_offset, long image_extent0,
        long image_extent1, long at0_first, long at0_end, long at1_first, long at1_end) {
    global rgb* image = (global rgb*)((global uchar*)image_buffer + image_offset);
    long at0 = at0_first + (long)get_global_id(1);
    long at1 = at1_first + (long)get_global_id(0);
    if (at0_first + ((long)get_group_id(1) + 1) * (long)get_local_size(1) <= at0_end
            && at1_first + ((long)get_group_id(0) + 1) * (long)get_local_size(0) <= at1_end) {
        mandelbrot_item(at0, at1, image, image_extent0, image_extent1);
    } else if (at0 < at0_end && at1 < at1_end) {
        mandelbrot_item(at0, at1, image, image_extent0, image_extent1);
    }
}
#endif

#if CLEAT_ENTRY == 3 || CLEAT_ENTRY == 4
// Bit k for each lane k of a mask that is set. Drivers' own any() tests the lanes one by one.
static uint cleat_bits8(int8 mask) {
#if defined(__clang__) && defined(__AVX__)
    return __builtin_ia32_movmskps256(as_float8(mask));
#else
    const int4 bits = (mask.lo & (int4)(1, 2, 4, 8)) | (mask.hi & (int4)(16, 32, 64, 128));
    return bits.x | bits.y | bits.z | bits.w;
#endif
}
static uint cleat_bits16(int16 mask) {
#if defined(__clang__) && defined(__AVX512DQ__)
    return __builtin_ia32_cvtd2mask512(mask);
#else
    return cleat_bits8(mask.lo) | cleat_bits8(mask.hi) << 8;
#endif
}
#define cleat_bits(n, mask) cleat_bits##n(mask)

static bool cleat_any8(int8 mask) {
#if defined(__clang__) && defined(__AVX__)
    return cleat_bits8(mask) != 0;
#elif defined(cl_intel_vec_len_hint) && __clang_major__ >= 15
    return __builtin_reduce_or(mask) < 0;
#else
    const long2 folded = as_long2(mask.lo | mask.hi);
    return (folded.x | folded.y) != 0;
#endif
}

static bool cleat_any16(int16 mask) {
#if defined(__clang__) && defined(__AVX512DQ__)
    return cleat_bits16(mask) != 0;
#elif defined(cl_intel_vec_len_hint) && __clang_major__ >= 15
    return __builtin_reduce_or(mask) < 0;
#else
    return cleat_any8(mask.lo | mask.hi);
#endif
}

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

// AVX-512 converts vectors of 64-bit integers to doubles and back.
#if defined(__AVX512DQ__) || defined(__aarch64__)
#define cleat_converts_longs() true
#else
#define cleat_converts_longs() false
#endif
#endif

#if CLEAT_ENTRY == 2
static void mandelbrot_item_checked(long at0, long at1, global rgb* image, long image_extent0,
        long image_extent1, failure* failed) {
    float scale = 2.4f / (float)image_extent0;
    float real = (float)(at1 - image_extent1 / 2) * scale - 0.65f;
    float imag = (float)(at0 - image_extent0 / 2) * scale;
    vec_float_3 sum = {{0.0f, 0.0f, 0.0f}, {0}};
    cleat_in_order()
    for (int sample = 0; sample < 4; ++sample) {
        float right = sample % 2 == 0 ? 0.25f : 0.75f;
        float down = sample / 2 == 0 ? 0.25f : 0.75f;
        vec_float_3 colour_of_result =
            colour_of(escape_time(real + right * scale, imag + down * scale));
        float t_y = sum.lanes_base.y + colour_of_result.lanes_base.y;
        float t_z = sum.lanes_base.z + colour_of_result.lanes_base.z;
        sum.lanes_base.x += colour_of_result.lanes_base.x;
        sum.lanes_base.y = t_y;
        sum.lanes_base.z = t_z;
    }
    if ((ulong)at1 >= (ulong)image_extent1) {
        failed->site = 1;
        failed->index = at1;
        failed->extent = image_extent1;
        return;
    }
    if ((ulong)at0 >= (ulong)image_extent0) {
        failed->site = 2;
        failed->index = at0;
        failed->extent = image_extent0;
        return;
    }
    image[at0 * image_extent1 + at1].red = (uchar)(sum.lanes_base.x / 4.0f);
    image[at0 * image_extent1 + at1].green = (uchar)(sum.lanes_base.y / 4.0f);
    image[at0 * image_extent1 + at1].blue = (uchar)(sum.lanes_base.z / 4.0f);
}

// mandelbrot (checked), from mandelbrot.cpp:51
kernel void mandelbrot_checked(global rgb* image_buffer, long image_offset, long image_extent0,
        long image_extent1, long at0_first, long at0_end, long at1_first, long at1_end,
        global long* failure_report) {
    global rgb* image = (global rgb*)((global uchar*)image_buffer + image_offset);
    long at0 = at0_first + (long)get_global_id(1);
    long at1 = at1_first + (long)get_global_id(0);
    failure failed = {0};
    if (at0_first + ((long)get_group_id(1) + 1) * (long)get_local_size(1) <= at0_end
            && at1_first + ((long)get_group_id(0) + 1) * (long)get_local_size(0) <= at1_end) {
        mandelbrot_item_checked(at0, at1, image, image_extent0, image_extent1, &failed);
    } else if (at0 < at0_end && at1 < at1_end) {
        mandelbrot_item_checked(at0, at1, image, image_extent0, image_extent1, &failed);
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
static void mandelbrot_tile(long at0, int at1, global rgb* image, long image_extent0,
        long image_extent1) {
    float scale = 2.4f / (float)image_extent0;
    long16 t = cleat_convert(long16,
            (int16)(at1) + (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
        - (long16)(image_extent1 / 2);
    float16 real = (cleat_converts_longs()
            || cleat_any16(cleat_convert(int16,
                    cleat_convert(long16, cleat_convert(int16, t)) != t))
            ? cleat_convert(float16, t) : cleat_convert(float16, cleat_convert(int16, t)))
        * (float16)(scale) - (float16)(0.65f);
    float imag = (float)(at0 - image_extent0 / 2) * scale;
    float16 sum_x = (float16)(0.0f);
    float16 sum_y = (float16)(0.0f);
    float16 sum_z = (float16)(0.0f);
    for (int sample = 0; sample < 4; ++sample) {
        float16 result = (float16)(0.0f);
        float16 result_x = (float16)(0.0f);
        float16 result_y = (float16)(0.0f);
        float16 result_z = (float16)(0.0f);
        float right = sample % 2 == 0 ? 0.25f : 0.75f;
        float down = sample / 2 == 0 ? 0.25f : 0.75f;
        float16 c_real = real + (float16)(right * scale);
        float c_imag = imag + down * scale;
        int16 active = (int16)(-1);
        float16 real_2 = (float16)(0.0f);
        float16 imag_2 = (float16)(0.0f);
        for (int pass = 0; pass < 500; ++pass) {
            float16 next_real = real_2 * real_2 - imag_2 * imag_2 + c_real;
            imag_2 = (float16)(2.0f) * real_2 * imag_2 + (float16)(c_imag);
            real_2 = next_real;
            float16 square = next_real * next_real + imag_2 * imag_2;
            int16 active_2 = active & (square > (float16)(256.0f));
            if (cleat_any16(active_2)) {
                result = active_2 ? (float16)(convert_float(1 + pass + 3)) - log2(log2(square))
                    : result;
                int16 staying = ~active_2;
                active_2 &= staying;
                active &= staying;
            }
            if (!cleat_any16(active)) break;
        }
        if (cleat_any16(active)) result = active ? (float16)(0.0f) : result;
        int16 active_3 = ~(result == (float16)(0.0f));
        result_x = (float16)(0.0f);
        result_y = (float16)(0.0f);
        result_z = (float16)(0.0f);
        if (cleat_any16(active_3)) {
            float16 a = result - (float16)(1.0f);
            float16 position = sqrt(a < (float16)(0.0f) ? (float16)(0.0f) : a) * (float16)(0.62f)
                - (float16)(0.6f);
            int16 stop = cleat_convert(int16,
                    active_3 ? (position < (float16)(0.0f) ? (float16)(0.0f) : position)
                    : (float16)(0.0f));
            float16 value = (position < (float16)(0.0f) ? (float16)(0.0f) : position)
                - cleat_convert(float16, stop);
            int16 offsets =
                as_int16(cleat_convert(uint16, (stop + (int16)(1)) % (int16)(6)) * (uint16)(16u));
            int lanes[16];
            cleat_store(private, int, 16, lanes, offsets);
            uint t_2 = cleat_bits16(active_3);
            int16 offsets_2 = active_3 ? offsets : (int16)(lanes[(int)(31 - clz(t_2 & -t_2))]);
            uint2 record = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s0));
            uint2 record_2 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s1));
            uint2 record_3 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s2));
            uint2 record_4 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s3));
            uint2 record_5 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s4));
            uint2 record_6 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s5));
            uint2 record_7 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s6));
            uint2 record_8 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s7));
            uint2 record_9 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s8));
            uint2 record_10 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s9));
            uint2 record_11 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.sa));
            uint2 record_12 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.sb));
            uint2 record_13 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.sc));
            uint2 record_14 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.sd));
            uint2 record_15 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.se));
            uint2 record_16 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.sf));
            uint16 t_3 = (uint16)((uint4)(record,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s0))[2], 0u),
                    (uint4)(record_5,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s4))[2], 0u),
                    (uint4)(record_9,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s8))[2], 0u),
                    (uint4)(record_13,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.sc))[2], 0u));
            uint16 t_4 = (uint16)((uint4)(record_2,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s1))[2], 0u),
                    (uint4)(record_6,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s5))[2], 0u),
                    (uint4)(record_10,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s9))[2], 0u),
                    (uint4)(record_14,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.sd))[2], 0u));
            uint16 t_5 = (uint16)((uint4)(record_3,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s2))[2], 0u),
                    (uint4)(record_7,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s6))[2], 0u),
                    (uint4)(record_11,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.sa))[2], 0u),
                    (uint4)(record_15,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.se))[2], 0u));
            uint16 t_6 = (uint16)((uint4)(record_4,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s3))[2], 0u),
                    (uint4)(record_8,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s7))[2], 0u),
                    (uint4)(record_12,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.sb))[2], 0u),
                    (uint4)(record_16,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.sf))[2], 0u));
            uint16 shuffled = (int16)(0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1)
                ? t_4.s020246468a8acece : t_3.s020246468a8acece;
            uint16 shuffled_2 = (int16)(0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1)
                ? t_6.s020246468a8acece : t_5.s020246468a8acece;
            int16 offsets_3 = as_int16(cleat_convert(uint16, stop % (int16)(6)) * (uint16)(16u));
            int lanes_2[16];
            cleat_store(private, int, 16, lanes_2, offsets_3);
            uint t_7 = cleat_bits16(active_3);
            int16 offsets_4 = active_3 ? offsets_3 : (int16)(lanes_2[(int)(31 - clz(t_7 & -t_7))]);
            uint2 record_17 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s0));
            uint2 record_18 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s1));
            uint2 record_19 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s2));
            uint2 record_20 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s3));
            uint2 record_21 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s4));
            uint2 record_22 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s5));
            uint2 record_23 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s6));
            uint2 record_24 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s7));
            uint2 record_25 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s8));
            uint2 record_26 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s9));
            uint2 record_27 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.sa));
            uint2 record_28 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.sb));
            uint2 record_29 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.sc));
            uint2 record_30 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.sd));
            uint2 record_31 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.se));
            uint2 record_32 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.sf));
            uint16 t_8 = (uint16)((uint4)(record_17,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s0))[2], 0u),
                    (uint4)(record_21,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s4))[2], 0u),
                    (uint4)(record_25,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s8))[2], 0u),
                    (uint4)(record_29,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.sc))[2], 0u));
            uint16 t_9 = (uint16)((uint4)(record_18,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s1))[2], 0u),
                    (uint4)(record_22,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s5))[2], 0u),
                    (uint4)(record_26,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s9))[2], 0u),
                    (uint4)(record_30,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.sd))[2], 0u));
            uint16 t_10 = (uint16)((uint4)(record_19,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s2))[2], 0u),
                    (uint4)(record_23,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s6))[2], 0u),
                    (uint4)(record_27,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.sa))[2], 0u),
                    (uint4)(record_31,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.se))[2], 0u));
            uint16 t_11 = (uint16)((uint4)(record_20,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s3))[2], 0u),
                    (uint4)(record_24,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s7))[2], 0u),
                    (uint4)(record_28,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.sb))[2], 0u),
                    (uint4)(record_32,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.sf))[2], 0u));
            uint16 shuffled_3 = (int16)(0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1)
                ? t_9.s020246468a8acece : t_8.s020246468a8acece;
            uint16 shuffled_4 = (int16)(0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1)
                ? t_11.s020246468a8acece : t_10.s020246468a8acece;
            float16 loaded =
                as_float16((int16)(0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1)
                    ? shuffled_4.s020246468a8acece : shuffled_3.s020246468a8acece);
            result_x = active_3
                ? (as_float16((int16)(0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1)
                        ? shuffled_2.s020246468a8acece : shuffled.s020246468a8acece) - loaded)
                * value + loaded : (float16)(0.0f);
            float16 loaded_2 =
                as_float16((int16)(0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1)
                    ? ((int16)(0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1)
                        ? t_11.s131357579b9bdfdf : t_10.s131357579b9bdfdf).s020246468a8acece
                    : ((int16)(0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1)
                        ? t_9.s131357579b9bdfdf : t_8.s131357579b9bdfdf).s020246468a8acece);
            result_y = active_3
                ? (as_float16((int16)(0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1)
                        ? ((int16)(0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1)
                            ? t_6.s131357579b9bdfdf : t_5.s131357579b9bdfdf).s020246468a8acece
                        : ((int16)(0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1)
                            ? t_4.s131357579b9bdfdf : t_3.s131357579b9bdfdf).s020246468a8acece)
                    - loaded_2) * value + loaded_2 : (float16)(0.0f);
            float16 loaded_3 =
                as_float16((int16)(0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1)
                    ? shuffled_4.s131357579b9bdfdf : shuffled_3.s131357579b9bdfdf);
            result_z = active_3
                ? (as_float16((int16)(0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1)
                        ? shuffled_2.s131357579b9bdfdf : shuffled.s131357579b9bdfdf) - loaded_3)
                * value + loaded_3 : (float16)(0.0f);
        }
        sum_x += result_x;
        sum_y += result_y;
        sum_z += result_z;
    }
    long t_12 = image_extent1 * (at0 * 3) + (long)at1 * 3L;
    uchar16 t_13 = cleat_convert(uchar16, sum_x / (float16)(4.0f));
    uchar16 t_14 = cleat_convert(uchar16, sum_y / (float16)(4.0f));
    uchar16 t_15 = cleat_convert(uchar16, sum_z / (float16)(4.0f));
    cleat_store(global, uchar, 16, (global uchar*)image + t_12,
            (char16)((char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0,
                (char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0)
            ? t_15.s0001112223334445
            : (char16)((char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1,
                (char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0)
            ? t_14.s0001112223334445 : t_13.s0001112223334445);
    cleat_store(global, uchar, 16, (global uchar*)image + (t_12 + 16),
            (char16)((char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1,
                (char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0)
            ? t_15.s55666777888999aa
            : (char16)((char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0,
                (char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1)
            ? t_14.s55666777888999aa : t_13.s55666777888999aa);
    cleat_store(global, uchar, 16, (global uchar*)image + (t_12 + 32),
            (char16)((char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0,
                (char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1)
            ? t_15.sabbbcccdddeeefff
            : (char16)((char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0,
                (char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0)
            ? t_14.sabbbcccdddeeefff : t_13.sabbbcccdddeeefff);
}
#endif

#if CLEAT_ENTRY == 3 || CLEAT_ENTRY == 4
static void mandelbrot_item_global(long at0, long at1, global rgb* image, long image_extent0,
        long image_extent1) {
    float scale = 2.4f / (float)image_extent0;
    float real = (float)(at1 - image_extent1 / 2) * scale - 0.65f;
    float imag = (float)(at0 - image_extent0 / 2) * scale;
    float sum_x = 0.0f;
    float sum_y = 0.0f;
    float sum_z = 0.0f;
    cleat_in_order()
    for (int sample = 0; sample < 4; ++sample) {
        float right = sample % 2 == 0 ? 0.25f : 0.75f;
        float down = sample / 2 == 0 ? 0.25f : 0.75f;
        float c_real = real + right * scale;
        float c_imag = imag + down * scale;
        float result;
        float real_2 = 0.0f;
        float imag_2 = 0.0f;
        cleat_in_order()
        for (int pass = 0; pass < 500; ++pass) {
            float next_real = real_2 * real_2 - imag_2 * imag_2 + c_real;
            imag_2 = 2.0f * real_2 * imag_2 + c_imag;
            real_2 = next_real;
            float square = next_real * next_real + imag_2 * imag_2;
            if (square > 256.0f) {
                result = (float)(1 + pass + 3) - log2(log2(square));
                goto done;
            }
        }
        result = 0.0f;
        done:;
        float result_x;
        float result_y;
        float result_z;
        if (result == 0.0f) {
            result_x = 0.0f;
            result_y = 0.0f;
            result_z = 0.0f;
        } else {
            float a = result - 1.0f;
            float position = sqrt(a < 0.0f ? 0.0f : a) * 0.62f - 0.6f;
            int stop = (int)(position < 0.0f ? 0.0f : position);
            float value = (position < 0.0f ? 0.0f : position) - (float)stop;
            result_x = (palette[(stop + 1) % 6].lanes_base.x - palette[stop % 6].lanes_base.x)
                * value + palette[stop % 6].lanes_base.x;
            result_y = (palette[(stop + 1) % 6].lanes_base.y - palette[stop % 6].lanes_base.y)
                * value + palette[stop % 6].lanes_base.y;
            result_z = (palette[(stop + 1) % 6].lanes_base.z - palette[stop % 6].lanes_base.z)
                * value + palette[stop % 6].lanes_base.z;
        }
        sum_x += result_x;
        sum_y += result_y;
        sum_z += result_z;
    }
    image[at0 * image_extent1 + at1].red = (uchar)(sum_x / 4.0f);
    image[at0 * image_extent1 + at1].green = (uchar)(sum_y / 4.0f);
    image[at0 * image_extent1 + at1].blue = (uchar)(sum_z / 4.0f);
}
#endif

#if CLEAT_ENTRY == 3
// mandelbrot (vector), from mandelbrot.cpp:51
#ifdef cl_intel_vec_len_hint
__attribute__((vec_type_hint(float8)))
#endif
kernel void mandelbrot_vector(global rgb* image_buffer, long image_offset, long image_extent0,
        long image_extent1, long arrays_are_separate, long at1_first, long at1_end, long at0_first,
        long at0_end) {
    global rgb* image = (global rgb*)((global uchar*)image_buffer + image_offset);
    long at1 = at1_first + (long)get_global_id(0) * 16;
    long at0 = at0_first + (long)get_global_id(1);
    if (at1 < at1_end && at0 < at0_end) {
        long at1_tile = at1 <= at1_end - 16 ? at1 : at1_end - 16;
        if (at1 <= at1_end - 16 || (arrays_are_separate != 0 && at1_first <= at1_end - 16)) {
            mandelbrot_tile(at0, (int)at1_tile, image, image_extent0, image_extent1);
        } else {
            #pragma clang loop unroll(disable) vectorize(disable)
            for (long k = 0; k < (at1 <= at1_end - 16 ? 16L : at1_end - at1); ++k) {
                mandelbrot_item_global(at0, at1 + k, image, image_extent0, image_extent1);
            }
        }
    }
}
#endif

#if CLEAT_ENTRY == 4
static void mandelbrot_tile_global(long at0, int at1, global rgb* image, long image_extent0,
        long image_extent1) {
    float scale = 2.4f / (float)image_extent0;
    long8 t = cleat_convert(long8, (int8)(at1) + (int8)(0, 1, 2, 3, 4, 5, 6, 7))
        - (long8)(image_extent1 / 2);
    float8 real = (cleat_converts_longs()
            || cleat_any8(cleat_convert(int8, cleat_convert(long8, cleat_convert(int8, t)) != t))
            ? cleat_convert(float8, t) : cleat_convert(float8, cleat_convert(int8, t)))
        * (float8)(scale) - (float8)(0.65f);
    float imag = (float)(at0 - image_extent0 / 2) * scale;
    float8 sum_x = (float8)(0.0f);
    float8 sum_y = (float8)(0.0f);
    float8 sum_z = (float8)(0.0f);
    for (int sample = 0; sample < 4; ++sample) {
        float8 result = (float8)(0.0f);
        float8 result_x = (float8)(0.0f);
        float8 result_y = (float8)(0.0f);
        float8 result_z = (float8)(0.0f);
        float right = sample % 2 == 0 ? 0.25f : 0.75f;
        float down = sample / 2 == 0 ? 0.25f : 0.75f;
        float8 c_real = real + (float8)(right * scale);
        float c_imag = imag + down * scale;
        int8 active = (int8)(-1);
        float8 real_2 = (float8)(0.0f);
        float8 imag_2 = (float8)(0.0f);
        for (int pass = 0; pass < 500; ++pass) {
            float8 next_real = real_2 * real_2 - imag_2 * imag_2 + c_real;
            imag_2 = (float8)(2.0f) * real_2 * imag_2 + (float8)(c_imag);
            real_2 = next_real;
            float8 square = next_real * next_real + imag_2 * imag_2;
            int8 active_2 = active & (square > (float8)(256.0f));
            if (cleat_any8(active_2)) {
                result = active_2 ? (float8)(convert_float(1 + pass + 3)) - log2(log2(square))
                    : result;
                int8 staying = ~active_2;
                active_2 &= staying;
                active &= staying;
            }
            if (!cleat_any8(active)) break;
        }
        if (cleat_any8(active)) result = active ? (float8)(0.0f) : result;
        int8 active_3 = ~(result == (float8)(0.0f));
        result_x = (float8)(0.0f);
        result_y = (float8)(0.0f);
        result_z = (float8)(0.0f);
        if (cleat_any8(active_3)) {
            float8 a = result - (float8)(1.0f);
            float8 position = sqrt(a < (float8)(0.0f) ? (float8)(0.0f) : a) * (float8)(0.62f)
                - (float8)(0.6f);
            int8 stop = cleat_convert(int8,
                    active_3 ? (position < (float8)(0.0f) ? (float8)(0.0f) : position)
                    : (float8)(0.0f));
            float8 value = (position < (float8)(0.0f) ? (float8)(0.0f) : position)
                - cleat_convert(float8, stop);
            int8 offsets =
                as_int8(cleat_convert(uint8, (stop + (int8)(1)) % (int8)(6)) * (uint8)(16u));
            int lanes[8];
            cleat_store(private, int, 8, lanes, offsets);
            uint t_2 = cleat_bits8(active_3);
            int8 offsets_2 = active_3 ? offsets : (int8)(lanes[(int)(31 - clz(t_2 & -t_2))]);
            uint2 record = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s0));
            uint2 record_2 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s1));
            uint2 record_3 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s2));
            uint2 record_4 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s3));
            uint2 record_5 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s4));
            uint2 record_6 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s5));
            uint2 record_7 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s6));
            uint2 record_8 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_2.s7));
            uint8 t_3 = (uint8)((uint4)(record,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s0))[2], 0u),
                    (uint4)(record_5,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s4))[2], 0u));
            uint8 t_4 = (uint8)((uint4)(record_2,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s1))[2], 0u),
                    (uint4)(record_6,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s5))[2], 0u));
            uint8 t_5 = (uint8)((uint4)(record_3,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s2))[2], 0u),
                    (uint4)(record_7,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s6))[2], 0u));
            uint8 t_6 = (uint8)((uint4)(record_4,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s3))[2], 0u),
                    (uint4)(record_8,
                        ((constant uint*)((constant uchar*)&palette + offsets_2.s7))[2], 0u));
            uint8 shuffled = (int8)(0, 0, -1, -1, 0, 0, -1, -1) ? t_4.s02024646 : t_3.s02024646;
            uint8 shuffled_2 = (int8)(0, 0, -1, -1, 0, 0, -1, -1) ? t_6.s02024646 : t_5.s02024646;
            int8 offsets_3 = as_int8(cleat_convert(uint8, stop % (int8)(6)) * (uint8)(16u));
            int lanes_2[8];
            cleat_store(private, int, 8, lanes_2, offsets_3);
            uint t_7 = cleat_bits8(active_3);
            int8 offsets_4 = active_3 ? offsets_3 : (int8)(lanes_2[(int)(31 - clz(t_7 & -t_7))]);
            uint2 record_9 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s0));
            uint2 record_10 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s1));
            uint2 record_11 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s2));
            uint2 record_12 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s3));
            uint2 record_13 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s4));
            uint2 record_14 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s5));
            uint2 record_15 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s6));
            uint2 record_16 = cleat_load(constant, uint, 2,
                    (constant uint*)((constant uchar*)&palette + offsets_4.s7));
            uint8 t_8 = (uint8)((uint4)(record_9,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s0))[2], 0u),
                    (uint4)(record_13,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s4))[2], 0u));
            uint8 t_9 = (uint8)((uint4)(record_10,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s1))[2], 0u),
                    (uint4)(record_14,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s5))[2], 0u));
            uint8 t_10 = (uint8)((uint4)(record_11,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s2))[2], 0u),
                    (uint4)(record_15,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s6))[2], 0u));
            uint8 t_11 = (uint8)((uint4)(record_12,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s3))[2], 0u),
                    (uint4)(record_16,
                        ((constant uint*)((constant uchar*)&palette + offsets_4.s7))[2], 0u));
            uint8 shuffled_3 = (int8)(0, 0, -1, -1, 0, 0, -1, -1) ? t_9.s02024646 : t_8.s02024646;
            uint8 shuffled_4 = (int8)(0, 0, -1, -1, 0, 0, -1, -1) ? t_11.s02024646 : t_10.s02024646;
            float8 loaded = as_float8((int8)(0, 0, -1, -1, 0, 0, -1, -1) ? shuffled_4.s02024646
                    : shuffled_3.s02024646);
            result_x = active_3
                ? (as_float8((int8)(0, 0, -1, -1, 0, 0, -1, -1) ? shuffled_2.s02024646
                        : shuffled.s02024646) - loaded) * value + loaded : (float8)(0.0f);
            float8 loaded_2 =
                as_float8((int8)(0, 0, -1, -1, 0, 0, -1, -1)
                    ? ((int8)(0, 0, -1, -1, 0, 0, -1, -1) ? t_11.s13135757
                        : t_10.s13135757).s02024646
                    : ((int8)(0, 0, -1, -1, 0, 0, -1, -1) ? t_9.s13135757
                        : t_8.s13135757).s02024646);
            result_y = active_3
                ? (as_float8((int8)(0, 0, -1, -1, 0, 0, -1, -1)
                        ? ((int8)(0, 0, -1, -1, 0, 0, -1, -1) ? t_6.s13135757
                            : t_5.s13135757).s02024646
                        : ((int8)(0, 0, -1, -1, 0, 0, -1, -1) ? t_4.s13135757
                            : t_3.s13135757).s02024646) - loaded_2) * value + loaded_2
                : (float8)(0.0f);
            float8 loaded_3 = as_float8((int8)(0, 0, -1, -1, 0, 0, -1, -1) ? shuffled_4.s13135757
                    : shuffled_3.s13135757);
            result_z = active_3
                ? (as_float8((int8)(0, 0, -1, -1, 0, 0, -1, -1) ? shuffled_2.s13135757
                        : shuffled.s13135757) - loaded_3) * value + loaded_3 : (float8)(0.0f);
        }
        sum_x += result_x;
        sum_y += result_y;
        sum_z += result_z;
    }
    long t_12 = image_extent1 * (at0 * 3) + (long)at1 * 3L;
    uchar8 t_13 = cleat_convert(uchar8, sum_x / (float8)(4.0f));
    uchar8 t_14 = cleat_convert(uchar8, sum_y / (float8)(4.0f));
    uchar8 t_15 = cleat_convert(uchar8, sum_z / (float8)(4.0f));
    cleat_store(global, uchar, 8, (global uchar*)image + t_12,
            (char8)((char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0)
            ? t_15.s00011122
            : (char8)((char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1)
            ? t_14.s00011122 : t_13.s00011122);
    cleat_store(global, uchar, 8, (global uchar*)image + (t_12 + 8),
            (char8)((char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0)
            ? t_15.s23334445
            : (char8)((char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0)
            ? t_14.s23334445 : t_13.s23334445);
    cleat_store(global, uchar, 8, (global uchar*)image + (t_12 + 16),
            (char8)((char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1)
            ? t_15.s55666777
            : (char8)((char)-1, (char)0, (char)0, (char)-1, (char)0, (char)0, (char)-1, (char)0)
            ? t_14.s55666777 : t_13.s55666777);
}

// mandelbrot (vector), from mandelbrot.cpp:51
#ifdef cl_intel_vec_len_hint
__attribute__((vec_type_hint(float8)))
#endif
kernel void mandelbrot_vector_global(global rgb* image_buffer, long image_offset,
        long image_extent0, long image_extent1, long arrays_are_separate, long at1_first,
        long at1_end, long at0_first, long at0_end) {
    global rgb* image = (global rgb*)((global uchar*)image_buffer + image_offset);
    long at1 = at1_first + (long)get_global_id(0) * 8;
    long at0 = at0_first + (long)get_global_id(1);
    if (at1 < at1_end && at0 < at0_end) {
        long at1_tile = at1 <= at1_end - 8 ? at1 : at1_end - 8;
        if (at1 <= at1_end - 8 || (arrays_are_separate != 0 && at1_first <= at1_end - 8)) {
            mandelbrot_tile_global(at0, (int)at1_tile, image, image_extent0, image_extent1);
        } else {
            #pragma clang loop unroll(disable) vectorize(disable)
            for (long k = 0; k < (at1 <= at1_end - 8 ? 8L : at1_end - at1); ++k) {
                mandelbrot_item_global(at0, at1 + k, image, image_extent0, image_extent1);
            }
        }
    }
}
#endif

#if CLEAT_ENTRY == 5 || CLEAT_ENTRY == 6
__attribute__((always_inline))
static void mandelbrot_point(int at0, int at1, global rgb* image, int image_extent0,
        int image_extent1) {
    float scale = 2.4f / (float)image_extent0;
    float real = (float)(at1 - image_extent1 / 2) * scale - 0.65f;
    float imag = (float)(at0 - image_extent0 / 2) * scale;
    float sum_x = 0.0f;
    float sum_y = 0.0f;
    float sum_z = 0.0f;
    cleat_in_order()
    for (int sample = 0; sample < 4; ++sample) {
        float right = sample % 2 == 0 ? 0.25f : 0.75f;
        float down = sample / 2 == 0 ? 0.25f : 0.75f;
        float c_real = real + right * scale;
        float c_imag = imag + down * scale;
        float real_2;
        float imag_2;
        int pass;
        float result;
        real_2 = 0.0f;
        imag_2 = 0.0f;
        pass = 0;
        cleat_in_order()
        for (; pass < 500; ++pass) {
            float next_real = real_2 * real_2 - imag_2 * imag_2 + c_real;
            imag_2 = 2.0f * real_2 * imag_2 + c_imag;
            real_2 = next_real;
            float square = next_real * next_real + imag_2 * imag_2;
            if (square > 256.0f) {
                result = (float)(1 + pass + 3) - log2(log2(square));
                goto done;
            }
        }
        result = 0.0f;
        done:;
        float result_x;
        float result_y;
        float result_z;
        if (result == 0.0f) {
            result_x = 0.0f;
            result_y = 0.0f;
            result_z = 0.0f;
        } else {
            float a = result - 1.0f;
            float position = sqrt(a < 0.0f ? 0.0f : a) * 0.62f - 0.6f;
            int stop = (int)(position < 0.0f ? 0.0f : position);
            float value = (position < 0.0f ? 0.0f : position) - (float)stop;
            constant float* at = &palette[0].lanes_base.x + (int)((uint)((stop + 1) % 6) * 4);
            constant float* at_2 = &palette[0].lanes_base.x + (int)((uint)(stop % 6) * 4);
            float loaded = *at_2;
            result_x = (*at - loaded) * value + loaded;
            float loaded_2 = at_2[1];
            result_y = (at[1] - loaded_2) * value + loaded_2;
            float loaded_3 = at_2[2];
            result_z = (at[2] - loaded_3) * value + loaded_3;
        }
        sum_x += result_x;
        sum_y += result_y;
        sum_z += result_z;
    }
    global rgb* image_at = image + (at0 * image_extent1 + at1);
    *(global uchar*)image_at = (uchar)(sum_x / 4.0f);
    ((global uchar*)image_at)[1] = (uchar)(sum_y / 4.0f);
    ((global uchar*)image_at)[2] = (uchar)(sum_z / 4.0f);
}
#endif

#if CLEAT_ENTRY == 5
#ifdef CLEAT_0_0_offsets
#define CLEAT_0_0_offsets_GIVEN 1
#else
#define CLEAT_0_0_offsets_GIVEN 0
#define CLEAT_0_0_offsets 0
#endif
#ifdef CLEAT_0_1_image_extent1
#define CLEAT_0_1_image_extent1_GIVEN 1
#else
#define CLEAT_0_1_image_extent1_GIVEN 0
#define CLEAT_0_1_image_extent1 0
#endif
#ifdef CLEAT_0_2_remainders
#define CLEAT_0_2_remainders_GIVEN 1
#else
#define CLEAT_0_2_remainders_GIVEN 0
#define CLEAT_0_2_remainders 0
#endif
// mandelbrot (gpu), from mandelbrot.cpp:51
#ifdef cl_intel_vec_len_hint
__attribute__((vec_type_hint(float8)))
#endif
kernel void mandelbrot_gpu0(global rgb* restrict image_buffer, long image_offset,
        long image_extent0, long image_extent1, long at1_offset, long at1_end, long at0_offset,
        long at0_end) {
    global rgb* image =
        (global rgb*)((global uchar*)image_buffer + (CLEAT_0_0_offsets_GIVEN ? 0L : image_offset));
    if (CLEAT_0_1_image_extent1_GIVEN) image_extent1 = (long)CLEAT_0_1_image_extent1;
    int at1_first = (int)(CLEAT_0_0_offsets_GIVEN ? 0L : at1_offset);
    int at1 = at1_first + (int)get_global_id(0);
    int at0_first = (int)(CLEAT_0_0_offsets_GIVEN ? 0L : at0_offset);
    int at0 = at0_first + (int)get_global_id(1);
    if (CLEAT_0_2_remainders_GIVEN || (at1 < (int)at1_end && at0 < (int)at0_end)) {
        mandelbrot_point(at0, at1, image, (int)image_extent0, (int)image_extent1);
    }
}
#endif

#if CLEAT_ENTRY == 6
#ifdef CLEAT_0_0_offsets
#define CLEAT_0_0_offsets_GIVEN 1
#else
#define CLEAT_0_0_offsets_GIVEN 0
#define CLEAT_0_0_offsets 0
#endif
#ifdef CLEAT_0_1_image_extent1
#define CLEAT_0_1_image_extent1_GIVEN 1
#else
#define CLEAT_0_1_image_extent1_GIVEN 0
#define CLEAT_0_1_image_extent1 0
#endif
// mandelbrot (gpu), from mandelbrot.cpp:51
#ifdef cl_intel_vec_len_hint
__attribute__((vec_type_hint(float8)))
#endif
kernel void mandelbrot_gpu1(global rgb* restrict image_buffer, long image_offset,
        long image_extent0, long image_extent1, long at1_offset, long at1_end, long at0_offset,
        long at0_end) {
    global rgb* image =
        (global rgb*)((global uchar*)image_buffer + (CLEAT_0_0_offsets_GIVEN ? 0L : image_offset));
    if (CLEAT_0_1_image_extent1_GIVEN) image_extent1 = (long)CLEAT_0_1_image_extent1;
    int at1_first = (int)(CLEAT_0_0_offsets_GIVEN ? 0L : at1_offset);
    int at1 = at1_first + (int)get_global_id(0);
    int at0_first = (int)(CLEAT_0_0_offsets_GIVEN ? 0L : at0_offset);
    int at0 = at0_first + (int)get_global_id(1);
    if (at1 < (int)at1_end && at0 < (int)at0_end) {
        mandelbrot_point(at0, at1, image, (int)image_extent0, (int)image_extent1);
    }
}
#endif
