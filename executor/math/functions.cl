// Math functions for one type: CLEAT_T, which has CLEAT_LANES lanes of CLEAT_BITS bits. CLEAT_I and
// CLEAT_U are the integers of that shape. Every lane takes the same steps as a scalar does, so the
// results are the same. A function is defined if CLEAT_OWN_ and its name is.
//
// Each series interpolates its function at Chebyshev's nodes. A number in two parts is their sum.
#if CLEAT_BITS == 32
#define CLEAT_EITHER(single, twice) ((CLEAT_T)(single))
#define CLEAT_TERMS(single, twice) const float terms[] = {CLEAT_LIST single}
#define CLEAT_FRACTION 23
#define CLEAT_BIAS 127
#else
#define CLEAT_EITHER(single, twice) ((CLEAT_T)(twice))
#define CLEAT_TERMS(single, twice) const double terms[] = {CLEAT_LIST twice}
#define CLEAT_FRACTION 52
#define CLEAT_BIAS 1023
#endif

#ifndef CLEAT_FUNCTION
#define CLEAT_FUNCTION static inline __attribute__((overloadable, always_inline)) CLEAT_T
#define CLEAT_LIST(...) __VA_ARGS__
#define CLEAT_REAL(x) __builtin_astype(x, CLEAT_T)
#define CLEAT_WORD(x) __builtin_astype(x, CLEAT_U)
#define CLEAT_SIGNED(x) __builtin_astype(x, CLEAT_I)
#define CLEAT_ALL(x) ((CLEAT_T)(x))
// Adding this rounds a number to a whole one, which is then the low bits of the sum.
#define CLEAT_ROUNDER CLEAT_EITHER(0x1.8p23f, 0x1.8p52)
#define CLEAT_LN2 CLEAT_EITHER(6.931472e-1f, 6.931471805599453e-1)
#define CLEAT_LN2_REST CLEAT_EITHER(-1.9046542e-9f, 2.3190468138462996e-17)
#define CLEAT_LOG2_E CLEAT_EITHER(1.442695e+0f, 1.4426950408889634e+0)
#define CLEAT_LOG10_E CLEAT_EITHER(4.342945e-1f, 4.342944819032518e-1)
#define CLEAT_LOG10_E_REST CLEAT_EITHER(-1.010305e-8f, 1.098319650216765e-17)
#define CLEAT_HALF_PI CLEAT_EITHER(1.5707964e+0f, 1.5707963267948966e+0)
#define CLEAT_HALF_PI_REST CLEAT_EITHER(-4.371139e-8f, 6.123233995736766e-17)
#define CLEAT_HALF_PI_LAST CLEAT_EITHER(-1.7151245e-15f, -1.4973849048591698e-33)
#define CLEAT_TWO_THIRDS CLEAT_EITHER(6.666667e-1f, 6.666666666666666e-1)
#define CLEAT_TWO_THIRDS_REST CLEAT_EITHER(-1.9868216e-8f, 3.700743415417188e-17)
#define CLEAT_SERIES(name, single, twice) \
    CLEAT_FUNCTION name(CLEAT_T x) { \
        CLEAT_TERMS(single, twice); \
        CLEAT_T sum = terms[0]; \
        _Pragma("unroll") for (uint k = 1; k < sizeof terms / sizeof *terms; ++k) \
            sum = fma(sum, x, CLEAT_ALL(terms[k])); \
        return sum; \
    }
#endif

// Defines `name`, which gives `usual`, but in each lane that `is_odd` the driver's `scalar`.
#if CLEAT_LANES == 1
#define CLEAT_UNLESS_ODD(name, scalar) \
    static __attribute__((overloadable, noinline)) CLEAT_T name##_slowly(CLEAT_T x, CLEAT_T y) { \
        return scalar; \
    } \
    CLEAT_FUNCTION name(CLEAT_I is_odd, CLEAT_T usual, CLEAT_T x, CLEAT_T y) { \
        return is_odd ? name##_slowly(x, y) : usual; \
    }
