// moving_average.cl: OpenCL C 1.2, written by cleat. moving_average.json says how to launch each kernel.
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

// Before a loop: Intel's CPU runtime would vectorise it, and so add its floats in another order.
#if defined(cl_intel_vec_len_hint) && !defined(__FAST_RELAXED_MATH__)
#define cleat_in_order() _Pragma("clang loop vectorize(disable)")
#else
#define cleat_in_order()
#endif

typedef struct {
    global float* data_ __attribute__((aligned(8)));
    long extents_[1] __attribute__((aligned(8)));
} view_float_1;
CLEAT_ASSERT_SIZE(view_float_1, 16);

typedef struct {
    global float* data_ __attribute__((aligned(8)));
    long extents_[1] __attribute__((aligned(8)));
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

// For each lane whose mask is set, and one is, the T that lies so many bytes from `p`.
#define cleat_four(space, T, p, o) *(const space T*)((p) + (o).x), *(const space T*)((p) + (o).y), \
    *(const space T*)((p) + (o).z), *(const space T*)((p) + (o).w)
#define cleat_lanes8(space, T, p, o) cleat_four(space, T, p, (o).lo), cleat_four(space, T, p, (o).hi)
#define cleat_lanes16(space, T, p, o) cleat_lanes8(space, T, p, (o).lo), cleat_lanes8(space, T, p, (o).hi)
#if defined(__clang__) && defined(__AVX512BW__) && defined(__AVX512VL__)
__attribute__((always_inline))
static void cleat_gather_lanes(void* into, size_t start, int size, int n, const int* offsets, uint bits) {
    int16 at = 0;
    __builtin_memcpy(&at, offsets, 4 * n);
    // A byte comes in its aligned word, which lies on the same page.
    const int skew = size == 1 ? start & 3 : 0;
    const int16 word = size == 1 ? (at + skew) & ~3 : at;
    const void* from = (const void*)(start - skew);
    union { char16 bytes; int16 words; long8 longs[2]; } v;
    if (size <= 4 && n == 8) v.words = (int16)(__builtin_ia32_gather3siv8si((int8)0, from, word.lo, bits, 1), (int8)0);
    if (size <= 4 && n == 16) v.words = __builtin_ia32_gathersiv16si((int16)0, from, word, bits, 1);
    if (size == 1) v.bytes = cleat_convert(char16, v.words >> 8 * ((at + skew) & 3));
    if (size == 8) v.longs[0] = __builtin_ia32_gathersiv8di((long8)0, from, at.lo, bits, 1);
    if (size * n == 128) v.longs[1] = __builtin_ia32_gathersiv8di((long8)0, from, at.hi, bits >> 8, 1);
    __builtin_memcpy(into, &v, size * n);
}
// As they often are behind a clamp or a table of indices. One load is then many times faster.
__attribute__((always_inline))
static bool cleat_are_neighbours(const int* offsets, int size, int n, uint bits) {
    uint16 at = 0;
    __builtin_memcpy(&at, offsets, 4 * n);
    return (bits & 1) != 0 && (cleat_bits16(at != at.s0 + (uint)size * (uint16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)) & bits) == 0;
}
#define cleat_has_gather(T) (sizeof(T) != 2)
#else
#define cleat_gather_lanes(into, start, size, n, offsets, bits) (void)0
#define cleat_are_neighbours(offsets, size, n, bits) false
#define cleat_has_gather(T) false
#endif
#define cleat_gather(space, T, n, p, into, offsets, mask) do { \
        const uint CLEAT_bits = cleat_bits(n, mask); \
        int CLEAT_all[n]; \
        cleat_store(private, int, n, CLEAT_all, offsets); \
        if (cleat_has_gather(T) && cleat_are_neighbours(CLEAT_all, sizeof(T), n, CLEAT_bits)) { \
            cleat_load_lanes(into, (size_t)(p) + CLEAT_all[0], sizeof(T), n, CLEAT_bits); \
        } else if (cleat_has_gather(T)) { \
            cleat_gather_lanes(into, (size_t)(p), sizeof(T), n, CLEAT_all, CLEAT_bits); \
        } else { \
            const int##n CLEAT_at = (mask) ? (offsets) : (int##n)CLEAT_all[31 - clz(CLEAT_bits)]; \
            *(into) = (T##n)(cleat_lanes##n(space, T, p, CLEAT_at)); \
        } \
    } while (0)

// The same in an array of so many bytes. A permute looks up 128 of them in the time of a load.
#if defined(__clang__) && defined(__AVX512BW__) && defined(__AVX512VL__)
__attribute__((always_inline))
static void cleat_permute_lanes(void* into, size_t start, int size, int n, const int* offsets, int bytes) {
    typedef char line __attribute__((vector_size(64)));
    int16 at = 0;
    __builtin_memcpy(&at, offsets, 4 * n);
    const int last = (bytes - 1) & ~127, rest = bytes - last;
    const ulong ones = ~0UL >> (-rest & 63);
    const line low = __builtin_ia32_loaddquqi512_mask((const void*)(start + last), __builtin_astype((int16)0, line), rest > 64 ? ~0UL : ones);
    const line high = __builtin_ia32_loaddquqi512_mask((const void*)(start + last + 64), __builtin_astype((int16)0, line), rest > 64 ? ones : 0);
    union { char16 bytes; short16 shorts; int16 words; } v;
    v.words = __builtin_ia32_vpermi2vard512(__builtin_astype(low, int16), at >> 2, __builtin_astype(high, int16));
    for (int end = last; end > 0; end -= 128) {
        const int16 found = __builtin_ia32_vpermi2vard512(cleat_load(private, int, 16, start + end - 128), at >> 2,
                cleat_load(private, int, 16, start + end - 64));
        v.words = at < end ? found : v.words;
    }
    if (size == 1) v.bytes = cleat_convert(char16, v.words >> 8 * (at & 3));
    if (size == 2) v.shorts = cleat_convert(short16, v.words >> 8 * (at & 3));
    __builtin_memcpy(into, &v, size * n);
}
#define cleat_look_up(space, T, n, p, into, offsets, mask, bytes) do { \
        const int##n CLEAT_offsets = offsets; \
        if ((bytes) <= 1024) cleat_permute_lanes(into, (size_t)(p), sizeof(T), n, (const int*)&CLEAT_offsets, bytes); \
        else cleat_gather(space, T, n, p, into, CLEAT_offsets, mask); \
    } while (0)
