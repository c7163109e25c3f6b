// Math functions in place of those that a driver gets wrong. This follows overloads.cl, and
// repairs.cpp defines CLEAT_REPAIR_NAME for each repair that the driver needs and the module may use.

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
CLEAT_FOR_REALS(CLEAT_SIGNED_GAMMA, cleat_tgamma, tgamma)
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
CLEAT_FOR_REALS(CLEAT_PROPER_FMOD, cleat_fmod, fmod)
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
CLEAT_FOR_REALS(CLEAT_EXCESS, cleat_fdim, fdim)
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

// rusticl: tgamma is the exponential of lgamma, so it is accurate only near 1, and is infinite where
// it should underflow. Each step here is one of tgamma(x + 1) = x * tgamma(x).
#ifdef CLEAT_REPAIR_coarse_tgamma
CLEAT_OVERLOAD float cleat_tgamma(float x) {
    const float whole = floor(x);
    if (x == 0) return 1 / x;
    if (!(x < 64) || (x < 0 && x == whole)) return tgamma(x);
    if (x < -64) return (int)whole % 2 == 0 ? 0.0f : -0.0f;
    const int steps = (int)whole - 1;
    float result = tgamma(x - steps);
    for (int k = steps; k > 0; --k) result *= x - k;
    for (int k = -steps - 1; k >= 0; --k) result /= x + k;
    return result;
}
CLEAT_KEEP_UNARY(cleat_tgamma, tgamma, float8) CLEAT_KEEP_UNARY(cleat_tgamma, tgamma, float16)
CLEAT_FOR_DOUBLES(CLEAT_KEEP_UNARY, cleat_tgamma, tgamma)
#define tgamma cleat_tgamma
#endif

// rusticl: lgamma squares a small negative number, which underflows.
#ifdef CLEAT_REPAIR_lgamma
#define CLEAT_NEAR_POLE(ours, theirs, T) \
    CLEAT_OVERLOAD T ours(T x) { return fabs(x) < 0x1p-60f ? -log(fabs(x)) : theirs(x); }
CLEAT_FOR_REALS(CLEAT_NEAR_POLE, cleat_lgamma, lgamma)
#define lgamma cleat_lgamma
#endif

// rusticl: erfc rounds a sum with x^2 that has to be exact. Here x^2 is split into a part that is, and
// a small rest, and the other factor is Laplace's continued fraction.
#ifdef CLEAT_REPAIR_erfc
CLEAT_OVERLOAD float cleat_erfc(float x) {
    if (!(x > 3 && x < 16)) return erfc(x);
    const float head = as_float(as_uint(x) & 0xfffff000);
    float fraction = x;
    for (int k = 16; k > 0; --k) fraction = x + k * 0.5f / fraction;
    return exp((head - x) * (head + x)) * (M_2_SQRTPI_F / 2) / fraction * exp(-head * head);
}
CLEAT_KEEP_UNARY(cleat_erfc, erfc, float8) CLEAT_KEEP_UNARY(cleat_erfc, erfc, float16)
CLEAT_FOR_DOUBLES(CLEAT_KEEP_UNARY, cleat_erfc, erfc)
#define erfc cleat_erfc
#endif

// rusticl: these two give some zeros the wrong sign.
#ifdef CLEAT_REPAIR_fma
#define CLEAT_SIGNED_FMA(ours, theirs, T) \
    CLEAT_OVERLOAD T ours(T x, T y, T z) { return x == 0 || y == 0 ? x * y + z : theirs(x, y, z); }
CLEAT_FOR_REALS(CLEAT_SIGNED_FMA, cleat_fma, fma)
#define fma cleat_fma
#endif

// With the call inside the choice, llvmpipe 25 miscompiles copysign elsewhere in kernels.math.
#ifdef CLEAT_REPAIR_nextafter
#define CLEAT_ARRIVING(ours, theirs, T) \
    CLEAT_OVERLOAD T ours(T x, T y) { \
        const T next = theirs(x, y); \
        return x == y ? y : next; \
    }
CLEAT_FOR_REALS(CLEAT_ARRIVING, cleat_nextafter, nextafter)
#define nextafter cleat_nextafter
#endif