#else
#define CLEAT_UNLESS_ODD(name, scalar) \
    CLEAT_FUNCTION name(CLEAT_I is_odd, CLEAT_T usual, CLEAT_T x, CLEAT_T y) { \
        if (__builtin_expect(CLEAT_ANY(is_odd), 0)) \
            _Pragma("nounroll") for (int lane = 0; lane < CLEAT_LANES; ++lane) \
                if (is_odd[lane]) usual[lane] = name##_slowly(x[lane], y[lane]); \
        return usual; \
    }
#endif
#if __has_builtin(__builtin_reduce_or)
#define CLEAT_ANY(mask) (__builtin_reduce_or(mask) != 0)
#else
#define CLEAT_ANY(mask) any(mask)
#endif

CLEAT_FUNCTION cleat_size(CLEAT_T x) { return CLEAT_REAL(CLEAT_WORD(x) & ~CLEAT_WORD(-CLEAT_ALL(0))); }

// x, negated where `by` has its sign bit set.
CLEAT_FUNCTION cleat_flipped(CLEAT_T x, CLEAT_T by) {
    return CLEAT_REAL(CLEAT_WORD(x) ^ (CLEAT_WORD(by) & CLEAT_WORD(-CLEAT_ALL(0))));
}

// The whole number nearest to a size.
CLEAT_FUNCTION cleat_nearest(CLEAT_T size) {
    const CLEAT_T whole = CLEAT_EITHER(0x1p23f, 0x1p52);
    return size < whole ? (size + whole) - whole : size;
}

#if CLEAT_OWN_exp || CLEAT_OWN_exp2 || CLEAT_OWN_tanh || CLEAT_OWN_pow || CLEAT_OWN_erf || CLEAT_OWN_erfc
// (e^r - 1 - r) / r^2
CLEAT_SERIES(cleat_exp_series,
    (1.9891017e-4f, 1.3933674e-3f, 8.3333105e-3f, 4.1666463e-2f, 1.6666667e-1f, 5.0e-1f),
    (2.0914707069612355e-9, 2.510524515390137e-8, 2.7557273594799413e-7, 2.755725533255441e-6,
     2.480158732558584e-5, 1.9841269874873975e-4, 1.3888888888883737e-3, 8.33333333332612e-3,
     4.166666666666667e-2, 1.666666666666667e-1, 5.0e-1))

// A NaN stays.
CLEAT_FUNCTION cleat_within(CLEAT_T x, CLEAT_T limit) {
    const CLEAT_T capped = limit < x ? limit : x;
    return -limit > capped ? -limit : capped;
}

// x * 2^k, where `rounded` is k + CLEAT_ROUNDER. It takes two steps, so that it can underflow.
CLEAT_FUNCTION cleat_scaled(CLEAT_T x, CLEAT_T rounded) {
    const CLEAT_U k = CLEAT_WORD(rounded), first = k >> 1;
    return x * CLEAT_REAL((first + CLEAT_BIAS) << CLEAT_FRACTION) *
           CLEAT_REAL((k - first + CLEAT_BIAS) << CLEAT_FRACTION);
}

CLEAT_FUNCTION cleat_near_expm1(CLEAT_T r) { return fma(r * r, cleat_exp_series(r), r); }

CLEAT_FUNCTION cleat_own_exp(CLEAT_T x) {
    x = cleat_within(x, CLEAT_EITHER(105, 746));
    const CLEAT_T rounded = fma(x, CLEAT_LOG2_E, CLEAT_ROUNDER), k = rounded - CLEAT_ROUNDER;
    const CLEAT_T r = fma(-k, CLEAT_LN2_REST, fma(-k, CLEAT_LN2, x));
    return cleat_scaled(1 + cleat_near_expm1(r), rounded);
}

CLEAT_FUNCTION cleat_own_exp2(CLEAT_T x) {
    x = cleat_within(x, CLEAT_EITHER(152, 1077));
    const CLEAT_T rounded = x + CLEAT_ROUNDER;
    return cleat_scaled(1 + cleat_near_expm1((x - (rounded - CLEAT_ROUNDER)) * CLEAT_LN2), rounded);
}

