// OpenCL's vector types and their operators, as plain structs with OpenCL's size and alignment.
#pragma once

#include <cleat/detail/sequence.hpp>
#include <cleat/index.hpp>

namespace cleat::opencl {
template <class T, int Length>
struct vec;
}

namespace cleat::detail {

template <class T, int Length>
struct lanes {
    T s[Length];
};
template <class T>
struct lanes<T, 2> {
    T x, y;
};
template <class T>
struct lanes<T, 3> {
    T x, y, z;
};
template <class T>
struct lanes<T, 4> {
    T x, y, z, w;
};

/// A scalar counts as one lane.
template <class T>
struct lanes_of {
    using element = T;
    static constexpr int count = 1;
};
template <class T, int Length>
struct lanes_of<opencl::vec<T, Length>> {
    using element = T;
    static constexpr int count = Length;
};

template <class T>
using lane_type = typename lanes_of<T>::element;

template <class T>
concept vector = lanes_of<T>::count > 1;

/// A vector, a number, or something that stands for one, such as a half or an index<1>.
template <class T>
concept operand = vector<T> || std::is_convertible_v<T, double>;

template <class A, class B>
concept vector_operands = (vector<A> || vector<B>) && operand<A> && operand<B>;

/// The type that a function's arguments all convert to: the vector among them, if there is one.
template <class... Arguments>
using shared_type = std::common_type_t<number<Arguments>...>;

template <int Bytes>
using signed_of_size = std::conditional_t<
    Bytes == 1, std::int8_t,
    std::conditional_t<Bytes == 2, std::int16_t,
                       std::conditional_t<Bytes == 4, std::int32_t, std::int64_t>>>;

/// The value in a type whose sums and products cannot overflow: integers wrap, as in hardware.
template <class T>
constexpr auto wrapping(T value) {
    if constexpr (std::is_integral_v<T>)
        return static_cast<std::make_unsigned_t<decltype(+value)>>(value);
    else
        return value;
}

/// Lane I of the parts, laid end to end.
template <int I, class First, class... Rest>
constexpr auto lane(const First& first, const Rest&... rest) {
    if constexpr (I >= lanes_of<First>::count)
        return detail::lane<I - lanes_of<First>::count>(rest...);
    else if constexpr (!vector<First>)
        return first;
    else if constexpr (lanes_of<First>::count > 4)
        return first.s[I];
    else if constexpr (I == 0)
        return first.x;
    else if constexpr (I == 1)
        return first.y;
    else if constexpr (I == 2)
        return first.z;
    else
        return first.w;
}

template <int I, class F, class... Vectors>
constexpr auto on_lane(F f, const Vectors&... arguments) {
    return f(detail::lane<I>(arguments)...);
}

template <int... I, class F, class... Vectors>
constexpr auto on_lanes(sequence<I...>, F f, const Vectors&... arguments) {
    using result = opencl::vec<decltype(detail::on_lane<0>(f, arguments...)), sizeof...(I)>;
    return result(detail::on_lane<I>(f, arguments...)...);
}

/// f on each lane of arguments that all have the same number of lanes, or on scalars.
template <class F, class First, class... Rest>
constexpr auto each_lane(F f, const First& first, const Rest&... rest) {
    if constexpr (vector<First>)
        return detail::on_lanes(sequence_to<lanes_of<First>::count>{}, f, first, rest...);
    else
        return f(first, rest...);
}

/// The same, after converting the arguments to their shared type.
template <class F, class... Arguments>
constexpr auto lanewise(F f, const Arguments&... arguments) {
    return detail::each_lane(f, static_cast<shared_type<Arguments...>>(arguments)...);
}

template <class Vector, int... I>
constexpr auto sum_of_lanes(const Vector& v, sequence<I...>) {
    return (... + detail::lane<I>(v));
}

template <class Vector>
constexpr auto sum_of_lanes(const Vector& v) {
    return detail::sum_of_lanes(v, sequence_to<lanes_of<Vector>::count>{});
}

} // namespace cleat::detail

namespace cleat::opencl {

/// Up to four lanes are the members x, y, z and w; more are the array s. Three take four's room.
template <class T, int Length>
struct alignas(sizeof(T) * (Length == 3 ? 4 : Length)) vec : detail::lanes<T, Length> {
    static_assert(Length == 2 || Length == 3 || Length == 4 || Length == 8 || Length == 16,
                  "a vector has 2, 3, 4, 8 or 16 lanes");

    vec() = default;

    /// The same value in every lane.
    template <detail::operand Scalar>
        requires(!detail::vector<Scalar>)
    constexpr vec(Scalar value) : vec(detail::sequence_to<Length>{}, static_cast<T>(value)) {}

    /// From scalars and shorter vectors: float4(position, 1).
    template <detail::operand First, detail::operand... Rest>
        requires(sizeof...(Rest) > 0 &&
                 (detail::lanes_of<First>::count + ... + detail::lanes_of<Rest>::count) == Length)
    constexpr vec(const First& first, const Rest&... rest)
        : vec(detail::sequence_to<Length>{}, first, rest...) {}

