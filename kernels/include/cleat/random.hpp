// Counter-based random numbers: number `position` of the sequence `seed` depends on nothing else,
// so work-items need no state. For kernels and for the host.
#pragma once

#include <cleat/detail/algorithms/operation.hpp>
#include <cleat/opencl.hpp>

namespace cleat {
namespace detail {

struct random_words {
    std::uint32_t a, b, c, d;

    constexpr std::uint64_t low() const { return std::uint64_t{b} << 32 | a; }
    constexpr std::uint64_t high() const { return std::uint64_t{d} << 32 | c; }
};

/// Philox4x32-10, with the seed as its key and the position as the low half of its counter.
constexpr random_words philox(std::uint64_t seed, std::uint64_t position) {
    auto key_low = static_cast<std::uint32_t>(seed);
    auto key_high = static_cast<std::uint32_t>(seed >> 32);
    random_words words{static_cast<std::uint32_t>(position),
                       static_cast<std::uint32_t>(position >> 32), 0, 0};
    for (int round = 0; round < 10; ++round) {
        const std::uint64_t first = std::uint64_t{0xD2511F53} * words.a;
        const std::uint64_t second = std::uint64_t{0xCD9E8D57} * words.c;
        words = {static_cast<std::uint32_t>(second >> 32) ^ words.b ^ key_low,
                 static_cast<std::uint32_t>(second),
                 static_cast<std::uint32_t>(first >> 32) ^ words.d ^ key_high,
                 static_cast<std::uint32_t>(first)};
        key_low += 0x9E3779B9;
        key_high += 0xBB67AE85;
    }
    return words;
}

/// In [0, 1), from as many of the top bits as T holds.
template <class T>
constexpr T unit_fraction(std::uint64_t bits) {
    if constexpr (sizeof(T) == sizeof(float))
        return static_cast<T>(static_cast<std::int32_t>(bits >> 40)) * 0x1p-24F;
    else
        return static_cast<T>(static_cast<std::int64_t>(bits >> 11)) * 0x1p-53;
}

/// Below `count`, where 0 stands for 2^64. The words are one 128-bit fraction, so that no value is
/// noticeably more likely than another.
inline std::uint64_t scaled_below(random_words words, std::uint64_t count) {
    if (count == 0) return words.low();
    const std::uint64_t rest = words.low() * count;
    const bool carries = rest + opencl::mul_hi(words.high(), count) < rest;
    return opencl::mul_hi(words.low(), count) + (carries ? 1 : 0);
}

} // namespace detail

/// Uniform in [low, high) for float and double, and in [low, high] for integers.
template <class T>
T random_uniform(std::uint64_t seed, std::uint64_t position, std::type_identity_t<T> low = 0,
                 std::type_identity_t<T> high = 1) {
    const detail::random_words words = detail::philox(seed, position);
    if constexpr (std::is_integral_v<T>) {
        const auto span =
            static_cast<std::make_unsigned_t<T>>(detail::modular(high) - detail::modular(low));
        return static_cast<T>(detail::modular(low) +
                              detail::scaled_below(words, std::uint64_t{span} + 1));
    } else {
        // Not fused, so that every device gives the same bits.
#ifndef __clang__
        volatile // GCC fuses across statements.
#endif
            const T offset = (high - low) * detail::unit_fraction<T>(words.low());
        const T value = low + offset;
        return value < high ? value : low;
    }
}

/// Normally distributed, by the Box-Muller transform.
template <class T>
    requires std::is_floating_point_v<T>
T random_normal(std::uint64_t seed, std::uint64_t position, std::type_identity_t<T> mean = 0,
                std::type_identity_t<T> deviation = 1) {
    constexpr auto turn = static_cast<T>(6.283185307179586);
    const detail::random_words words = detail::philox(seed, position);
    const T radius = opencl::sqrt(-2 * opencl::log(1 - detail::unit_fraction<T>(words.low())));
    return mean + deviation * radius * opencl::cos(turn * detail::unit_fraction<T>(words.high()));
}

} // namespace cleat