CLEAT_FUNCTION cleat_own_tanh(CLEAT_T x) {
    const CLEAT_T twice = cleat_within(2 * cleat_size(x), CLEAT_ALL(40));
    const CLEAT_T rounded = fma(twice, CLEAT_LOG2_E, CLEAT_ROUNDER), k = rounded - CLEAT_ROUNDER;
    const CLEAT_T r = fma(-k, CLEAT_LN2_REST, fma(-k, CLEAT_LN2, twice));
    const CLEAT_T power = CLEAT_REAL((CLEAT_WORD(rounded) + CLEAT_BIAS) << CLEAT_FRACTION);
    const CLEAT_T grown = fma(power, cleat_near_expm1(r), power - 1);
    return cleat_flipped(grown / (grown + 2), x);
}

// Of a number in two parts. Only the last sum rounds noticeably, so an exact result is exact.
CLEAT_FUNCTION cleat_exact_exp(CLEAT_T given, CLEAT_T rest) {
    const CLEAT_T x = cleat_within(given, CLEAT_EITHER(105, 746));
    const CLEAT_T rounded = fma(x, CLEAT_LOG2_E, CLEAT_ROUNDER), k = rounded - CLEAT_ROUNDER;
    const CLEAT_T high = fma(-k, CLEAT_LN2, x);
    const CLEAT_T low = fma(-k, CLEAT_LN2_REST, x == given ? rest : CLEAT_ALL(0));
    const CLEAT_T r = high + low, sum = 1 + r;
    const CLEAT_T lost = fma((high - r) + low, sum, (1 - sum) + r);
    return cleat_scaled(sum + fma(r * r, cleat_exp_series(r), lost), rounded);
}
#endif

#if CLEAT_OWN_log || CLEAT_OWN_log2 || CLEAT_OWN_log10 || CLEAT_OWN_log1p || CLEAT_OWN_pow
// (2 atanh(s) - 2 s) / s^3, from s^2
CLEAT_SERIES(cleat_log_series,
    (2.9580986e-1f, 3.998876e-1f, 6.6666687e-1f),
    (1.461780715341737e-1, 1.5331611722055002e-1, 1.818289243253687e-1, 2.2222211089379496e-1,
     2.8571428626253836e-1, 3.999999999989889e-1, 6.66666666666667e-1))

// The same less 2 / 3, over s^2
CLEAT_SERIES(cleat_log_tail,
    (2.3049003e-1f, 2.8562218e-1f, 4.0000015e-1f),
    (1.172432706084679e-1, 1.1706126464563392e-1, 1.333480879881234e-1, 1.538459488700718e-1,
     1.8181818336099848e-1, 2.2222222221652765e-1, 2.857142857142937e-1, 4.0e-1))

// f, where x = (1 + f) * 2^exponent, and 1 + f lies between the roots of 1 / 2 and of 2.
CLEAT_FUNCTION cleat_split(CLEAT_T x, private CLEAT_T* exponent) {
    const CLEAT_I is_tiny = x < CLEAT_EITHER(0x1p-126f, 0x1p-1022);
    const CLEAT_U word = CLEAT_WORD(is_tiny ? x * 0x1p64f : x);
    const CLEAT_U above = word - CLEAT_WORD(CLEAT_ALL(0.70710678f));
    const CLEAT_U k = CLEAT_WORD(CLEAT_SIGNED(above) >> CLEAT_FRACTION);
    *exponent = CLEAT_REAL(k + CLEAT_WORD(CLEAT_ROUNDER)) - (is_tiny ? CLEAT_ROUNDER + 64 : CLEAT_ROUNDER);
    return CLEAT_REAL(word - (k << CLEAT_FRACTION)) - 1;
}

// What a logarithm of x is, given what it would be if x were positive and finite.
CLEAT_FUNCTION cleat_in_domain(CLEAT_T usual, CLEAT_T x) {
    const CLEAT_T result = x < INFINITY ? usual : x;
    return x > 0 ? result : x == 0 ? -CLEAT_ALL(INFINITY) : CLEAT_ALL(NAN);
}

// log(1 + f) - f
CLEAT_FUNCTION cleat_log_less_f(CLEAT_T f) {
    const CLEAT_T s = f / (2 + f), z = s * s;
    return s * fma(z, cleat_log_series(z), -f);
}

