// histogram.cl: OpenCL C 1.2, written by cleat. histogram.json says how to launch each kernel.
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

#if CLEAT_ENTRY == 3
__attribute__((always_inline))
static void histogram_group(long at_global, global uchar* pixels, long pixels_extent0,
        global uint* counts, local uint* group_counts) {
    for (int turn = 0; turn < 16; ++turn) {
        cleat_store(local, uint, 16,
                (local uint*)((local uchar*)(local uint (*)[256])group_counts
                    + (long)(int)((uint)turn * 16) * 4L), (uint16)(0u));
    }
    for (int turn_2 = 0; turn_2 < 16; ++turn_2) {
        int16 condition = (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14,
                15) < (int16)((int)clamp(sub_sat(pixels_extent0,
                        at_global + (int)((uint)turn_2 * 16)), -1L, 16L));
        if (cleat_any16(condition)) {
            uchar16 loaded;
            cleat_load_where(global, uchar, 16, pixels + (at_global + (int)((uint)turn_2 * 16)),
                    &loaded, condition);
            uchar16 loaded_2 = loaded;
            uchar lanes[16];
            cleat_store(private, uchar, 16, lanes, loaded_2);
            uint lanes_2[16];
            cleat_store(private, uint, 16, lanes_2, (uint16)(1u));
            for (uint lanes_left = cleat_bits16(condition); lanes_left != 0;
                    lanes_left &= lanes_left - 1) {
                int lane = (int)(31 - clz(lanes_left & -lanes_left));
                local uint* t =
                    (local uint*)((local uchar*)(local uint (*)[256])group_counts
                        + (long)lanes[lane] * 4L);
                *t += lanes_2[lane];
            }
        }
    }
    for (int turn_3 = 0; turn_3 < 16; ++turn_3) {
        uint16 run = cleat_load(local, uint, 16,
                (local uint*)((local uchar*)(local uint (*)[256])group_counts
                    + (long)(int)((uint)turn_3 * 16) * 4L));
        int16 condition_2 = run != (uint16)(0u);
        if (cleat_any16(condition_2)) {
            uint lanes_3[16];
            cleat_store(private, uint, 16, lanes_3, run);
            for (uint lanes_left_2 = cleat_bits16(condition_2); lanes_left_2 != 0;
                    lanes_left_2 &= lanes_left_2 - 1) {
                int lane_2 = (int)(31 - clz(lanes_left_2 & -lanes_left_2));
                atomic_add((global uint*)((global uchar*)counts
                            + (long)((int)((uint)turn_3 * 16) + lane_2) * 4L), lanes_3[lane_2]);
            }
        }
    }
}

// histogram (vector), from histogram.cpp:10
#ifdef cl_intel_vec_len_hint
__attribute__((vec_type_hint(float8)))
#endif
__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void histogram_vector(global uchar* pixels_buffer, long pixels_offset, long pixels_extent0,
        global uint* counts_buffer, long counts_offset, long groups, long groups_in_run,
        long first) {
    local uint group_counts[256];
    global uchar* pixels = pixels_buffer + pixels_offset;
    global uint* counts = (global uint*)((global uchar*)counts_buffer + counts_offset);
    long first_group = (long)get_global_id(0) * groups_in_run;
    long count = min(groups_in_run, groups - first_group);
    #pragma clang loop unroll(disable) vectorize(disable)
    for (long k = 0; k < count; ++k) {
        histogram_group(first + (first_group + k) * 256, pixels, pixels_extent0, counts,
                group_counts);
    }
}
#endif
