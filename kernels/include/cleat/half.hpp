// 16-bit floating point as a storage format. It needs no device extension.
#pragma once

#include <cstdint>
#include <type_traits>

namespace cleat {
namespace detail::builtin {

constexpr float vload_half(unsigned short bits) {
    const std::uint32_t sign = (bits & 0x8000U) << 16;
    const std::uint32_t magnitude = bits & 0x7fffU;
    std::uint32_t widened = 0;
    if (magnitude >= 0x7c00U) // infinity or NaN
        widened = 0x7f800000U | magnitude << 13;
    else if (magnitude >= 0x0400U) // normal: the exponent's bias grows by 112
        widened = (magnitude << 13) + (112U << 23);
    else
        widened = __builtin_bit_cast(std::uint32_t, static_cast<float>(magnitude) * 0x1p-24F);
    return __builtin_bit_cast(float, sign | widened);
}

/// Rounds to nearest, ties to even.
constexpr unsigned short vstore_half(float value) {
    const auto bits = __builtin_bit_cast(std::uint32_t, value);
    const std::uint32_t magnitude = bits & 0x7fffffffU;
    const auto shift_rounding = [](std::uint32_t number, std::uint32_t count) {
        return (number + (1U << (count - 1)) - 1 + (number >> count & 1)) >> count;
    };
    const std::uint32_t exponent = magnitude >> 23;
    std::uint32_t narrowed = 0;
    if (magnitude > 0x7f800000U)
        narrowed = 0x7e00U;
    else if (exponent >= 143)
        narrowed = 0x7c00U;
    else if (exponent >= 113)
        narrowed = shift_rounding(magnitude - (112U << 23), 13);
    else if (exponent >= 102) // subnormal: the leading one is stored
        narrowed = shift_rounding((magnitude & 0x7fffffU) | 0x800000U, 126 - exponent);
    return static_cast<unsigned short>((bits >> 16 & 0x8000U) | narrowed);
}

} // namespace detail::builtin

namespace detail {

/// Rounds towards zero, and sets the last bit if anything was lost. Unlike the nearest float, this
/// one lies on the same side of every tie between two halves as `value` does.
template <class Wide>
constexpr float round_to_odd(Wide value) {
    const auto nearest = static_cast<float>(value);
    const Wide widened = nearest;
    const std::uint32_t overshoots = (value > 0 ? widened > value : widened < value) ? 1 : 0;
    const std::uint32_t is_inexact = widened != value ? 1 : 0;
    return __builtin_bit_cast(float, (__builtin_bit_cast(std::uint32_t, nearest) - overshoots) |
                                         is_inexact);
}

} // namespace detail

/// An IEEE binary16 number. Arithmetic on it is done in float.
struct half {
    unsigned short bits;

    half() = default;
    constexpr half(float value) : bits(detail::builtin::vstore_half(value)) {}
    template <class Wide>
        requires(std::is_floating_point_v<Wide> && sizeof(Wide) > sizeof(float))
    constexpr half(Wide value) : half(detail::round_to_odd(value)) {}
    constexpr operator float() const { return detail::builtin::vload_half(bits); }

    constexpr half& operator+=(float other) { return *this = *this + other; }
    constexpr half& operator-=(float other) { return *this = *this - other; }
    constexpr half& operator*=(float other) { return *this = *this * other; }
    constexpr half& operator/=(float other) { return *this = *this / other; }
};

} // namespace cleat
