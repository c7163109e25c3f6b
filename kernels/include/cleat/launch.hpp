// Shapes, and what a caller may say about a launch. Header-only.
#pragma once

#include <cleat/error.hpp>

#include <cstdint>
#include <string>
#include <type_traits>

namespace cleat {

/// Up to eight sizes in array order, written with any integer types: {rows, columns}.
class shape {
public:
    static constexpr int max_rank = 8;

    constexpr shape() = default;

    template <class... Sizes>
        requires(sizeof...(Sizes) >= 1 && sizeof...(Sizes) <= max_rank &&
                 (std::is_integral_v<Sizes> && ...))
    constexpr shape(Sizes... sizes)
        : rank_(sizeof...(Sizes)), sizes_{static_cast<std::int64_t>(sizes)...} {}

    constexpr int rank() const { return rank_; }
    constexpr std::int64_t operator[](int axis) const { return sizes_[axis]; }
    constexpr std::int64_t& operator[](int axis) { return sizes_[axis]; }
    constexpr const std::int64_t* begin() const { return sizes_; }
    constexpr const std::int64_t* end() const { return sizes_ + rank_; }

    constexpr void push_back(std::int64_t size) {
        if (rank_ == max_rank) throw argument_error("a shape has at most 8 axes");
        sizes_[rank_++] = size;
    }

    constexpr bool operator==(const shape&) const = default;

private:
    int rank_ = 0;
    std::int64_t sizes_[max_rank] = {};
};

/// As in "4x5".
inline std::string to_string(const shape& sizes) {
    std::string text;
    for (const std::int64_t size : sizes)
        text.append(text.empty() ? "" : "x").append(std::to_string(size));
    return text;
}

/// An optional first argument of a call. What is left empty follows from the kernel and its arrays.
struct launch {
    shape range = {};
    shape group = {};
    shape offset = {};
};

/// The argument for a [[cleat::local]] view parameter: cleat::local<float, 2>(16, 16).
template <class T, int Rank = 1>
struct local {
    template <class... Extents>
        requires(sizeof...(Extents) == Rank)
    constexpr explicit local(Extents... sizes) : extents(sizes...) {}

    shape extents;
};

} // namespace cleat
