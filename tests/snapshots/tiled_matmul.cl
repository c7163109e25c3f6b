// tiled_matmul.cl: OpenCL C 1.2, written by cleat. tiled_matmul.json says how to launch each kernel.
// -DCLEAT_ENTRY=N builds one entry alone; by default all the portable ones are built.
#ifndef CLEAT_ENTRY
#define CLEAT_ENTRY 0
#endif
#ifdef cleat_whole_groups
#pragma OPENCL EXTENSION cleat_whole_groups : enable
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

#if CLEAT_ENTRY == 3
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

// Loads and stores that touch only the lanes whose mask is set.
#if defined(__clang__) && defined(__AVX512BW__) && defined(__AVX512VL__)
__attribute__((always_inline))
static void cleat_load_lanes(void* into, size_t start, int size, int n, uint bits) {
    const void* from = (const void*)start;
    // Some processors fetch ahead only for plain loads.
    if (bits == (1u << n) - 1) {
        __builtin_memcpy(into, from, size * n);
        return;
    }
    __builtin_prefetch(from + 512);
    union { char16 bytes; short16 shorts; int8 few; int16 words; long8 longs[2]; } v;
    if (size == 1) v.bytes = __builtin_ia32_loaddquqi128_mask(from, (char16)0, bits);
    if (size == 2) v.shorts = __builtin_ia32_loaddquhi256_mask(from, (short16)0, bits);
    if (size == 4 && n == 8) v.few = __builtin_ia32_loaddqusi256_mask(from, (int8)0, bits);
    if (size == 4 && n == 16) v.words = __builtin_ia32_loaddqusi512_mask(from, (int16)0, bits);
    if (size == 8) v.longs[0] = __builtin_ia32_loaddqudi512_mask(from, (long8)0, bits);
    if (size * n == 128) v.longs[1] = __builtin_ia32_loaddqudi512_mask(from + 64, (long8)0, bits >> 8);
    __builtin_memcpy(into, &v, size * n);
}
__attribute__((always_inline))
static void cleat_store_lanes(size_t start, const void* value, int size, int n, uint bits) {
    void* to = (void*)start;
    union { char16 bytes; short16 shorts; int8 few; int16 words; long8 longs[2]; } v;
    __builtin_memcpy(&v, value, size * n);
    if (size == 1) __builtin_ia32_storedquqi128_mask(to, v.bytes, bits);
    if (size == 2) __builtin_ia32_storedquhi256_mask(to, v.shorts, bits);
    if (size == 4 && n == 8) __builtin_ia32_storedqusi256_mask(to, v.few, bits);
    if (size == 4 && n == 16) __builtin_ia32_storedqusi512_mask(to, v.words, bits);
    if (size == 8) __builtin_ia32_storedqudi512_mask(to, v.longs[0], bits);
    if (size * n == 128) __builtin_ia32_storedqudi512_mask(to + 64, v.longs[1], bits >> 8);
}
#define cleat_masks(T, is_whole) !(is_whole)
#elif defined(__clang__) && defined(__AVX2__)
static int8 cleat_mask_of_words(uint bits, int size) {
    return ((int8)bits & (size == 4 ? (int8)(1, 2, 4, 8, 16, 32, 64, 128) : (int8)(1, 1, 2, 2, 4, 4, 8, 8))) != 0;
}
__attribute__((always_inline))
static void cleat_load_lanes(void* into, size_t start, int size, int n, uint bits) {
    for (int k = 0; k < size * n / 32; ++k, bits >>= 32 / size)
        ((int8*)into)[k] = __builtin_ia32_maskloadd256((const int8*)start + k, cleat_mask_of_words(bits, size));
}
__attribute__((always_inline))
static void cleat_store_lanes(size_t start, const void* value, int size, int n, uint bits) {
    for (int k = 0; k < size * n / 32; ++k, bits >>= 32 / size)
        __builtin_ia32_maskstored256((int8*)start + k, cleat_mask_of_words(bits, size), ((const int8*)value)[k]);
}
// A masked store is slow on some of these processors, even with every lane set.
#define cleat_masks(T, is_whole) (sizeof(T) >= 4 && !(is_whole))
#else
#define cleat_load_lanes(into, start, size, n, bits) (void)0
#define cleat_store_lanes(start, value, size, n, bits) (void)0
#define cleat_masks(T, is_whole) false
#endif
#define cleat_each_lane(bits, statement) \
    for (uint CLEAT_left = bits; CLEAT_left != 0; CLEAT_left &= CLEAT_left - 1) { \
        const uint CLEAT_lane = 31 - clz(CLEAT_left & -CLEAT_left); \
        statement; \
    }