// log(x) + a small `more`
CLEAT_FUNCTION cleat_log_plus(CLEAT_T x, CLEAT_T more) {
    CLEAT_T k;
    const CLEAT_T f = cleat_split(x, &k);
    return cleat_in_domain(fma(k, CLEAT_LN2, f + fma(k, CLEAT_LN2_REST, cleat_log_less_f(f) + more)), x);
}

CLEAT_FUNCTION cleat_own_log(CLEAT_T x) { return cleat_log_plus(x, -CLEAT_ALL(0)); }

CLEAT_FUNCTION cleat_own_log1p(CLEAT_T x) {
    const CLEAT_T sum = 1 + x;
    return sum == 1 ? x : cleat_log_plus(sum, (x - (sum - 1)) / sum);
}

CLEAT_FUNCTION cleat_own_log2(CLEAT_T x) {
    CLEAT_T k;
    const CLEAT_T f = cleat_split(x, &k);
    return cleat_in_domain(k + fma(f, CLEAT_LOG2_E, cleat_log_less_f(f) * CLEAT_LOG2_E), x);
}

// In two parts, with about ten more bits than one has.
CLEAT_FUNCTION cleat_exact_log(CLEAT_T x, private CLEAT_T* rest) {
    CLEAT_T k;
    const CLEAT_T f = cleat_split(x, &k);
    const CLEAT_T inverse = 1 / (2 + f), s = f * inverse;
    const CLEAT_T s_rest = fma(-s, f, fma(CLEAT_ALL(-2), s, f)) * inverse;
    const CLEAT_T z = s * s, cube = z * s, cube_rest = fma(fma(s, s, -z), s, fma(z, s, -cube));
    const CLEAT_T term = cube * CLEAT_TWO_THIRDS;
    const CLEAT_T term_rest = fma(cube, fma(z, cleat_log_tail(z), CLEAT_TWO_THIRDS_REST),
                                  fma(cube_rest, CLEAT_TWO_THIRDS, fma(cube, CLEAT_TWO_THIRDS, -term)));
    const CLEAT_T near = 2 * s + term;
    const CLEAT_T near_rest = ((2 * s - near) + term) + fma(2 * s_rest, fma(z, z, z) + 1, term_rest);
    const CLEAT_T far = k * CLEAT_LN2, far_rest = fma(k, CLEAT_LN2_REST, fma(k, CLEAT_LN2, -far));
    const CLEAT_T sum = far + near;
    *rest = ((far - sum) + near) + (near_rest + far_rest);
    return sum;
}

CLEAT_FUNCTION cleat_own_log10(CLEAT_T x) {
    CLEAT_T rest;
    const CLEAT_T natural = cleat_exact_log(x, &rest);
    return cleat_in_domain(
        fma(natural, CLEAT_LOG10_E, fma(natural, CLEAT_LOG10_E_REST, rest * CLEAT_LOG10_E)), x);
}
#endif

#if CLEAT_OWN_pow
CLEAT_FUNCTION cleat_own_pow(CLEAT_T x, CLEAT_T y) {
    const CLEAT_T base = cleat_size(x), count = cleat_size(y), pairs = count * 0.5f;
    CLEAT_T rest;
    const CLEAT_T rough = cleat_exact_log(base, &rest), sum = rough + rest;
    const CLEAT_T natural = cleat_in_domain(sum, base), product = y * natural;
    const CLEAT_T grown = cleat_exact_exp(product, fma(y, (rough - sum) + rest, fma(y, natural, -product)));
    const CLEAT_T size = (y == 0) | (base == 1) ? CLEAT_ALL(1) : grown;
    const CLEAT_T if_whole = cleat_nearest(pairs) == pairs ? size : cleat_flipped(size, x);
    const CLEAT_T if_not = (x < 0) & (base < INFINITY) ? CLEAT_ALL(NAN) : size;
    // With a literal 2, a compiler drops all the rest.
    return y == 2 ? x * x : cleat_nearest(count) == count ? if_whole : if_not;
}
#endif

