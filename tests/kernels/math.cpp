// Every function of <cmath> that kernels can call, picked at launch.
#include <cleat/kernel.hpp>
#include <cleat/opencl.hpp>

#include <array>
#include <cmath>
#include <utility>

constexpr int no_bound = -1;
constexpr int any_value = -2;

// Each with the bound in ulp that docs/language.md gives it, or one of these.
// clang-format off
#define EACH_MATH_FUNCTION(X)                                                                      \
    X(0, std::ceil(x))      X(0, std::floor(x))       X(0, std::trunc(x))     X(0, std::round(x))  \
    X(0, std::rint(x))      X(0, std::nearbyint(x))   X(0, std::fabs(x))      X(0, std::logb(x))   \
    X(0, std::fdim(x, y))   X(0, std::copysign(x, y)) X(0, std::fmod(x, y))   X(0, std::sqrt(x))   \
    X(0, std::fmax(x, y))   X(0, std::fmin(x, y))     X(0, std::remainder(x, y))                   \
    X(0, std::fma(x, y, x)) X(0, std::nextafter(x, y)) X(0, x / y)                                 \
    X(0, std::ldexp(x, exponent_from(y)))             X(0, T(std::ilogb(x) / 2))                   \
    X(0, T(std::lround(within_int(x))))               X(0, T(std::lrint(within_int(x))))           \
    X(0, T(std::fpclassify(x) + 8 * std::signbit(x) * !std::isnan(x)))                             \
    X(2, std::cbrt(x))      X(2, std::log1p(x))                                                    \
    X(3, std::exp(x))       X(3, std::exp2(x))        X(3, std::expm1(x))                          \
    X(3, std::log(x))       X(3, std::log2(x))        X(3, std::log10(x))                          \
    X(4, std::acos(x))      X(4, std::acosh(x))       X(4, std::asin(x))      X(4, std::asinh(x))  \
    X(4, std::cos(x))       X(4, std::cosh(x))        X(4, std::sin(x))       X(4, std::sinh(x))   \
    X(4, std::hypot(x, y))  X(5, std::atan(x))        X(5, std::atanh(x))     X(5, std::tan(x))    \
    X(5, std::tanh(x))      X(6, std::atan2(x, y))    X(16, std::erf(x))      X(16, std::erfc(x))  \
    X(16, std::pow(x, y))   X(16, std::pow(x, T(2)))  X(16, std::pow(x, T(0.4545f)))               \
    X(16, std::tgamma(x))   X(no_bound, std::lgamma(x))                                            \
    X(3, math::exp10(x))    X(16, math::powi(x, exponent_from(y / 64)))                            \
    X(any_value, cleat::opencl::native_sin(float(x))) \
    X(any_value, cleat::opencl::native_cos(float(x))) \
    X(any_value, cleat::opencl::native_tan(float(x))) \
    X(any_value, cleat::opencl::native_exp(float(x))) \
    X(any_value, cleat::opencl::native_log(float(x))) \
    X(any_value, cleat::opencl::native_powr(float(x), float(y)))

// These have a second result, and so no vector form.
#define EACH_PAIR_FUNCTION(X)                                                                      \
    X(0, std::frexp(x, &whole))    X(0, (std::frexp(x, &whole), T(std::isfinite(x) ? whole : 0)))  \
    X(0, std::modf(x, &part))      X(0, (std::modf(x, &part), part))                               \
    X(0, std::remquo(x, y, &whole))                                                                \
    X(0, std::isnan(std::remquo(x, y, &whole)) ? T(0) : T(whole % 8))
// clang-format on

namespace math {

template <class T>
T within_int(T x) {
    return std::fabs(x) < T(1e9F) ? x : T(0);
}

template <class T>
int exponent_from(T y) {
    return static_cast<int>(within_int(y * 64));
}

inline long double exp10(long double x) { return std::pow(10.0L, x); }
// Windows' C library has none.
#ifdef __CLEAT__
inline float exp10(float x) { return __builtin_exp10f(x); }
inline double exp10(double x) { return __builtin_exp10(x); }
#else
inline float exp10(float x) { return static_cast<float>(std::pow(10.0L, x)); }
inline double exp10(double x) { return static_cast<double>(std::pow(10.0L, x)); }
#endif

inline float powi(float x, int n) { return __builtin_powif(x, n); }
inline double powi(double x, int n) { return __builtin_powi(x, n); }
inline long double powi(long double x, int n) { return std::pow(x, n); }

#define RETURN_IF_CHOSEN(bound, ...)                                                               \
    if (which == number++) return __VA_ARGS__;

template <class T>
T evaluate(int which, T x, T y) {
    int number = 0;
    EACH_MATH_FUNCTION(RETURN_IF_CHOSEN)
    return 0;
}

template <class T>
T evaluate_pair(int which, T x, T y) {
    int number = 0;
    int whole = 0;
    T part = 0;
    EACH_PAIR_FUNCTION(RETURN_IF_CHOSEN)
    return 0;
}

/// A vector variant computes on its idle lanes' values too.
template <class T>
[[cleat::kernel]] void sweep(cleat::index<1> i, int which, cleat::view<const int> is_active,
                             cleat::view<const T> x, cleat::view<const T> y,
                             cleat::view<T> result) {
    const T first = x[i];
    const T second = y[i];
    if (is_active[i] != 0) result[i] = evaluate(which, first, second);
}

template <class T>
[[cleat::kernel]] void sweep_pairs(cleat::index<1> i, int which, cleat::view<const int> is_active,
                                   cleat::view<const T> x, cleat::view<const T> y,
                                   cleat::view<T> result) {
    if (is_active[i] != 0) result[i] = evaluate_pair(which, x[i], y[i]);
}

template <class T>
constexpr std::array<std::pair<T, T>, 4> constants{
    {{NAN, NAN}, {T(1.5F), NAN}, {INFINITY, INFINITY}, {T(-1e30F), T(1e10F)}}};

template <class T, std::size_t k>
T evaluate_constants(int which) {
    constexpr T x = constants<T>[k].first;
    constexpr T y = constants<T>[k].second;
    int number = 0;
    int whole = 0;
    T part = 0;
    EACH_MATH_FUNCTION(RETURN_IF_CHOSEN)
    EACH_PAIR_FUNCTION(RETURN_IF_CHOSEN)
    return 0;
}

/// The driver's compiler works these out itself, from the source of its functions.
template <class T>
[[cleat::kernel]] void folded(int which, cleat::view<T> results) {
    results[0] = evaluate_constants<T, 0>(which);
    results[1] = evaluate_constants<T, 1>(which);
    results[2] = evaluate_constants<T, 2>(which);
    results[3] = evaluate_constants<T, 3>(which);
}
template void folded<float>(int, cleat::view<float>);
template void folded<double>(int, cleat::view<double>);

/// It works the larger functions out only where there are few calls.
[[cleat::kernel]] inline void few_calls(cleat::view<double> results) {
    results[0] = std::tgamma(NAN);
    results[1] = std::tgamma(-1e300);
    results[2] = std::lgamma(-1e300);
}

#define INSTANTIATE(name, T)                                                                       \
    template void name<T>(cleat::index<1>, int, cleat::view<const int>, cleat::view<const T>,      \
                          cleat::view<const T>, cleat::view<T>)
INSTANTIATE(sweep, float);
INSTANTIATE(sweep, double);
INSTANTIATE(sweep_pairs, float);
INSTANTIATE(sweep_pairs, double);

} // namespace math