    constexpr T operator[](int i) const { return lane_of(*this, i); }
    constexpr T& operator[](int i) { return lane_of(*this, i); }

    /// OpenCL's v.zyx is v.swizzle<2, 1, 0>().
    template <int... I>
    constexpr vec<T, sizeof...(I)> swizzle() const {
        return {detail::lane<I>(*this)...};
    }

private:
    template <int... I, class... Parts>
    constexpr vec(detail::sequence<I...>, const Parts&... parts)
        : detail::lanes<T, Length>{
              static_cast<T>(detail::lane<(sizeof...(Parts) > 1 ? I : 0)>(parts...))...} {}

    template <class Self>
    static constexpr auto& lane_of(Self& v, int i) {
        if constexpr (Length == 2)
            return i == 0 ? v.x : v.y;
        else if constexpr (Length == 3)
            return i == 0 ? v.x : i == 1 ? v.y : v.z;
        else if constexpr (Length == 4)
            return i == 0 ? v.x : i == 1 ? v.y : i == 2 ? v.z : v.w;
        else
            return v.s[i];
    }
};

using uchar = std::uint8_t;
using ushort = std::uint16_t;
using uint = std::uint32_t;
using ulong = std::uint64_t;

/// Calls row(OpenCL's name, C++ type) for each type of lane.
#define CLEAT_EACH_LANE_TYPE(row)                                                                  \
    row(char, std::int8_t) row(uchar, uchar) row(short, std::int16_t) row(ushort, ushort)          \
        row(int, std::int32_t) row(uint, uint) row(long, std::int64_t) row(ulong, ulong)           \
            row(float, float) row(double, double)

#define CLEAT_VECTOR_NAMES(name, type)                                                             \
    using name##2 = vec<type, 2>;                                                                  \
    using name##3 = vec<type, 3>;                                                                  \
    using name##4 = vec<type, 4>;                                                                  \
    using name##8 = vec<type, 8>;                                                                  \
    using name##16 = vec<type, 16>;
CLEAT_EACH_LANE_TYPE(CLEAT_VECTOR_NAMES)
#undef CLEAT_VECTOR_NAMES

// A scalar operand converts to the vector's lane type, and lanes are not promoted.
#define CLEAT_ARITHMETIC(op, formula)                                                              \
    template <class A, class B>                                                                    \
        requires detail::vector_operands<A, B>                                                     \
    constexpr auto operator op(const A& a, const B& b) {                                           \
        return detail::lanewise([]<class T>(T x, T y) { return static_cast<T>(formula); }, a, b);  \
    }                                                                                              \
    template <class T, int Length, detail::operand B>                                              \
    constexpr vec<T, Length>& operator op##=(vec<T, Length>& a, const B & b) {                     \
        return a = a op b;                                                                         \
    }
// clang-format off
CLEAT_ARITHMETIC(+, detail::wrapping(x) + detail::wrapping(y))
CLEAT_ARITHMETIC(-, detail::wrapping(x) - detail::wrapping(y))
CLEAT_ARITHMETIC(*, detail::wrapping(x) * detail::wrapping(y))
CLEAT_ARITHMETIC(/, x / y)
CLEAT_ARITHMETIC(%, x % y)
CLEAT_ARITHMETIC(&, x & y)
CLEAT_ARITHMETIC(|, x | y)
CLEAT_ARITHMETIC(^, x ^ y)
CLEAT_ARITHMETIC(<<, x << (y & T{8 * sizeof(T) - 1}))
CLEAT_ARITHMETIC(>>, x >> (y & T{8 * sizeof(T) - 1}))
// clang-format on
#undef CLEAT_ARITHMETIC

// As in OpenCL, true is -1 in a signed integer as wide as the lane.
#define CLEAT_COMPARISON(op)                                                                       \
    template <class A, class B>                                                                    \
        requires detail::vector_operands<A, B>                                                     \
    constexpr auto operator op(const A& a, const B& b) {                                           \
        return detail::lanewise(                                                                   \
            []<class T>(T x, T y) { return detail::signed_of_size<sizeof(T)>(x op y ? -1 : 0); },  \
            a, b);                                                                                 \
    }
CLEAT_COMPARISON(==)
CLEAT_COMPARISON(!=)
CLEAT_COMPARISON(<)
CLEAT_COMPARISON(<=)
CLEAT_COMPARISON(>)
CLEAT_COMPARISON(>=)
CLEAT_COMPARISON(&&)
CLEAT_COMPARISON(||)
#undef CLEAT_COMPARISON

template <class T, int Length>
constexpr vec<T, Length> operator+(const vec<T, Length>& v) {
    return v;
}

template <class T, int Length>
constexpr vec<T, Length> operator-(const vec<T, Length>& v) {
    return detail::each_lane([](T x) { return static_cast<T>(-detail::wrapping(x)); }, v);
}

template <class T, int Length>
constexpr vec<T, Length> operator~(const vec<T, Length>& v) {
    return v ^ -1;
}

template <class T, int Length>
constexpr auto operator!(const vec<T, Length>& v) {
    return v == 0;
}

} // namespace cleat::opencl