#if CLEAT_OWN_sin || CLEAT_OWN_cos || CLEAT_OWN_tan
// (sin(r) - r) / r^3 and (cos(r) - 1) / r^2, from r^2
CLEAT_SERIES(cleat_sine_series,
    (2.7238455e-6f, -1.9839997e-4f, 8.333332e-3f, -1.6666667e-1f),
    (-7.584436884170301e-13, 1.6058492556729892e-10, -2.5052105981350752e-8, 2.7557319218602575e-6,
     -1.98412698412641e-4, 8.333333333333331e-3, -1.6666666666666666e-1))
CLEAT_SERIES(cleat_cosine_series,
    (2.4451196e-5f, -1.388749e-3f, 4.166665e-2f, -5.0e-1f),
    (-1.1364159788213591e-11, 2.0875820392919242e-9, -2.755731513986505e-7, 2.480158729244238e-5,
     -1.3888888888879136e-3, 4.166666666666663e-2, -5.0e-1))

// sin(size + quarters * pi / 2)
CLEAT_FUNCTION cleat_turned_sine(CLEAT_T size, int quarters) {
    const CLEAT_T rounded = fma(size, 1 / CLEAT_HALF_PI, CLEAT_ROUNDER), k = rounded - CLEAT_ROUNDER;
    const CLEAT_T r =
        fma(-k, CLEAT_HALF_PI_LAST, fma(-k, CLEAT_HALF_PI_REST, fma(-k, CLEAT_HALF_PI, size)));
    const CLEAT_T z = r * r;
    const CLEAT_T sine = fma(r * z, cleat_sine_series(z), r);
    const CLEAT_T cosine = fma(z, cleat_cosine_series(z), CLEAT_ALL(1));
    const CLEAT_U quadrant = CLEAT_WORD(rounded) + (CLEAT_U)quarters;
    return cleat_flipped((quadrant & 1) == 0 ? sine : cosine, CLEAT_REAL(quadrant << (CLEAT_BITS - 2)));
}

#define CLEAT_IS_FAR(x) (CLEAT_I)(cleat_size(x) > CLEAT_EITHER(0x1p17f, 0x1p40))
CLEAT_UNLESS_ODD(cleat_far_sin, sin(x))
CLEAT_UNLESS_ODD(cleat_far_cos, cos(x))
CLEAT_UNLESS_ODD(cleat_far_tan, tan(x))

CLEAT_FUNCTION cleat_own_sin(CLEAT_T x) {
    return cleat_far_sin(CLEAT_IS_FAR(x), cleat_flipped(cleat_turned_sine(cleat_size(x), 0), x), x, x);
}

CLEAT_FUNCTION cleat_own_cos(CLEAT_T x) {
    return cleat_far_cos(CLEAT_IS_FAR(x), cleat_turned_sine(cleat_size(x), 1), x, x);
}

CLEAT_FUNCTION cleat_own_tan(CLEAT_T x) {
    const CLEAT_T slope = cleat_turned_sine(cleat_size(x), 0) / cleat_turned_sine(cleat_size(x), 1);
    return cleat_far_tan(CLEAT_IS_FAR(x), cleat_flipped(slope, x), x, x);
}
#endif

#if CLEAT_OWN_atan || CLEAT_OWN_atan2
// (atan(t) - t) / t^3, from t^2
CLEAT_SERIES(cleat_atan_series,
    (-6.4503774e-2f, 1.0743263e-1f, -1.4263912e-1f, 1.999954e-1f, -3.333333e-1f),
    (-1.9165906506304207e-2, 3.922268882347624e-2, -5.085139148706635e-2, 5.8580895386102026e-2,
     -6.664504610032648e-2, 7.69218270524632e-2, -9.090904557214267e-2, 1.1111111014741562e-1,
     -1.428571428466014e-1, 1.999999999999549e-1, -3.333333333333333e-1))

