// A set of byte offsets: those in [low, high] that are `phase` plus a multiple of `stride`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>

namespace cleat::analysis {

struct offsets {
    static constexpr std::int64_t far = std::int64_t{1} << 48;

    std::int64_t phase = 0;
    /// 0 for the one offset `phase`.
    std::int64_t stride = 0;
    std::int64_t low = 0;
    std::int64_t high = 0;

    static offsets exactly(std::int64_t offset) { return {offset, 0, offset, offset}; }
    static offsets multiples_of(std::int64_t size) { return {0, size, -far, far}; }
    static offsets elements(std::int64_t size, std::int64_t count) {
        return count == 0 ? multiples_of(size) : offsets{0, size, 0, size * (count - 1)};
    }

    bool operator==(const offsets&) const = default;

    offsets operator-() const { return offsets{-phase, stride, -high, -low}.normal(); }

    offsets operator+(const offsets& other) const {
        return offsets{phase + other.phase, std::gcd(stride, other.stride),
                       low == -far || other.low == -far ? -far : low + other.low,
                       high == far || other.high == far ? far : high + other.high}
            .normal();
    }

    /// A superset of both. It gives up the bounds, so that repeated joins come to rest.
    offsets join(const offsets& other) const {
        if (*this == other) return *this;
        return offsets{phase, std::gcd(std::gcd(stride, other.stride), phase - other.phase), -far,
                       far}
            .normal();
    }

    /// The members that lie in [from, to]; `low > high` if there are none.
    offsets within(std::int64_t from, std::int64_t to) const {
        from = std::max(from, low);
        to = std::min(to, high);
        if (stride != 0) {
            from += modulo(phase - from, stride);
            to -= modulo(to - phase, stride);
        }
        return from == to ? exactly(from) : offsets{phase, stride, from, to};
    }

    bool empty() const { return low > high; }

private:
    static std::int64_t modulo(std::int64_t a, std::int64_t b) { return (a % b + b) % b; }

    offsets normal() const {
        return {stride == 0 ? phase : modulo(phase, stride), stride, low, high};
    }
};

inline bool may_overlap(const offsets& a, std::int64_t a_size, const offsets& b,
                        std::int64_t b_size) {
    return !(b + -a).within(1 - b_size, a_size - 1).empty();
}

} // namespace cleat::analysis
