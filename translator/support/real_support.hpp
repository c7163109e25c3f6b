// The part of the support library that exists once for float and once for double. It is parsed
// twice, with CLEAT_REAL naming the type and CLEAT_MATH(name) its version of a builtin.
namespace __cleat_support {

#define CLEAT_COMPLEX _Complex CLEAT_REAL

inline CLEAT_REAL CLEAT_FROM_INT128(int128 a, bool is_signed) {
    int exponent = 0;
    const auto leading = CLEAT_REAL(leading_bits(magnitude(a, is_signed), exponent));
    return CLEAT_MATH(ldexp)(is_negative(a, is_signed) ? -leading : leading, exponent);
}
inline int128 int128_from_real(CLEAT_REAL x) {
    const CLEAT_REAL whole = CLEAT_MATH(fabs)(x);
    const CLEAT_REAL high = CLEAT_MATH(trunc)(whole * 0x1p-64f);
    return negate_if(x < 0, {u64(whole - high * 0x1p64f), u64(high)});
}

// OpenCL's results for 0 and NaN differ from the host's.
inline int ilogb(CLEAT_REAL x) { return x == 0 || x != x ? -2147483647 - 1 : builtin::ilogb(x); }
inline CLEAT_REAL scalbln(CLEAT_REAL x, long n) {
    return CLEAT_MATH(ldexp)(x, int(n > 9999 ? 9999 : n < -9999 ? -9999 : n));
}
inline int isinf_sign(CLEAT_REAL x) { return __builtin_isinf(x) ? (x < 0 ? -1 : 1) : 0; }
inline void sincos(CLEAT_REAL x, CLEAT_REAL* sine, CLEAT_REAL* cosine) {
    *sine = CLEAT_MATH(sin)(x);
    *cosine = CLEAT_MATH(cos)(x);
}

// ---- Complex arithmetic, with the infinities that C's Annex G asks for ----

inline CLEAT_COMPLEX pair(CLEAT_REAL real, CLEAT_REAL imag) {
    return __builtin_complex(real, imag);
}
inline bool is_infinite(CLEAT_REAL real, CLEAT_REAL imag) {
    return __builtin_isinf(real) || __builtin_isinf(imag);
}
// A component, for the direction of a product with an infinity in it.
inline CLEAT_REAL direction(CLEAT_REAL x, bool of_infinity) {
    if (!of_infinity && x == x) return x;
    return CLEAT_MATH(copysign)(__builtin_isinf(x) ? 1.0f : 0.0f, x);
}
inline CLEAT_COMPLEX infinite_product(CLEAT_REAL a, CLEAT_REAL b, CLEAT_REAL c, CLEAT_REAL d) {
    const bool left = is_infinite(a, b);
    const bool right = is_infinite(c, d);
    if (!left && !right && !is_infinite(a * c, b * d) && !is_infinite(a * d, b * c))
        return pair(CLEAT_MATH(nan)(""), CLEAT_MATH(nan)(""));
    a = direction(a, left), b = direction(b, left), c = direction(c, right),
    d = direction(d, right);
    return pair(CLEAT_MATH(inf)() * (a * c - b * d), CLEAT_MATH(inf)() * (a * d + b * c));
}
inline CLEAT_COMPLEX complex_multiply(CLEAT_REAL a, CLEAT_REAL b, CLEAT_REAL c, CLEAT_REAL d) {
    const CLEAT_REAL real = a * c - b * d;
    const CLEAT_REAL imag = a * d + b * c;
    if (real != real && imag != imag) return infinite_product(a, b, c, d);
    return pair(real, imag);
}
// Smith's method, which does not overflow where the quotient does not.
inline CLEAT_COMPLEX complex_divide(CLEAT_REAL a, CLEAT_REAL b, CLEAT_REAL c, CLEAT_REAL d) {
    const CLEAT_REAL infinity = CLEAT_MATH(inf)();
    if (c == 0 && d == 0)
        return pair(CLEAT_MATH(copysign)(infinity, c) * a, CLEAT_MATH(copysign)(infinity, c) * b);
    if (is_infinite(a, b) != is_infinite(c, d) &&
        __builtin_isfinite(is_infinite(a, b) ? c + d : a + b)) {
        const bool above = is_infinite(a, b);
        a = direction(a, above), b = direction(b, above), c = direction(c, !above),
        d = direction(d, !above);
        const CLEAT_REAL scale = above ? infinity : 0;
        return pair(scale * (a * c + b * d), scale * (b * c - a * d));
    }
    if (is_infinite(CLEAT_MATH(fabs)(a) + CLEAT_MATH(fabs)(b),
                    CLEAT_MATH(fabs)(c) + CLEAT_MATH(fabs)(d)))
        a /= 2, b /= 2, c /= 2, d /= 2;
    if (CLEAT_MATH(fabs)(c) >= CLEAT_MATH(fabs)(d)) {
        const CLEAT_REAL ratio = d / c;
        return pair((a + b * ratio) / (c + d * ratio), (b - a * ratio) / (c + d * ratio));
    }
    const CLEAT_REAL ratio = c / d;
    return pair((a * ratio + b) / (c * ratio + d), (b * ratio - a) / (c * ratio + d));
}

// ---- <complex>, for finite arguments ----

inline CLEAT_REAL creal(CLEAT_COMPLEX z) { return __real__ z; }
inline CLEAT_REAL cimag(CLEAT_COMPLEX z) { return __imag__ z; }
inline CLEAT_COMPLEX conj(CLEAT_COMPLEX z) { return ~z; }
inline CLEAT_COMPLEX times_i(CLEAT_COMPLEX z) { return pair(-cimag(z), creal(z)); }
inline CLEAT_REAL cabs(CLEAT_COMPLEX z) { return CLEAT_MATH(hypot)(creal(z), cimag(z)); }
inline CLEAT_REAL carg(CLEAT_COMPLEX z) { return CLEAT_MATH(atan2)(cimag(z), creal(z)); }
inline CLEAT_COMPLEX cproj(CLEAT_COMPLEX z) {
    if (!is_infinite(creal(z), cimag(z))) return z;
    return pair(CLEAT_MATH(inf)(), CLEAT_MATH(copysign)(0, cimag(z)));
}
inline CLEAT_COMPLEX cexp(CLEAT_COMPLEX z) {
    const CLEAT_REAL length = CLEAT_MATH(exp)(creal(z));
    if (cimag(z) == 0) return pair(length, cimag(z));
    return pair(length * CLEAT_MATH(cos)(cimag(z)), length * CLEAT_MATH(sin)(cimag(z)));
}
inline CLEAT_COMPLEX clog(CLEAT_COMPLEX z) {
    const CLEAT_REAL large =
        CLEAT_MATH(fmax)(CLEAT_MATH(fabs)(creal(z)), CLEAT_MATH(fabs)(cimag(z)));
    const CLEAT_REAL small =
        CLEAT_MATH(fmin)(CLEAT_MATH(fabs)(creal(z)), CLEAT_MATH(fabs)(cimag(z)));
    // Near the unit circle, log(|z|) would lose the digits of |z| - 1.
    if (large > 0.5f && large < 2)
        return pair(CLEAT_MATH(log1p)((large - 1) * (large + 1) + small * small) / 2, carg(z));
    // |z| itself may overflow.
    if (large >= 2)
        return pair(CLEAT_MATH(log)(cabs(z / CLEAT_REAL(2))) + CLEAT_REAL(0.693147180559945309),
                    carg(z));
    return pair(CLEAT_MATH(log)(cabs(z)), carg(z));
}
inline CLEAT_COMPLEX csqrt(CLEAT_COMPLEX z) {
    if (z == 0) return pair(CLEAT_REAL(0), cimag(z));
    // |z| + |x| may overflow.
    const CLEAT_REAL scale = cabs(z) > 1e30f ? 0.5f : 1;
    const CLEAT_COMPLEX w = z * (scale * scale);
    const CLEAT_REAL root = CLEAT_MATH(sqrt)(cabs(w) / 2 + CLEAT_MATH(fabs)(creal(w)) / 2) / scale;
    if (creal(z) >= 0) return pair(root, cimag(z) / (2 * root));
    return pair(CLEAT_MATH(fabs)(cimag(z)) / (2 * root), CLEAT_MATH(copysign)(root, cimag(z)));
}
inline CLEAT_COMPLEX cpow(CLEAT_COMPLEX z, CLEAT_COMPLEX power) {
    if (z == 0 && creal(power) > 0) return CLEAT_REAL(0);
    return cexp(power * clog(z));
}
inline CLEAT_COMPLEX csinh(CLEAT_COMPLEX z) {
    return pair(CLEAT_MATH(sinh)(creal(z)) * CLEAT_MATH(cos)(cimag(z)),
                CLEAT_MATH(cosh)(creal(z)) * CLEAT_MATH(sin)(cimag(z)));
}
inline CLEAT_COMPLEX ccosh(CLEAT_COMPLEX z) {
    return pair(CLEAT_MATH(cosh)(creal(z)) * CLEAT_MATH(cos)(cimag(z)),
                CLEAT_MATH(sinh)(creal(z)) * CLEAT_MATH(sin)(cimag(z)));
}
inline CLEAT_COMPLEX ctanh(CLEAT_COMPLEX z) {
    // Past this the quotient is +-1 to the last bit, and its terms soon overflow.
    if (CLEAT_MATH(fabs)(creal(z)) > 22)
        return pair(CLEAT_MATH(copysign)(1, creal(z)),
                    2 * CLEAT_MATH(sin)(2 * cimag(z)) *
                        CLEAT_MATH(exp)(-2 * CLEAT_MATH(fabs)(creal(z))));
    return csinh(z) / ccosh(z);
}
inline CLEAT_COMPLEX csin(CLEAT_COMPLEX z) { return -times_i(csinh(times_i(z))); }
inline CLEAT_COMPLEX ccos(CLEAT_COMPLEX z) { return ccosh(times_i(z)); }
inline CLEAT_COMPLEX ctan(CLEAT_COMPLEX z) { return -times_i(ctanh(times_i(z))); }

// Kahan's forms of the inverses, which keep the sign of zero on the branch cuts.
inline CLEAT_COMPLEX casin(CLEAT_COMPLEX z) {
    const CLEAT_COMPLEX below = csqrt(CLEAT_REAL(1) - z), above = csqrt(CLEAT_REAL(1) + z);
    return pair(CLEAT_MATH(atan2)(creal(z), creal(below * above)),
                CLEAT_MATH(asinh)(cimag(~below * above)));
}
inline CLEAT_COMPLEX cacos(CLEAT_COMPLEX z) {
    const CLEAT_COMPLEX below = csqrt(CLEAT_REAL(1) - z), above = csqrt(CLEAT_REAL(1) + z);
    return pair(2 * CLEAT_MATH(atan2)(creal(below), creal(above)),
                CLEAT_MATH(asinh)(cimag(~above * below)));
}
inline CLEAT_COMPLEX cacosh(CLEAT_COMPLEX z) {
    const CLEAT_COMPLEX below = csqrt(z - CLEAT_REAL(1)), above = csqrt(z + CLEAT_REAL(1));
    return pair(CLEAT_MATH(asinh)(creal(~below * above)),
                2 * CLEAT_MATH(atan2)(cimag(below), creal(above)));
}
inline CLEAT_COMPLEX catanh(CLEAT_COMPLEX z) {
    // log(1 + z) - log(1 - z) would lose a small real part.
    const CLEAT_REAL x = CLEAT_MATH(fabs)(creal(z)), y = cimag(z);
    const CLEAT_REAL gap = CLEAT_MATH(hypot)(1 - x, y);
    const CLEAT_REAL real =
        gap < 0.5f ? (CLEAT_MATH(log)(CLEAT_MATH(hypot)(1 + x, y)) - CLEAT_MATH(log)(gap)) / 2
                   : CLEAT_MATH(log1p)(x / gap / gap * 4) / 4;
    return pair(CLEAT_MATH(copysign)(real, creal(z)),
                CLEAT_MATH(atan2)(y, ((1 - x) * (1 + x) - y * y) / 2) / 2);
}
inline CLEAT_COMPLEX casinh(CLEAT_COMPLEX z) { return -times_i(casin(times_i(z))); }
inline CLEAT_COMPLEX catan(CLEAT_COMPLEX z) { return -times_i(catanh(times_i(z))); }

#undef CLEAT_COMPLEX

} // namespace __cleat_support
