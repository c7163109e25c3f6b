// Macros that define stand-ins for a driver's math functions. Those drivers are all built on Clang.
// Modules use scalars and vectors of 8 and 16.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define CLEAT_IF_DOUBLE(...) __VA_ARGS__
#else
#define CLEAT_IF_DOUBLE(...)
#endif
#define CLEAT_OVERLOAD static inline __attribute__((overloadable, always_inline))

// Each of these defines overloads of `ours`, which stands in for the driver's `theirs`.
#define CLEAT_FOR_FLOATS(DEFINE, ours, theirs) \
    DEFINE(ours, theirs, float) DEFINE(ours, theirs, float8) DEFINE(ours, theirs, float16)
#define CLEAT_FOR_DOUBLES(DEFINE, ours, theirs) CLEAT_IF_DOUBLE( \
    DEFINE(ours, theirs, double) DEFINE(ours, theirs, double8) DEFINE(ours, theirs, double16))
#define CLEAT_KEEP_UNARY(ours, theirs, T) CLEAT_OVERLOAD T ours(T x) { return theirs(x); }
#define CLEAT_KEEP_BINARY(ours, theirs, T) CLEAT_OVERLOAD T ours(T x, T y) { return theirs(x, y); }

// Many of PoCL's functions convert to an integer what may be a NaN or too large. That is harmless at
// run time, but a compiler that knows the number takes the result for undefined, and drops the code
// that uses it. So scalar rounding never gets such a number, and the other functions get a hidden one.
#define CLEAT_ROUNDS_BELOW(ours, theirs, T, whole) \
    CLEAT_OVERLOAD T ours(T x) { return fabs(x) < whole ? theirs(x) : x; } \
    CLEAT_KEEP_UNARY(ours, theirs, T##8) CLEAT_KEEP_UNARY(ours, theirs, T##16)
#define CLEAT_ROUNDING(ours, theirs) \
    CLEAT_ROUNDS_BELOW(ours, theirs, float, 0x1p23f) \
    CLEAT_IF_DOUBLE(CLEAT_ROUNDS_BELOW(ours, theirs, double, 0x1p52))

#ifdef __FAST_RELAXED_MATH__
#define CLEAT_HIDDEN(x) x
#else
// The bits of x, less a zero that the compiler cannot see through.
#define CLEAT_HIDDEN(x) ({ \
    int zero = 0; \
    __asm__("" : "+r"(zero)); \
    typedef int words __attribute__((ext_vector_type(sizeof x / 4))); \
    __builtin_astype(__builtin_astype(x, words) ^ (words)zero, __typeof__(x)); })
#endif

#define CLEAT_HIDE_ONE(ours, theirs, T) CLEAT_OVERLOAD T ours(T x) { return theirs(CLEAT_HIDDEN(x)); }
#define CLEAT_HIDE_TWO(ours, theirs, T) \
    CLEAT_OVERLOAD T ours(T x, T y) { return theirs(CLEAT_HIDDEN(x), CLEAT_HIDDEN(y)); }
#define CLEAT_HIDE_MODF(ours, theirs, T, space) \
    CLEAT_OVERLOAD T ours(T x, space T* whole) { return theirs(CLEAT_HIDDEN(x), whole); }
#define CLEAT_HIDE_REMQUO(ours, theirs, T, space) \
    CLEAT_OVERLOAD T ours(T x, T y, space int* n) { return theirs(CLEAT_HIDDEN(x), CLEAT_HIDDEN(y), n); }

#define CLEAT_FOR_REALS(DEFINE, ours, theirs) \
    CLEAT_FOR_FLOATS(DEFINE, ours, theirs) CLEAT_FOR_DOUBLES(DEFINE, ours, theirs)
#define CLEAT_FOR_SPACES_OF(DEFINE, ours, theirs, T) \
    DEFINE(ours, theirs, T, private) DEFINE(ours, theirs, T, local) DEFINE(ours, theirs, T, global)
#define CLEAT_FOR_SPACES(DEFINE, ours, theirs) \
    CLEAT_FOR_SPACES_OF(DEFINE, ours, theirs, float) \
    CLEAT_IF_DOUBLE(CLEAT_FOR_SPACES_OF(DEFINE, ours, theirs, double))
