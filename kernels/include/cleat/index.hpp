// A point of a launch range, and integer helpers for computing with one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace cleat {

/// A point in array order: the last axis is the contiguous one.
template <int Rank>
struct index {
    static_assert(Rank >= 1 && Rank <= 8, "an index has 1 to 8 axes");

    // The only member, so that index<2>{y, x} builds one.
    std::int64_t axes[Rank];

    constexpr std::int64_t operator[](int axis) const { return axes[axis]; }
    constexpr std::int64_t& operator[](int axis) { return axes[axis]; }

    constexpr operator std::int64_t() const
        requires(Rank == 1)
    {
        return axes[0];
    }

    /// For structured bindings.
    template <std::size_t Axis>
    constexpr std::int64_t get() const {
        return axes[Axis];
    }
};

namespace detail {

template <class T>
struct number {
    using type = T;
};
template <>
struct number<index<1>> {
    using type = std::int64_t;
};

// Signed wherever an operand is, so that min(-1, size) is -1.
template <class A, class B, class Common = std::common_type_t<A, B>>
using mixed =
    std::conditional_t<std::is_unsigned_v<Common> && (std::is_signed_v<A> || std::is_signed_v<B>),
                       std::int64_t, Common>;

template <class A, class B>
using mixed_number = mixed<typename number<A>::type, typename number<B>::type>;

} // namespace detail

template <class A, class B, class R = detail::mixed_number<A, B>>
constexpr R min(A a, B b) {
    return static_cast<R>(b) < static_cast<R>(a) ? static_cast<R>(b) : static_cast<R>(a);
}

template <class A, class B, class R = detail::mixed_number<A, B>>
constexpr R max(A a, B b) {
    return static_cast<R>(a) < static_cast<R>(b) ? static_cast<R>(b) : static_cast<R>(a);
}

template <class T, class Low, class High>
constexpr auto clamp(T value, Low low, High high) {
    return cleat::min(cleat::max(value, low), high);
}

} // namespace cleat

// Declared here because <utility> would double the time to translate a small kernel.
namespace std {
template <class T>
struct tuple_size;
template <size_t I, class T>
struct tuple_element;

template <int Rank>
struct tuple_size<cleat::index<Rank>> : integral_constant<size_t, Rank> {};
template <size_t Axis, int Rank>
struct tuple_element<Axis, cleat::index<Rank>> {
    using type = int64_t;
};
} // namespace std