CLEAT_FUNCTION cleat_own_atan2(CLEAT_T y, CLEAT_T x) {
    const CLEAT_I is_steep = cleat_size(y) > cleat_size(x);
    const CLEAT_T less = cleat_size(is_steep ? x : y), more = cleat_size(is_steep ? y : x);
    // Their sum must not overflow, nor their product with the tangent of pi / 8 underflow.
    const CLEAT_T by = more > 0x1p64f ? CLEAT_ALL(0.25f) : CLEAT_ALL(0x1p32f);
    const CLEAT_I is_wide = (less * by >= more * by * 0.41421356f) & (more != 0);
    const CLEAT_T ratio = (is_wide ? less * by - more * by : less) / (is_wide ? less * by + more * by : more);
    const CLEAT_T t = less == more ? CLEAT_ALL(0) : ratio, z = t * t;
    const CLEAT_T near = fma(t * z, cleat_atan_series(z), t);
    // The angle is a number of eighths of a turn, and `near` one way or the other.
    const CLEAT_T low = is_wide ? CLEAT_ALL(0.5f) : CLEAT_ALL(0), right = is_steep ? 1 - low : low;
    const CLEAT_T quarters = CLEAT_SIGNED(x) < 0 ? 2 - right : right;
    const CLEAT_T rest = cleat_flipped(is_steep ? -near : near, x);
    return cleat_flipped(fma(quarters, CLEAT_HALF_PI, fma(quarters, CLEAT_HALF_PI_REST, rest)), y);
}

CLEAT_FUNCTION cleat_own_atan(CLEAT_T x) { return cleat_own_atan2(x, CLEAT_ALL(1)); }
#endif

#if CLEAT_OWN_asin || CLEAT_OWN_acos
// (asin(s) - s) / s^3, from s^2
CLEAT_SERIES(cleat_asin_series,
    (3.3690847e-2f, 1.7149238e-2f, 3.1100662e-2f, 4.4599403e-2f, 7.500094e-2f, 1.6666666e-1f),
    (2.8757851367421747e-2, -1.4851887071247485e-2, 1.7400879442694216e-2, 5.457506718640282e-3,
     1.0322814350185798e-2, 1.1479177415184902e-2, 1.3971212973552933e-2, 1.7352392720869973e-2,
     2.237217294214989e-2, 3.0381944138531247e-2, 4.464285714635543e-2, 7.499999999998433e-2,
     1.6666666666666669e-1))

// asin(size) up to 1 / 2, and from there acos(size).
CLEAT_FUNCTION cleat_lesser_arc(CLEAT_T size) {
    const CLEAT_T z = size > 0.5f ? (1 - size) * 0.5f : size * size;
    const CLEAT_T s = size > 0.5f ? 2 * sqrt(z) : size;
    return fma(s * z, cleat_asin_series(z), s);
}

CLEAT_FUNCTION cleat_own_asin(CLEAT_T x) {
    const CLEAT_T arc = cleat_lesser_arc(cleat_size(x));
    return cleat_flipped(cleat_size(x) > 0.5f ? (CLEAT_HALF_PI - arc) + CLEAT_HALF_PI_REST : arc, x);
}

CLEAT_FUNCTION cleat_own_acos(CLEAT_T x) {
    const CLEAT_T arc = cleat_flipped(cleat_lesser_arc(cleat_size(x)), x);
    const CLEAT_T far = x < 0 ? 2 * CLEAT_HALF_PI + (2 * CLEAT_HALF_PI_REST + arc) : arc;
    return cleat_size(x) > 0.5f ? far : CLEAT_HALF_PI + (CLEAT_HALF_PI_REST - arc);
}
#endif

#if CLEAT_OWN_erf || CLEAT_OWN_erfc
// erf(x) / x - 1, from x^2
CLEAT_SERIES(cleat_erf_series,
    (7.875875e-5f, -8.0168643e-4f, 5.1890872e-3f, -2.6854211e-2f, 1.1283594e-1f, -3.7612626e-1f,
     1.2837917e-1f),
    (5.957176147748909e-11, -1.1372848856791672e-9, 1.4659775274047435e-8, -1.6350312701054695e-7,
     1.6461000484121368e-6, -1.4925595266831182e-5, 1.205533111164271e-4, -8.54832698083379e-4,
     5.2239776248180145e-3, -2.6866170645076792e-2, 1.1283791670954879e-1, -3.761263890318375e-1,
     1.283791670955126e-1))

