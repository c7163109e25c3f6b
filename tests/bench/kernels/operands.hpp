// Makes the values and arrays of a workload.
#pragma once

#include "workload.hpp"

#include <cstring>
#include <numeric>

namespace bench {

/// A generator of its own, since filling the arrays should not take longer than the kernels.
inline std::uint32_t random_bits() {
    static std::uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>(state >> 32);
}

template <class T>
operand value(const T& given) {
    const auto bytes = std::as_bytes(std::span(&given, 1));
    return {.bytes = {bytes.begin(), bytes.end()}};
}

template <class T>
operand result(const cleat::shape& extents) {
    const std::int64_t count =
        std::reduce(extents.begin(), extents.end(), std::int64_t{1}, std::multiplies());
    return {.bytes = std::vector<std::byte>(count * sizeof(T)),
            .extents = extents,
            .compared_as = alignof(T) == 1             ? unit::byte
                           : std::is_integral_v<T>     ? unit::integer
                           : std::is_same_v<T, double> ? unit::wide_real
                                                       : unit::real,
            .is_result = true};
}

/// An array of T, whose every Part is next().
template <class T, class Part = T, class Next>
operand input(const cleat::shape& extents, Next next) {
    operand made = result<T>(extents);
    made.is_result = false;
    for (std::size_t at = 0; at < made.bytes.size(); at += sizeof(Part)) {
        const auto part = static_cast<Part>(next());
        std::memcpy(&made.bytes[at], &part, sizeof part);
    }
    return made;
}

template <class T = float, class Real = float>
operand reals(const cleat::shape& extents, double low = -1, double high = 1) {
    return input<T, Real>(extents, [=] { return low + (high - low) * 0x1p-32 * random_bits(); });
}

inline operand bytes(const cleat::shape& extents) {
    return input<std::uint8_t>(extents, random_bits);
}

template <class T = int>
operand integers(const cleat::shape& extents, std::uint32_t count, int lowest = 0) {
    return input<T>(extents, [=] { return lowest + random_bits() % count; });
}

inline operand updated(operand array) {
    array.is_result = true;
    return array;
}

} // namespace bench