#define cleat_load_where(space, T, n, p, into, mask) do { \
        const uint CLEAT_bits = cleat_bits(n, mask); \
        if (cleat_masks(T, false)) { \
            cleat_load_lanes(into, (size_t)(p), sizeof(T), n, CLEAT_bits); \
        } else if (CLEAT_bits == (1u << n) - 1) { \
            *(into) = cleat_load(space, T, n, (const space T*)(p)); \
        } else { \
            T CLEAT_items[n] = {0}; \
            cleat_each_lane(CLEAT_bits, CLEAT_items[CLEAT_lane] = ((const space T*)(p))[CLEAT_lane]) \
            *(into) = cleat_load(private, T, n, CLEAT_items); \
        } \
    } while (0)
#define cleat_store_where(space, T, n, p, value, mask) do { \
        const uint CLEAT_bits = cleat_bits(n, mask); \
        const T##n CLEAT_all = value; \
        if (cleat_masks(T, CLEAT_bits == (1u << n) - 1)) { \
            cleat_store_lanes((size_t)(p), &CLEAT_all, sizeof(T), n, CLEAT_bits); \
        } else if (CLEAT_bits == (1u << n) - 1) { \
            cleat_store(space, T, n, (space T*)(p), CLEAT_all); \
        } else { \
            T CLEAT_items[n]; \
            cleat_store(private, T, n, CLEAT_items, CLEAT_all); \
            cleat_each_lane(CLEAT_bits, ((space T*)(p))[CLEAT_lane] = CLEAT_items[CLEAT_lane]) \
        } \
    } while (0)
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

