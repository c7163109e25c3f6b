// Math functions in place of those that a driver gets wrong. The executor puts this before a
// module's source, and repairs.cpp picks the repairs that the driver needs and the module may use.
// Those drivers are all built on Clang. Modules use scalars and vectors of 8 and 16.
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

// Defines `ours` for two vectors of n. The vector code, `usual`, sees 1 in each lane of x for which
// `is_odd` holds. That lane then gets `scalar`, so that it cannot change the result of another.
#define CLEAT_ODD_LANES_APART(ours, T, Mask, n, is_odd, usual, scalar) \
    static __attribute__((overloadable, noinline)) \
    T##n ours##_of_odd_lanes(T##n results, Mask##n odd, T##n xs, T##n ys) { \
        _Pragma("nounroll") for (int lane = 0; lane < n; ++lane) { \
            const T x = xs[lane]; \
            const T y = ys[lane]; \
            if (odd[lane]) results[lane] = scalar; \
        } \
        return results; \
    } \
    CLEAT_OVERLOAD T##n ours(T##n x, T##n y) { \
        const Mask##n odd = is_odd; \
        const T##n given = x; \
        x = odd ? (T##n)1 : x; \
        const T##n results = usual; \
        if (!any(odd.lo.lo | odd.lo.hi | odd.hi.lo | odd.hi.hi)) return results; \
        return ours##_of_odd_lanes(results, odd, given, y); \
    }
#define CLEAT_ODD_DOUBLES_APART(ours, is_odd, usual, scalar) CLEAT_IF_DOUBLE( \
    CLEAT_OVERLOAD double ours(double x, double y) { return scalar; } \
    CLEAT_ODD_LANES_APART(ours, double, long, 8, is_odd, usual, scalar) \
    CLEAT_ODD_LANES_APART(ours, double, long, 16, is_odd, usual, scalar))

// PoCL: if one float of a vector is large, all take the reduction that suits only large ones.
#define CLEAT_SMALL_ANGLES(ours, theirs, n) \
    CLEAT_ODD_LANES_APART(ours, float, int, n, !(fabs(x) < 0x1p23f), theirs(x), theirs(x)) \
    CLEAT_OVERLOAD float##n ours(float##n x) { return ours(x, (float##n)0); }
#define CLEAT_OF_ANGLE(ours, theirs) \
    CLEAT_KEEP_UNARY(ours, theirs, float) CLEAT_FOR_DOUBLES(CLEAT_KEEP_UNARY, ours, theirs) \
    CLEAT_SMALL_ANGLES(ours, theirs, 8) CLEAT_SMALL_ANGLES(ours, theirs, 16)

#ifdef CLEAT_REPAIR_sin
CLEAT_OF_ANGLE(cleat_sin, sin)
#undef sin
#define sin cleat_sin
#endif

#ifdef CLEAT_REPAIR_cos
CLEAT_OF_ANGLE(cleat_cos, cos)
#undef cos
#define cos cleat_cos
#endif

#ifdef CLEAT_REPAIR_tan
CLEAT_OF_ANGLE(cleat_tan, tan)
#undef tan
#define tan cleat_tan
#endif

// PoCL 3.1: if one double of a vector is zero or subnormal, all are scaled as if they were.
#if defined(CLEAT_REPAIR_pow) || defined(CLEAT_REPAIR_pown)
CLEAT_FOR_FLOATS(CLEAT_KEEP_BINARY, cleat_pow, pow)
CLEAT_ODD_DOUBLES_APART(cleat_pow, !isnormal(x), pow(x, y), pow(x, y))
#undef pow
#define pow cleat_pow
#endif

// PoCL 3.1: the doubles of a vector share one long division, which spoils some and may never end.
// While the quotient is a whole number that a double holds, one fused step is exact.
#ifdef CLEAT_REPAIR_fmod
#define CLEAT_SHORT_FMOD(ours, theirs, T) \
    CLEAT_OVERLOAD T ours(T x, T y) { \
        const T rest = fma(-trunc(fabs(x) / y), y, fabs(x)); \
        return copysign(rest < 0 ? rest + y : rest, x); \
    }
