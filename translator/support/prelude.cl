// Helpers for generated code. Each paragraph defines names that start with cleat_, and is copied
// into a module only if the module, or a later paragraph that is copied, uses one of them.

// A pointer that is kept in memory, or that may point into several address spaces, is a ulong.
// The top three bits of any address are equal, so flipping bits 61 and 62 can tell the space:
// 0 global, 1 private, 2 constant, 3 local.
static uint cleat_space_of(ulong pointer) {
    return (uint)((pointer >> 61) ^ (ulong)((long)pointer >> 63)) & 3u;
}

// The low half of an address, which is enough to find it in a work-item's heap.
#define cleat_low_bits(pointer) ((uint)(ulong)(pointer))

// a * b + c, rounded once on devices that have an instruction for it.
#if defined(FP_FAST_FMAF) || defined(__FMA__) || defined(__ARM_FEATURE_FMA) || \
    defined(__NV_CL_C_VERSION) || (defined(cl_intel_subgroups) && !defined(__x86_64__))
#define cleat_mul_add(a, b, c) fma(a, b, c)
#else
#define cleat_mul_add(a, b, c) ((a) * (b) + (c))
#endif

#ifdef __FAST_RELAXED_MATH__
#define cleat_unless_fast(exact, finite) (finite)
#else
#define cleat_unless_fast(exact, finite) (exact)
#endif

// Before a loop: Intel's CPU runtime would vectorise it, and so add its floats in another order.
#if defined(cl_intel_vec_len_hint) && !defined(__FAST_RELAXED_MATH__)
#define cleat_in_order() _Pragma("clang loop vectorize(disable)")
#else
#define cleat_in_order()
#endif

// Fences that order memory between groups. OpenCL 1.2's own promises that only within one, which
// is enough where caches are coherent. A host defines CLEAT_INCOHERENT where they may not be.
#if defined(__NV_CL_C_VERSION) || defined(__NVPTX__)
#define cleat_mem_fence() __asm__ __volatile__("membar.gl;" ::: "memory")
#elif defined(__AMDGCN__)
#define cleat_mem_fence() __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent")
#elif defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define cleat_mem_fence() __atomic_thread_fence(__ATOMIC_ACQ_REL)
#else
#define cleat_mem_fence() mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#ifdef CLEAT_INCOHERENT
#define cleat_fence() _Static_assert(0, "this device cannot order memory between groups; use \
std::memory_order_relaxed, and pass results on to a later launch")
#endif
#endif
#ifndef cleat_fence
#define cleat_fence() cleat_mem_fence()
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

// NVIDIA's compiler does not define __CUDA_ARCH__, so a host may define CLEAT_CUDA_ARCH.
#if defined(cl_khr_fp64) && defined(cl_khr_int64_base_atomics)
#define cleat_add_double(space, p, value) cleat_add_double_##space(p, value)
cleat_retrying_add(cleat_add_double_local, local, double, ulong, atom)
#if CLEAT_CUDA_ARCH >= 600 || __CUDA_ARCH__ >= 600
static double cleat_add_double_global(global double* p, double value) {
    double old;
    __asm__ __volatile__("atom.global.add.f64 %0, [%1], %2;" : "=d"(old) : "l"(p), "d"(value) : "memory");
    return old;
}
#else
cleat_retrying_add(cleat_add_double_global, global, double, ulong, atom)
#endif
#endif

// Atomics on 8 and 16 bits. A processor has instructions for them. Other devices swap the aligned
// word that holds the element, with its other bytes as they were found.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define cleat_narrow(space, T, p, op, native, a) __atomic_##native(p, (T)(a), __ATOMIC_RELAXED)
#define cleat_narrow_atomic_cmpxchg(space, T, p, a, b) __sync_val_compare_and_swap(p, (T)(a), (T)(b))
#else
#define cleat_define_swap(name, space) \
    __attribute__((always_inline)) static int name(space uchar* p, int bits, bool is_signed, char op, \
            int a, int b) { \
        const uint byte = (uint)(size_t)p & 3, ones = (1u << bits) - 1, sign = (uint)is_signed << (bits - 1); \
        volatile space uint* word = (volatile space uint*)(p - byte); \
        uint seen, found = atomic_or(word, 0); \
        int old; \
        do { \
            seen = found; \
            old = (int)((seen >> 8 * byte & ones) ^ sign) - (int)sign; \
            const int value = op == '+' ? old + a : op == '-' ? old - a : op == '<' ? min(old, a) \
                    : op == '>' ? max(old, a) : op == '&' ? old & a : op == '|' ? old | a \
                    : op == '^' ? old ^ a : op == '=' ? a : old == a ? b : old; \
            const uint change = ((uint)(old ^ value) & ones) << 8 * byte; \
            if (change != 0) found = atomic_cmpxchg(word, seen, seen ^ change); \
        } while (found != seen); \
        return old; \
    }