#if CLEAT_ENTRY == 3
__attribute__((always_inline))
static void tiled_matmul_group(long at_global0, long at_global1, global float* a, long a_extent0,
        long a_extent1, global float* b, long b_extent0, long b_extent1, global float* c,
        long c_extent0, long c_extent1, local float (*a_tile)[16], local float (*b_tile)[16]) {
    int turn = 0;
    float sum[16][16];
    for (; turn < 16; ++turn) {
        cleat_store(private, float, 16, (float*)((uchar*)&sum + (long)turn * 64L), (float16)(0.0f));
    }
    long passes = (a_extent1 + 15) / 16;
    for (long pass = 0; pass < passes; ++pass) {
        for (int turn_2 = 0; turn_2 < 16; ++turn_2) {
            float16 chosen = (float16)(0.0f);
            float16 chosen_2 = (float16)(0.0f);
            int16 condition = (int16)(-(int)(at_global0 + turn_2 < a_extent0))
                & ((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14,
                        15) < (int16)((int)clamp(sub_sat(a_extent1, (long)((ulong)pass * 16)), -1L,
                            16L)));
            if (cleat_any16(condition)) {
                float16 loaded;
                cleat_load_where(global, float, 16,
                        (global uchar*)a
                        + (a_extent1 * (at_global0 * 4 + (long)turn_2 * 4L) + pass * 64), &loaded,
                        condition);
                chosen = condition ? loaded : (float16)(0.0f);
            }
            chosen = ~condition ? (float16)(0.0f) : chosen;
            cleat_store(local, float, 16,
                    (local float*)((local uchar*)(local float (*)[16][16])a_tile
                        + (long)turn_2 * 64L), chosen);
            int16 condition_2 = (int16)(-(int)(pass * 16 + turn_2 < b_extent0))
                & ((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14,
                        15) < (int16)((int)clamp(sub_sat(b_extent1, at_global1), -1L, 16L)));
            if (cleat_any16(condition_2)) {
                float16 loaded_2;
                cleat_load_where(global, float, 16,
                        (global uchar*)b
                        + (b_extent1 * (pass * 64 + (long)turn_2 * 4L) + at_global1 * 4), &loaded_2,
                        condition_2);
                chosen_2 = condition_2 ? loaded_2 : (float16)(0.0f);
            }
            chosen_2 = ~condition_2 ? (float16)(0.0f) : chosen_2;
            cleat_store(local, float, 16,
                    (local float*)((local uchar*)(local float (*)[16][16])b_tile
                        + (long)turn_2 * 64L), chosen_2);
        }
        for (int turn_3 = 0; turn_3 < 16; ++turn_3) {
            float16 run = cleat_load(private, float, 16,
                    (float*)((uchar*)&sum + (long)turn_3 * 64L));
            float loaded_3 =
                *(local float*)((local uchar*)(local float (*)[16][16])a_tile + (long)turn_3 * 64L);
            float16 run_2 = cleat_load(local, float, 16, &(*b_tile)[0]);
            float loaded_4 =
                *(local float*)((local uchar*)(local float (*)[16][16])a_tile
                    + ((long)turn_3 * 64L + 4));
            float16 run_3 = cleat_load(local, float, 16,
                    (local float*)((local uchar*)(local float (*)[16][16])b_tile + 64));
            float loaded_5 =
                *(local float*)((local uchar*)(local float (*)[16][16])a_tile
                    + ((long)turn_3 * 64L + 8));
            float16 run_4 = cleat_load(local, float, 16,
                    (local float*)((local uchar*)(local float (*)[16][16])b_tile + 128));
            float loaded_6 =
                *(local float*)((local uchar*)(local float (*)[16][16])a_tile
                    + ((long)turn_3 * 64L + 12));
            float16 run_5 = cleat_load(local, float, 16,
                    (local float*)((local uchar*)(local float (*)[16][16])b_tile + 192));
            float loaded_7 =
                *(local float*)((local uchar*)(local float (*)[16][16])a_tile
                    + ((long)turn_3 * 64L + 16));
            float16 run_6 = cleat_load(local, float, 16,
                    (local float*)((local uchar*)(local float (*)[16][16])b_tile + 256));
            float loaded_8 =
                *(local float*)((local uchar*)(local float (*)[16][16])a_tile
                    + ((long)turn_3 * 64L + 20));
            float16 run_7 = cleat_load(local, float, 16,
                    (local float*)((local uchar*)(local float (*)[16][16])b_tile + 320));
            float loaded_9 =
                *(local float*)((local uchar*)(local float (*)[16][16])a_tile
                    + ((long)turn_3 * 64L + 24));
            float16 run_8 = cleat_load(local, float, 16,
                    (local float*)((local uchar*)(local float (*)[16][16])b_tile + 384));
            float loaded_10 =
                *(local float*)((local uchar*)(local float (*)[16][16])a_tile
                    + ((long)turn_3 * 64L + 28));
            float16 run_9 = cleat_load(local, float, 16,
                    (local float*)((local uchar*)(local float (*)[16][16])b_tile + 448));
            float loaded_11 =
                *(local float*)((local uchar*)(local float (*)[16][16])a_tile
                    + ((long)turn_3 * 64L + 32));
            float16 run_10 = cleat_load(local, float, 16,
                    (local float*)((local uchar*)(local float (*)[16][16])b_tile + 512));
            float loaded_12 =
                *(local float*)((local uchar*)(local float (*)[16][16])a_tile
                    + ((long)turn_3 * 64L + 36));
            float16 run_11 = cleat_load(local, float, 16,
                    (local float*)((local uchar*)(local float (*)[16][16])b_tile + 576));
            float loaded_13 =
                *(local float*)((local uchar*)(local float (*)[16][16])a_tile
                    + ((long)turn_3 * 64L + 40));
            float16 run_12 = cleat_load(local, float, 16,
                    (local float*)((local uchar*)(local float (*)[16][16])b_tile + 640));
            float loaded_14 =
                *(local float*)((local uchar*)(local float (*)[16][16])a_tile
                    + ((long)turn_3 * 64L + 44));
            float16 run_13 = cleat_load(local, float, 16,
                    (local float*)((local uchar*)(local float (*)[16][16])b_tile + 704));
            float16 sum_2 = cleat_mul_add((float16)(loaded_14), run_13,
                    cleat_mul_add((float16)(loaded_13), run_12,
                        cleat_mul_add((float16)(loaded_12), run_11,
                            cleat_mul_add((float16)(loaded_11), run_10,
                            cleat_mul_add((float16)(loaded_10), run_9,
                            cleat_mul_add((float16)(loaded_9), run_8,
                            cleat_mul_add((float16)(loaded_8), run_7,
                            cleat_mul_add((float16)(loaded_7), run_6,
                            cleat_mul_add((float16)(loaded_6), run_5,
                            cleat_mul_add((float16)(loaded_5), run_4,
                            cleat_mul_add((float16)(loaded_4), run_3,
                            cleat_mul_add((float16)(loaded_3), run_2, run))))))))))));
            float loaded_15 =
                *(local float*)((local uchar*)(local float (*)[16][16])a_tile
                    + ((long)turn_3 * 64L + 48));
            float16 run_14 = cleat_load(local, float, 16,
                    (local float*)((local uchar*)(local float (*)[16][16])b_tile + 768));
            float loaded_16 =
                *(local float*)((local uchar*)(local float (*)[16][16])a_tile
                    + ((long)turn_3 * 64L + 52));
            float16 run_15 = cleat_load(local, float, 16,
                    (local float*)((local uchar*)(local float (*)[16][16])b_tile + 832));
            float loaded_17 =
                *(local float*)((local uchar*)(local float (*)[16][16])a_tile
                    + ((long)turn_3 * 64L + 56));
            float16 run_16 = cleat_load(local, float, 16,
                    (local float*)((local uchar*)(local float (*)[16][16])b_tile + 896));
            float loaded_18 =
                *(local float*)((local uchar*)(local float (*)[16][16])a_tile
                    + ((long)turn_3 * 64L + 60));
            float16 run_17 = cleat_load(local, float, 16,
                    (local float*)((local uchar*)(local float (*)[16][16])b_tile + 960));
            cleat_store(private, float, 16, (float*)((uchar*)&sum + (long)turn_3 * 64L),
                    cleat_mul_add((float16)(loaded_18), run_17,
                        cleat_mul_add((float16)(loaded_17), run_16,
                            cleat_mul_add((float16)(loaded_16), run_15,
                            cleat_mul_add((float16)(loaded_15), run_14, sum_2)))));
        }
    }
    for (int turn_4 = 0; turn_4 < 16; ++turn_4) {
        float16 run_18 = cleat_load(private, float, 16,
                (float*)((uchar*)&sum + (long)turn_4 * 64L));
        int16 condition_3 = (int16)(-(int)(at_global0 + turn_4 < c_extent0))
            & ((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14,
                    15) < (int16)((int)clamp(sub_sat(c_extent1, at_global1), -1L, 16L)));
        if (cleat_any16(condition_3)) {
            cleat_store_where(global, float, 16,
                    (global uchar*)c
                    + (c_extent1 * (at_global0 * 4 + (long)turn_4 * 4L) + at_global1 * 4), run_18,
                    condition_3);
        }
    }
}