#else
#define cleat_look_up(space, T, n, p, into, offsets, mask, bytes) cleat_gather(space, T, n, p, into, offsets, mask)
#endif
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

#if CLEAT_ENTRY == 3
__attribute__((always_inline))
static void moving_average_group(long at_global, global float* signal, long signal_extent0,
        global float* mean, long mean_extent0, local float* window) {
    for (int turn = 0; turn < 4; ++turn) {
        long pass_progress = 0;
        for (int16 active = (int16)(-1);; ++pass_progress) {
            int16 condition = cleat_convert(int16,
                    (long16)(pass_progress) >= ((cleat_convert(long16,
                            (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14,
                            15) <= (int16)((int)clamp(sub_sat(72L, (long)(int)((uint)turn * 16)),
                            -1L, 16L))) ? cleat_convert(long16,
                            cleat_convert(long16,
                            cleat_convert(int16,
                            (ulong16)(72UL)
                            - cleat_convert(ulong16,
                            (int16)((int)((uint)turn * 16))
                            + (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14,
                            15)) < (ulong16)(0x4000000000000000UL)))
                            ? (ulong16)(72UL)
                            - cleat_convert(ulong16,
                            (int16)((int)((uint)turn * 16))
                            + (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
                            : (ulong16)(0x4000000000000000UL)) : (long16)(-1L)) + (long16)(63L))
                    / (long16)(64L));
            int16 active_2 = active & condition;
            int16 staying = ~active_2;
            active_2 &= staying;
            active &= staying;
            if (!cleat_any16(active)) break;
            long16 a = cleat_convert(long16,
                    (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14,
                        15) < (int16)((int)clamp(sub_sat(0L,
                            at_global + (int)((uint)turn * 16) + pass_progress * 64 - 4), -1L,
                            16L))) ? (long16)(0L)
                : (long16)(at_global)
                + cleat_convert(long16,
                    (int16)((int)((uint)turn * 16))
                    + (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
                - cleat_convert(long16,
                    (int16)((int)((uint)turn * 16))
                    + (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)) - (long16)(4L)
                + (cleat_convert(long16,
                        (int16)((int)((uint)turn * 16))
                        + (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
                    + (long16)((long)((ulong)pass_progress * 64)));
            float16 loaded;
            cleat_look_up(global, float, 16, (global uchar*)signal, &loaded,
                    as_int16(cleat_convert(uint16,
                            cleat_convert(long16,
                            cleat_convert(int16, (long16)(signal_extent0 - 1) < a))
                            ? (long16)((long)((ulong)signal_extent0 - 1)) : a) * (uint16)(4u)),
                    active, signal_extent0 * 4);
            cleat_store_where(local, float, 16,
                    (local uchar*)(local float (*)[72])window
                    + ((long)(int)((uint)turn * 16) * 4L + pass_progress * 256), loaded, active);
        }
    }
    for (int turn_2 = 0; turn_2 < 4; ++turn_2) {
        int16 condition_2 = (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14,
                15) < (int16)((int)clamp(sub_sat(mean_extent0,
                        at_global + (int)((uint)turn_2 * 16)), -1L, 16L));
        if (cleat_any16(condition_2)) {
            float16 loaded_2;
            cleat_load_where(local, float, 16,
                    (local uchar*)(local float (*)[72])window + (long)(int)((uint)turn_2 * 16) * 4L,
                    &loaded_2, condition_2);
            float16 sum = (float16)(0.0f) + loaded_2;
            float16 loaded_3;
            cleat_load_where(local, float, 16,
                    (local uchar*)(local float (*)[72])window
                    + ((long)(int)((uint)turn_2 * 16) * 4L + 4), &loaded_3, condition_2);
            float16 sum_2 = sum + loaded_3;
            float16 loaded_4;
            cleat_load_where(local, float, 16,
                    (local uchar*)(local float (*)[72])window
                    + ((long)(int)((uint)turn_2 * 16) * 4L + 8), &loaded_4, condition_2);
            float16 sum_3 = sum_2 + loaded_4;
            float16 loaded_5;
            cleat_load_where(local, float, 16,
                    (local uchar*)(local float (*)[72])window
                    + ((long)(int)((uint)turn_2 * 16) * 4L + 12), &loaded_5, condition_2);
            float16 sum_4 = sum_3 + loaded_5;
            float16 loaded_6;
            cleat_load_where(local, float, 16,
                    (local uchar*)(local float (*)[72])window
                    + ((long)(int)((uint)turn_2 * 16) * 4L + 16), &loaded_6, condition_2);
            float16 sum_5 = sum_4 + loaded_6;
            float16 loaded_7;
            cleat_load_where(local, float, 16,
                    (local uchar*)(local float (*)[72])window
                    + ((long)(int)((uint)turn_2 * 16) * 4L + 20), &loaded_7, condition_2);
            float16 sum_6 = sum_5 + loaded_7;
            float16 loaded_8;
            cleat_load_where(local, float, 16,
                    (local uchar*)(local float (*)[72])window
                    + ((long)(int)((uint)turn_2 * 16) * 4L + 24), &loaded_8, condition_2);
            float16 sum_7 = sum_6 + loaded_8;
            float16 loaded_9;
            cleat_load_where(local, float, 16,
                    (local uchar*)(local float (*)[72])window
                    + ((long)(int)((uint)turn_2 * 16) * 4L + 28), &loaded_9, condition_2);
            float16 sum_8 = sum_7 + loaded_9;
            float16 loaded_10;
            cleat_load_where(local, float, 16,
                    (local uchar*)(local float (*)[72])window
                    + ((long)(int)((uint)turn_2 * 16) * 4L + 32), &loaded_10, condition_2);
            cleat_store_where(global, float, 16,
                    (global uchar*)mean + (at_global * 4 + (long)(int)((uint)turn_2 * 16) * 4L),
                    (sum_8 + loaded_10) / (float16)(9.0f), condition_2);
        }
    }
}

// moving_average (vector), from moving_average.cpp:17
#ifdef cl_intel_vec_len_hint
__attribute__((vec_type_hint(float8)))
#endif
__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void moving_average_vector(global const float* signal_buffer, long signal_offset,
        long signal_extent0, global float* mean_buffer, long mean_offset, long mean_extent0,
        long groups, long groups_in_run, long first) {
    local float window[72];
    global float* signal = (global float*)((global uchar*)signal_buffer + signal_offset);
    global float* mean = (global float*)((global uchar*)mean_buffer + mean_offset);
    long first_group = (long)get_global_id(0) * groups_in_run;
    long count = min(groups_in_run, groups - first_group);
    #pragma clang loop unroll(disable) vectorize(disable)
    for (long k = 0; k < count; ++k) {
        moving_average_group(first + (first_group + k) * 64, signal, signal_extent0, mean,
                mean_extent0, window);
    }
}
#endif