cleat_define_swap(cleat_swap_global, global)
cleat_define_swap(cleat_swap_local, local)
#define cleat_swap(space, T, p, op, a, b) \
    ((T)cleat_swap_##space((space uchar*)(p), 8 * sizeof(T), (T)-1 < 0, op, (T)(a), (T)(b)))
#define cleat_narrow(space, T, p, op, native, a) cleat_swap(space, T, p, op, a, 0)
#define cleat_narrow_atomic_cmpxchg(space, T, p, a, b) cleat_swap(space, T, p, '?', a, b)
#endif
#define cleat_narrow_atomic_add(space, T, p, a) cleat_narrow(space, T, p, '+', fetch_add, a)
#define cleat_narrow_atomic_sub(space, T, p, a) cleat_narrow(space, T, p, '-', fetch_sub, a)
#define cleat_narrow_atomic_min(space, T, p, a) cleat_narrow(space, T, p, '<', fetch_min, a)
#define cleat_narrow_atomic_max(space, T, p, a) cleat_narrow(space, T, p, '>', fetch_max, a)
#define cleat_narrow_atomic_and(space, T, p, a) cleat_narrow(space, T, p, '&', fetch_and, a)
#define cleat_narrow_atomic_or(space, T, p, a) cleat_narrow(space, T, p, '|', fetch_or, a)
#define cleat_narrow_atomic_xor(space, T, p, a) cleat_narrow(space, T, p, '^', fetch_xor, a)
#define cleat_narrow_atomic_xchg(space, T, p, a) cleat_narrow(space, T, p, '=', exchange_n, a)

// Each 32 neighbours of a group are a warp, and all of them make each call. Code that uses these
// has another way for where there are no warps.
#if CLEAT_CUDA_ARCH >= 300 || __CUDA_ARCH__ >= 700
#define cleat_has_warps() true
#define cleat_warp_barrier() __asm__ __volatile__("bar.warp.sync -1;" ::: "memory")
static uint cleat_warp_shuffle(uint value, int lane) {
    uint result;
    __asm__ __volatile__("shfl.sync.idx.b32 %0, %1, %2, 31, -1;" : "=r"(result) : "r"(value), "r"(lane));
    return result;
}
static uint cleat_warp_ballot(uint vote) {
    uint result;
    __asm__ __volatile__("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; "
            "@!p not.b32 %0, %0; }" : "=r"(result) : "r"(vote));
    return result;
}
#else
#define cleat_has_warps() false
#define cleat_warp_barrier()
#define cleat_warp_shuffle(value, lane) 0
#define cleat_warp_ballot(vote) 0
#endif

// Sub-groups of 32, for the variant that needs them. On any other device it does not link.
#if CLEAT_CUDA_ARCH >= 300 || __CUDA_ARCH__ >= 700
#define cleat_native_sub_group_barrier() cleat_warp_barrier()
#define cleat_native_sub_group_shuffle(value, rank) cleat_warp_shuffle(value, rank)
#define cleat_native_sub_group_ballot(vote) (cleat_warp_ballot(vote) ^ ((vote) - 1u))
#elif defined(cl_intel_subgroups)
#define cleat_native_sub_group_barrier() sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define cleat_native_sub_group_shuffle(value, rank) intel_sub_group_shuffle((uint)(value), (uint)(rank))
#define cleat_native_sub_group_ballot(vote) sub_group_reduce_add((uint)(vote) << get_sub_group_local_id())
#else
void cleat_native_sub_group_barrier(void);
uint cleat_native_sub_group_shuffle(uint value, int rank);
uint cleat_native_sub_group_ballot(uint vote);
#endif

static float cleat_half_to_float(ushort bits) {
    return vload_half(0, (const half*)&bits);
}

static ushort cleat_float_to_half(float value) {
    ushort bits;
    vstore_half_rte(value, 0, (half*)&bits);
    return bits;
}

// Where in the output buffer a printf's record starts, or 0 if it does not fit. Word 0 counts the
// words in use, and word 1 is their limit. The first record that does not fit marks the end.
static long cleat_reserve_output(global ulong* output, uint words) {
    const uint capacity = (uint)output[1], start = atomic_add((global uint*)output, words);
    if (start + words <= capacity) return 2 + start;
    if (start < capacity) output[2 + start] = ULONG_MAX;
    atomic_min((global uint*)output, capacity + 1);
    return 0;
}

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
    return cleat_bits8(mask.lo) | cleat_bits8(mask.hi) << 8;
}

static bool cleat_any8(int8 mask) {
#if defined(__clang__) && defined(__AVX__)
    return cleat_bits8(mask) != 0;
#else
    const long2 folded = as_long2(mask.lo | mask.hi);
    return (folded.x | folded.y) != 0;
#endif
}

static bool cleat_any16(int16 mask) {
    return cleat_any8(mask.lo | mask.hi);
}

// Of eight words, touches only those whose mask is set.
static uint8 cleat_load_where(const global uchar* start, int8 mask) {
#if defined(__clang__) && defined(__AVX2__)
    return as_uint8(__builtin_ia32_maskloadd256((const private int8*)(size_t)start, mask));
#else
    if (!cleat_any8(~mask)) return (uint8)(as_uint4(vload16(0, start)), as_uint4(vload16(1, start)));
    uint words[8] = {0};
    for (uint left = cleat_bits8(mask); left != 0; left &= left - 1) {
        const uint lane = 31 - clz(left & -left);
        words[lane] = as_uint(vload4(lane, start));
    }
    return vload8(0, words);
#endif
}

