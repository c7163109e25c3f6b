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

/// A braced list of integers of any types, or an index. A braced index refuses size_t.
template <int Rank>
struct any_index : index<Rank> {
    constexpr any_index(index<Rank> at) : index<Rank>(at) {}

    template <class... Integers>
        requires(sizeof...(Integers) == Rank &&
                 (std::is_convertible_v<Integers, std::int64_t> && ...))
    constexpr any_index(Integers... values) : index<Rank>{static_cast<std::int64_t>(values)...} {}
};

template <class T>
using number = std::conditional_t<std::is_same_v<T, index<1>>, std::int64_t, T>;

/// Whether C++'s usual conversions would make a negative operand large.
template <class A, class B>
constexpr bool loses_sign = std::is_unsigned_v<std::common_type_t<A, B>> &&
                            std::disjunction_v<std::is_signed<A>, std::is_signed<B>>;

/// a < b by value, whatever the signedness.
template <class A, class B>
constexpr bool less(A a, B b) {
    using common = std::common_type_t<A, B>;
    if constexpr (!loses_sign<A, B>)
        return static_cast<common>(a) < static_cast<common>(b);
    else if constexpr (std::is_signed_v<A>)
        return a < 0 || static_cast<common>(a) < static_cast<common>(b);
    else
        return b > 0 && static_cast<common>(a) < static_cast<common>(b);
}

} // namespace detail

/// The smaller by value, in a type that holds it: min(-1, size) is -1.
template <class A, class B, class X = detail::number<A>, class Y = detail::number<B>>
constexpr auto min(A a, B b) {
    using result =
        std::conditional_t<detail::loses_sign<X, Y>, std::int64_t, std::common_type_t<X, Y>>;
    return detail::less<Y, X>(b, a) ? static_cast<result>(b) : static_cast<result>(a);
}

/// The larger by value, in a type that holds it.
template <class A, class B, class X = detail::number<A>, class Y = detail::number<B>>
constexpr auto max(A a, B b) {
    using result = std::common_type_t<X, Y>;
    return detail::less<X, Y>(a, b) ? static_cast<result>(b) : static_cast<result>(a);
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
template <int Rank>
struct tuple_size<const cleat::index<Rank>> : tuple_size<cleat::index<Rank>> {};
template <size_t Axis, int Rank>
struct tuple_element<Axis, const cleat::index<Rank>> {
    using type = const int64_t;
};
} // namespace std