CLEAT_FOR_DOUBLES(CLEAT_SHORT_FMOD, cleat_short_fmod, fmod)
CLEAT_FOR_FLOATS(CLEAT_KEEP_BINARY, cleat_fmod, fmod)
CLEAT_ODD_DOUBLES_APART(cleat_fmod, !(fabs(x) < 0x1p52 * fabs(y)) | isinf(y),
                        cleat_short_fmod(x, fabs(y)), fmod(x, y))
#undef fmod
#define fmod cleat_fmod
#endif

#ifdef CLEAT_REPAIR_remainder
CLEAT_FOR_FLOATS(CLEAT_KEEP_BINARY, cleat_remainder, remainder)
CLEAT_ODD_DOUBLES_APART(cleat_remainder, -1, x, remainder(x, y))
#undef remainder
#define remainder cleat_remainder
#endif

// PoCL: the exponentials of a double overflow a little too early. They grow by e in each step.
#define CLEAT_LATE_OVERFLOW(ours, theirs, T, is_large) \
    CLEAT_OVERLOAD T ours(T x) { \
        return theirs(is_large ? x - copysign((T)1, x) : x) * (is_large ? (T)M_E : (T)1); \
    }
#define CLEAT_RISING(ours, theirs, T) CLEAT_LATE_OVERFLOW(ours, theirs, T, x > 709)
#define CLEAT_HYPERBOLIC(ours, theirs, T) CLEAT_LATE_OVERFLOW(ours, theirs, T, fabs(x) > 709)

#ifdef CLEAT_REPAIR_exp
CLEAT_FOR_FLOATS(CLEAT_KEEP_UNARY, cleat_exp, exp)
CLEAT_FOR_DOUBLES(CLEAT_RISING, cleat_exp, exp)
#undef exp
#define exp cleat_exp
#endif

#ifdef CLEAT_REPAIR_sinh
CLEAT_FOR_FLOATS(CLEAT_KEEP_UNARY, cleat_sinh, sinh)
CLEAT_FOR_DOUBLES(CLEAT_HYPERBOLIC, cleat_sinh, sinh)
#undef sinh
#define sinh cleat_sinh
#endif

#ifdef CLEAT_REPAIR_cosh
CLEAT_FOR_FLOATS(CLEAT_KEEP_UNARY, cleat_cosh, cosh)
CLEAT_FOR_DOUBLES(CLEAT_HYPERBOLIC, cleat_cosh, cosh)
#undef cosh
#define cosh cleat_cosh
#endif

// PoCL: tgamma loses its sign where it underflows.
#ifdef CLEAT_REPAIR_tgamma
#define CLEAT_SIGNED_GAMMA(ours, theirs, T) \
    CLEAT_OVERLOAD T ours(T x) { \
        const T result = theirs(x); \
        return result != 0 ? result : floor(x) == 2 * floor(x / 2) ? (T)0 : -(T)0; \
    }
CLEAT_FOR_FLOATS(CLEAT_SIGNED_GAMMA, cleat_tgamma, tgamma)
CLEAT_FOR_DOUBLES(CLEAT_SIGNED_GAMMA, cleat_tgamma, tgamma)
#undef tgamma
#define tgamma cleat_tgamma
#endif

// Intel's CPU runtime: a subnormal number does not divide itself.
#ifdef CLEAT_REPAIR_subnormal_fmod
#define CLEAT_PROPER_FMOD(ours, theirs, T) \
    CLEAT_OVERLOAD T ours(T x, T y) { \
        const T rest = theirs(x, y); \
        return fabs(rest) == fabs(y) ? copysign((T)0, x) : rest; \
    }
CLEAT_FOR_FLOATS(CLEAT_PROPER_FMOD, cleat_fmod, fmod)
CLEAT_FOR_DOUBLES(CLEAT_PROPER_FMOD, cleat_fmod, fmod)
#define fmod cleat_fmod
#endif