// (erfc(x) e^(x^2) / (1 - u) - 1) / u, from u - 1 / 2, where u = x / (x + 3)
CLEAT_SERIES(cleat_erfc_series,
    (2.4512941e-2f, 1.6982084e-2f, -5.857717e-2f, -1.6730523e-2f, 1.3830426e-1f, -9.502663e-2f,
     -2.3867641e-1f, 7.568174e-1f, -1.2063205e+0f, 1.3901315e+0f, -1.2839954e+0f),
    (1.624868752172707e-3, 1.6241043996980946e-3, -3.2887791415077954e-3, -4.767716177641255e-3,
     2.731131562319773e-3, 7.807928227621316e-3, -1.1387252904085104e-4, -1.0241080227928728e-2,
     -3.7423810946709307e-3, 1.2797951981366696e-2, 8.697116818810371e-3, -1.731883745368563e-2,
     -1.5193152404332042e-2, 2.834850669188207e-2, 2.2540035797844686e-2, -5.8506775347367895e-2,
     -1.753570496357094e-2, 1.3822116465915735e-1, -9.497547039686918e-2, -2.3866943413104186e-1,
     7.568161105979287e-1, -1.2063207537004677e+0, 1.3901315196557023e+0, -1.2839953952744403e+0))

CLEAT_FUNCTION cleat_own_erfc(CLEAT_T x) {
    const CLEAT_T size = cleat_within(cleat_size(x), CLEAT_ALL(27.5f)), square = size * size;
    const CLEAT_T w = 3 / (size + 3), u = size * w * (1 / CLEAT_ALL(3));
    const CLEAT_T tail = cleat_exact_exp(-square, fma(-size, size, square)) *
                         (w * fma(u, cleat_erfc_series(u - 0.5f), CLEAT_ALL(1)));
    return x < 0 ? 2 - tail : tail;
}

CLEAT_FUNCTION cleat_own_erf(CLEAT_T x) {
    return cleat_size(x) < 1 ? fma(x, cleat_erf_series(x * x), x)
                             : cleat_flipped(1 - cleat_own_erfc(cleat_size(x)), x);
}
#endif

#if CLEAT_OWN_hypot
CLEAT_FUNCTION cleat_own_hypot(CLEAT_T x, CLEAT_T y) {
    const CLEAT_T sum = cleat_size(x) + cleat_size(y);
    const CLEAT_T large = CLEAT_EITHER(0x1p50f, 0x1p450), up = CLEAT_EITHER(0x1p100f, 0x1p700);
    const CLEAT_T by = sum > large ? 1 / up : sum < 1 / large ? up : CLEAT_ALL(1);
    const CLEAT_T back = sum > large ? up : sum < 1 / large ? 1 / up : CLEAT_ALL(1);
    const CLEAT_T a = x * by, b = y * by, length = sqrt(fma(a, a, b * b)) * back;
    return (cleat_size(x) == INFINITY) | (cleat_size(y) == INFINITY) ? CLEAT_ALL(INFINITY) : length;
}
#endif

#if CLEAT_OWN_fmod
CLEAT_UNLESS_ODD(cleat_far_fmod, fmod(x, y))

// While the quotient is a whole number that the type holds, one fused step is exact.
CLEAT_FUNCTION cleat_own_fmod(CLEAT_T x, CLEAT_T y) {
    const CLEAT_T period = cleat_size(y), quotient = cleat_size(x) / period;
    const CLEAT_T rest = fma(-cleat_nearest(quotient), period, cleat_size(x));
    const CLEAT_I is_far = (quotient >= CLEAT_EITHER(0x1p22f, 0x1p51)) | (period == INFINITY);
    return cleat_far_fmod(is_far, cleat_flipped(rest < 0 ? rest + period : rest, x), x, y);
}
#endif

#undef CLEAT_EITHER
#undef CLEAT_TERMS
#undef CLEAT_FRACTION
#undef CLEAT_BIAS
#undef CLEAT_UNLESS_ODD
#undef CLEAT_T
#undef CLEAT_I
#undef CLEAT_U
#undef CLEAT_BITS
#undef CLEAT_LANES
