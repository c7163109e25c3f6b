// Floating point: bits that must be the host's, and functions that must be near.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <compare>
#include <complex>
#include <cstdint>
#include <limits>
#include <numbers>

using limits = std::numeric_limits<float>;
static std::uint64_t bits(float v) { return std::bit_cast<std::uint32_t>(v); }

std::int64_t probe_literals(int x, const int*) {
    const float singles[] = {3.f,
                             -0.f,
                             1e30f,
                             0x1p-20f,
                             1'024.f,
                             0b101,
                             limits::infinity(),
                             -limits::infinity(),
                             limits::quiet_NaN(),
                             0.1f,
                             limits::max(),
                             limits::denorm_min(),
                             16777217.f,
                             1.00000012f,
                             float(x),
                             std::bit_cast<float>(0x7fc01234)};
    static constexpr double doubles[] = {0.1,
                                         -0.0,
                                         1e308,
                                         5e-324,
                                         std::numbers::pi,
                                         1e22,
                                         HUGE_VAL,
                                         std::numeric_limits<double>::quiet_NaN()};
    static constexpr float tabled[] = {limits::quiet_NaN(), -limits::quiet_NaN(), 1,
                                       -limits::infinity()};
    return std::int64_t(bits(singles[x % 16]) + std::bit_cast<std::uint64_t>(doubles[x % 8]) +
                        (bits(tabled[x % 4]) << 7));
}

std::int64_t probe_special_values(int x, const int*) {
    const float values[] = {0.f,
                            -0.f,
                            1.5f,
                            -2.5f,
                            limits::infinity(),
                            limits::quiet_NaN(),
                            limits::min(),
                            -limits::infinity()};
    const float a = values[x % 8], b = values[x / 8];
    std::uint64_t hash = 0;
    for (const std::uint64_t part : std::array<std::uint64_t, 16>{
             bits(std::min(a, b)), bits(std::max(a, b)), bits(std::clamp(a, -1.f, 1.f)),
             bits(std::abs(a)), bits(std::copysign(a, b)), !(a < b), a ? 1u : 2u,
             (a <=> b) == std::partial_ordering::unordered, std::uint64_t(std::fpclassify(a)),
             std::signbit(a), std::isnan(a) + 2u * std::isinf(b), std::isunordered(a, b),
             std::uint64_t(std::ilogb(a)), bits(std::round(a)), bits(std::nearbyint(a)), bits(-a)})
        hash = hash * 1000003 ^ part;
    return std::int64_t(hash);
}

// Each product is rounded before the next expression adds to it.
std::int64_t probe_no_fusing_across_statements(int x, const int* data) {
    const float a = 1 + data[x] * 0x1p-13f;
    const auto square = [](float v) { return v * v; };
    const float product = a * a;
    return std::int64_t(bits(product - 1) + bits(square(a) - 1) +
                        bits(std::multiplies<>()(a, a) - 1));
}

double probe_overloads(int x, const int* data) {
    const float f = data[x] / 300.f;
    int exponent, quotient;
    double whole;
    const double parts =
        std::frexp(f, &exponent) + std::modf(f * 3.0, &whole) + std::remquo(f, 0.7f, &quotient);
    return parts + exponent + whole + quotient % 8 + std::sqrt(x) + std::pow(f, 2) +
           std::fmax(f, 1) + std::clamp(unsigned(x), 2u, 9u) + std::lerp(1.f, 3.f, f) +
           std::hypot(f, 1.f, 2.f) + std::lround(f) + std::scalbn(f, 3) + std::lgamma(x + 1.0) +
           std::nextafter(f, 9.f) + std::cbrt(f) + std::fma(f, f, 1) + std::fmod(data[x], 7) +
           std::erfc(f) + std::atan2(x, -3);
}

double probe_special_functions(int x, const int*) {
    const double t = x / 70.0;
    return std::legendre(3, t) + std::hermite(4, t) + std::laguerre(2, t) + std::beta(t + 1, 2.0) +
           std::comp_ellint_1(t);
}

double probe_complex(int x, const int* data) {
    const std::complex<double> z(data[x] / 700.0, data[x + 1] / 900.0);
    const std::complex<float> f(z);
    _Complex double c = {z.real(), 1.0}, divisor = {2.0, z.imag()};
    c *= c;
    c /= divisor;
    __real__ c += 1;
    const auto all =
        std::pow(z, 3) + std::pow(z, z) + std::sqrt(z) * std::log(z) + std::tanh(z) / std::exp(z) +
        std::asin(z) + std::acosh(z) + std::atan(z) + std::polar(2.0, z.real()) +
        std::complex<double>(std::cos(f) * std::conj(f) / (f + 3.f)) + std::log10(z) + std::proj(z);
    const std::complex<int> whole = std::complex<int>(x, 2) * std::complex<int>(3, -x);
    return all.real() + 3 * all.imag() + std::norm(z) + std::arg(f) + __real__ c - __imag__ c +
           whole.imag();
}