// PoCL's pown has the fault of its pow, and in Intel's one lane changes the last bit of another.
#ifdef CLEAT_REPAIR_pown
#define CLEAT_BY_POW(T, Whole, Mask) \
    CLEAT_OVERLOAD T cleat_pown(T x, Whole n) { \
        const T size = pow(fabs(x), convert_##T(n)); \
        return convert_##Mask(n & 1) != 0 ? copysign(size, x) : size; \
    }
CLEAT_BY_POW(float, int, int) CLEAT_BY_POW(float8, int8, int8) CLEAT_BY_POW(float16, int16, int16)
CLEAT_IF_DOUBLE(CLEAT_BY_POW(double, int, long) CLEAT_BY_POW(double8, int8, long8)
                CLEAT_BY_POW(double16, int16, long16))
#undef pown
#define pown cleat_pown
#endif

// Intel's CPU runtime: the difference of two constant infinities is a NaN.
#ifdef CLEAT_REPAIR_fdim
#define CLEAT_EXCESS(ours, theirs, T) CLEAT_OVERLOAD T ours(T x, T y) { return x <= y ? (T)0 : x - y; }
CLEAT_FOR_FLOATS(CLEAT_EXCESS, cleat_fdim, fdim)
CLEAT_FOR_DOUBLES(CLEAT_EXCESS, cleat_fdim, fdim)
#define fdim cleat_fdim
#endif

// Oclgrind tests a float as a double, in which none is subnormal.
#ifdef CLEAT_REPAIR_isnormal
#define CLEAT_NORMAL_FROM(ours, least, T) \
    CLEAT_OVERLOAD __typeof__(isfinite((T)0)) ours(T x) { return isfinite(x) & (fabs(x) >= least); }
CLEAT_FOR_FLOATS(CLEAT_NORMAL_FROM, cleat_isnormal, FLT_MIN)
CLEAT_FOR_DOUBLES(CLEAT_NORMAL_FROM, cleat_isnormal, DBL_MIN)
#undef isnormal
#define isnormal cleat_isnormal
#endif

// PoCL's scalar functions convert a NaN to an integer, and rint any large number. That is harmless
// at run time, but where the compiler knows the number, it takes the result for undefined and drops
// the code that uses it. These keep such numbers from them.
#define CLEAT_GUARD_UNARY(ours, theirs, T, is_own_result) \
    CLEAT_OVERLOAD T ours(T x) { return is_own_result ? x : theirs(x); } \
    CLEAT_KEEP_UNARY(ours, theirs, T##8) CLEAT_KEEP_UNARY(ours, theirs, T##16)
#define CLEAT_GUARD_POWER(ours, theirs, T) \
    CLEAT_OVERLOAD T ours(T x, T y) { return y == y ? theirs(x, y) : x == 1 ? x : y; } \
    CLEAT_KEEP_BINARY(ours, theirs, T##8) CLEAT_KEEP_BINARY(ours, theirs, T##16)

#define CLEAT_ROUNDS_FRACTIONS(ours, theirs) \
    CLEAT_GUARD_UNARY(ours, theirs, float, !(fabs(x) < 0x1p23f)) \
    CLEAT_IF_DOUBLE(CLEAT_GUARD_UNARY(ours, theirs, double, !(fabs(x) < 0x1p52)))
#define CLEAT_PASSES_FLOAT_NAN(ours, theirs) CLEAT_GUARD_UNARY(ours, theirs, float, x != x)
#define CLEAT_PASSES_NAN(ours, theirs) \
    CLEAT_PASSES_FLOAT_NAN(ours, theirs) CLEAT_IF_DOUBLE(CLEAT_GUARD_UNARY(ours, theirs, double, x != x))
#define CLEAT_PASSES_FLOAT_NAN_POWER(ours, theirs) CLEAT_GUARD_POWER(ours, theirs, float)
#define CLEAT_PASSES_NAN_POWER(ours, theirs) \
    CLEAT_GUARD_POWER(ours, theirs, float) CLEAT_IF_DOUBLE(CLEAT_GUARD_POWER(ours, theirs, double))

#ifdef CLEAT_REPAIR_modf
#define CLEAT_GUARD_MODF(T, space) \
    CLEAT_OVERLOAD T cleat_modf(T x, space T* whole) { return x != x ? (*whole = x) : modf(x, whole); }
#define CLEAT_MODF_IN(space) CLEAT_GUARD_MODF(float, space) CLEAT_IF_DOUBLE(CLEAT_GUARD_MODF(double, space))
CLEAT_MODF_IN(private) CLEAT_MODF_IN(local) CLEAT_MODF_IN(global)
#undef modf
#define modf cleat_modf
#endif