// tiled_matmul (vector), from tiled_matmul.cpp:10
#ifdef cl_intel_vec_len_hint
__attribute__((vec_type_hint(float8)))
#endif
__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void tiled_matmul_vector(global const float* a_buffer, long a_offset, long a_extent0,
        long a_extent1, global const float* b_buffer, long b_offset, long b_extent0, long b_extent1,
        global float* c_buffer, long c_offset, long c_extent0, long c_extent1, long groups,
        long groups_in_run, long first, long first_2) {
    local float a_tile[16][16];
    local float b_tile[16][16];
    global float* a = (global float*)((global uchar*)a_buffer + a_offset);
    global float* b = (global float*)((global uchar*)b_buffer + b_offset);
    global float* c = (global float*)((global uchar*)c_buffer + c_offset);
    long first_group = (long)get_global_id(0) * groups_in_run;
    long count = min(groups_in_run, groups - first_group);
    #pragma clang loop unroll(disable) vectorize(disable)
    for (long k = 0; k < count; ++k) {
        tiled_matmul_group(first + (long)get_global_id(1) * 16, first_2 + (first_group + k) * 16, a,
                a_extent0, a_extent1, b, b_extent0, b_extent1, c, c_extent0, c_extent1, a_tile,
                b_tile);
    }
}
#endif