static void cleat_store_where(global uchar* start, int8 mask, uint8 value) {
#if defined(__clang__) && defined(__AVX2__)
    __builtin_ia32_maskstored256((private int8*)(size_t)start, mask, as_int8(value));
#else
    uint words[8];
    vstore8(value, 0, words);
    for (uint left = cleat_bits8(mask); left != 0; left &= left - 1) {
        const uint lane = 31 - clz(left & -left);
        vstore4(as_uchar4(words[lane]), lane, start);
    }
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

// Processors divide integers one lane at a time. A quotient of doubles is exact enough for 32 bits,
// unless fast math turns it into a product.
#if defined(cl_khr_fp64) && !defined(__FAST_RELAXED_MATH__)
#define cleat_divide(T, n, a, b) cleat_convert(T##n, cleat_convert(double##n, a) / cleat_convert(double##n, b))
#else
#define cleat_divide(T, n, a, b) ((a) / (b))
#endif

// CPU drivers' own prefetch() does nothing. The address may be past the array's end.
#if defined(__clang__) && defined(__SSE2__)
#define cleat_prefetch(p, bytes) __builtin_prefetch((const private char*)((size_t)(p) + (bytes)))
#else
#define cleat_prefetch(p, bytes)
#endif

// Transposes the squares in the two halves of 4 vectors of 4-byte elements, or of 2 of 8-byte ones.
#define cleat_pairs(a, b, lanes) ((int8)(0, 0, -1, -1, 0, 0, -1, -1) ? (b).lanes : (a).lanes)
static void cleat_transpose(uint8* v, int size) {
    if (size == 8) {
        const uint8 second = cleat_pairs(v[0], v[1], s23236767);
        v[0] = cleat_pairs(v[0], v[1], s01014545);
        v[1] = second;
        return;
    }
    const uint8 a = cleat_pairs(v[0], v[1], s02024646), b = cleat_pairs(v[0], v[1], s13135757);
    const uint8 c = cleat_pairs(v[2], v[3], s02024646), d = cleat_pairs(v[2], v[3], s13135757);
    v[0] = cleat_pairs(a, c, s02024646);
    v[1] = cleat_pairs(b, d, s02024646);
    v[2] = cleat_pairs(a, c, s13135757);
    v[3] = cleat_pairs(b, d, s13135757);
}

// Reads `count` elements of each lane's row, as a vector for each column. If it were inlined, its
// addresses would be kept up to date in every pass of the caller's loop.
__attribute__((noinline))
static void cleat_load_rows(uint* columns, int lanes, int size, const global uchar* row, long stride,
        long count) {
    const int side = 16 / size, words = size / 4;
    if (count < side) {
        for (int lane = 0; lane < lanes; ++lane, row += stride)
            for (int k = 0; k < count * words; ++k)
                columns[(k / words * lanes + lane) * words + k % words] = as_uint(vload4(k, row));
        return;
    }
    for (int lane = 0; lane < lanes; lane += 2 * side)
        for (long next = 0; next < count; next += side) {
            const long column = next < count - side ? next : count - side;
            const global uchar* corner = row + lane * stride + column * size;
            uint8 v[4];
            #pragma unroll
            for (int k = 0; k < side; ++k)
                v[k] = (uint8)(as_uint4(cleat_load(global, uchar, 16, corner + k * stride)),
                        as_uint4(cleat_load(global, uchar, 16, corner + (side + k) * stride)));
            cleat_transpose(v, size);
            #pragma unroll
            for (int k = 0; k < side; ++k)
                *(uint8*)(columns + ((column + k) * lanes + lane) * words) = v[k];
        }
}

__attribute__((noinline))
static void cleat_store_rows(const uint* columns, int lanes, int size, global uchar* row, long stride,
        long count) {
    const int side = 16 / size, words = size / 4;
    if (count < side) {
        for (int lane = 0; lane < lanes; ++lane, row += stride)
            for (int k = 0; k < count * words; ++k)
                vstore4(as_uchar4(columns[(k / words * lanes + lane) * words + k % words]), k, row);
        return;
    }
    for (int lane = 0; lane < lanes; lane += 2 * side)
        for (long next = 0; next < count; next += side) {
            const long column = next < count - side ? next : count - side;
            global uchar* corner = row + lane * stride + column * size;
            uint8 v[4];
            #pragma unroll
            for (int k = 0; k < side; ++k)
                v[k] = *(const uint8*)(columns + ((column + k) * lanes + lane) * words);
            cleat_transpose(v, size);
            #pragma unroll
            for (int k = 0; k < side; ++k) {
                cleat_store(global, uchar, 16, corner + k * stride, as_uchar16(v[k].lo));
                cleat_store(global, uchar, 16, corner + (side + k) * stride, as_uchar16(v[k].hi));
            }
        }
}
