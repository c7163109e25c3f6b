// Turns what a caller of cleat::host::run passes into what the kernel's parameters take.
#pragma once

#include <cleat/launch.hpp>
#include <cleat/view.hpp>

#include <iterator>
#include <limits>
#include <utility>
#include <vector>

namespace cleat::detail::hosted {

template <class T>
constexpr bool is_view = false;
template <class T, int Rank>
constexpr bool is_view<view<T, Rank>> = true;
template <class T, int Rank>
constexpr bool is_view<strided_view<T, Rank>> = true;

template <class Parameter>
concept array_parameter =
    is_view<std::remove_cvref_t<Parameter>> || std::is_pointer_v<std::remove_cvref_t<Parameter>>;

template <class T>
T& element_in(T* pointer);
template <class View>
typename View::element_type& element_in(View array);

template <class View>
shape extents_of(const View& array) {
    shape extents;
    for (int axis = 0; axis < View::rank; ++axis) extents.push_back(array.extent(axis));
    return extents;
}

template <int Rank, class T>
view<T, Rank> shaped(T* data, const shape& extents) {
    return [&]<int... Axis>(sequence<Axis...>) {
        return view<T, Rank>(data, extents[Axis]...);
    }(sequence_to<Rank>{});
}

/// A host array in the shape that it came in.
template <class Array>
auto as_view(Array& array) {
    if constexpr (std::is_array_v<Array>) {
        using element = std::remove_all_extents_t<Array>;
        return [&]<int... Axis>(sequence<Axis...>) {
            return view<element, std::rank_v<Array>>(reinterpret_cast<element*>(&array),
                                                     std::extent_v<Array, Axis>...);
        }(sequence_to<std::rank_v<Array>>{});
    } else if constexpr (is_view<std::remove_const_t<Array>>) {
        return array;
    } else if constexpr (requires { array.extent(Array::rank - 1); }) {
        return hosted::shaped<Array::rank>(array.data(), hosted::extents_of(array));
    } else {
        return view<std::remove_pointer_t<decltype(std::data(array))>>(array);
    }
}

/// One argument for the length of a launch. `extents` is the shape by which it can give the range.
template <class Parameter>
class argument {
    using value_type = std::remove_cvref_t<Parameter>;
    static constexpr bool is_result = std::is_lvalue_reference_v<Parameter> &&
                                      !std::is_const_v<std::remove_reference_t<Parameter>>;

public:
    template <class Given>
    argument(Given& given, bool /*plain_style*/) : value_(convert(given)) {}

    Parameter get() const { return value_; }

    shape extents;

private:
    template <class Given>
    static std::conditional_t<is_result, Parameter, value_type> convert(Given& given) {
        if constexpr (!is_result && std::is_integral_v<value_type> && std::is_arithmetic_v<Given>) {
            // long double holds every 64-bit integer wherever host mode runs.
            const auto exact = static_cast<long double>(given);
            if (!(exact >= std::numeric_limits<value_type>::min() &&
                  exact <= std::numeric_limits<value_type>::max() &&
                  exact == static_cast<value_type>(exact)))
                throw argument_error("the value " + std::to_string(given) +
                                     " does not fit its integer parameter");
            return static_cast<value_type>(given);
        } else {
            return given;
        }
    }

    std::conditional_t<is_result, Parameter, value_type> value_;
};

template <array_parameter Parameter>
class argument<Parameter> {
    using value_type = std::remove_cvref_t<Parameter>;
    using element = std::remove_reference_t<decltype(element_in(value_type{}))>;

public:
    template <class Given>
    argument(Given& given, bool plain_style) {
        const auto whole = hosted::as_view(given);
        using given_type = decltype(hosted::as_view(given));
        static_assert(viewable_as<typename given_type::element_type, element>,
                      "an array has exactly the parameter's element type");
        extents = hosted::extents_of(whole);
        if constexpr (std::is_convertible_v<given_type, value_type>) {
            value_ = whole;
        } else {
            static_assert(std::is_pointer_v<decltype(whole.begin())>, "this array has strides");
            const view<element> flat(whole.data(), whole.size());
            if constexpr (std::is_pointer_v<value_type>)
                value_ = flat.data();
            else
                value_ = flat;
            if (!plain_style) extents = shape(flat.size());
        }
    }

    template <class T, int Rank>
    argument(const local<T, Rank>& size, bool /*plain_style*/) {
        std::size_t count = 1;
        for (const std::int64_t extent : size.extents)
            if (extent < 0 || __builtin_mul_overflow(count, extent, &count))
                throw argument_error("a local array cannot have the shape " +
                                     to_string(size.extents));
        local_memory_.resize(count);
        value_ = hosted::shaped<Rank>(reinterpret_cast<T*>(local_memory_.data()), size.extents);
    }

    template <class T, int Rank>
    argument(local<T, Rank>& size, bool plain_style) : argument(std::as_const(size), plain_style) {}

    value_type get() const { return value_; }

    shape extents;

private:
    struct alignas(element) storage {
        unsigned char bytes[sizeof(element)];
    };

    value_type value_{};
    std::vector<storage> local_memory_;
};

} // namespace cleat::detail::hosted
