// Helpers for generated code. Each paragraph defines one name that starts with cleat_, and is
// copied into a module only if the module uses that name.

// A pointer that is kept in memory, or that may point into several address spaces, is a ulong.
// The top three bits of any address are equal, so flipping bits 61 and 62 can tell the space:
// 0 global, 1 private, 2 constant, 3 local.
static uint cleat_space_of(ulong pointer) {
    return (uint)((pointer >> 61) ^ (ulong)((long)pointer >> 63)) & 3u;
}

static float cleat_half_to_float(ushort bits) {
    return vload_half(0, (const half*)&bits);
}

static ushort cleat_float_to_half(float value) {
    ushort bits;
    vstore_half_rte(value, 0, (half*)&bits);
    return bits;
}

// Whether any lane of a mask is set. Drivers' own any() tests the lanes one by one.
// cleat_any16() needs this one too.
static bool cleat_any8(int8 mask) {
#if defined(__clang__) && defined(__AVX__)
    return __builtin_ia32_movmskps256(as_float8(mask)) != 0;
#else
    const long2 folded = as_long2(mask.lo | mask.hi);
    return (folded.x | folded.y) != 0;
#endif
}

static bool cleat_any16(int16 mask) {
    return cleat_any8(mask.lo | mask.hi);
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
