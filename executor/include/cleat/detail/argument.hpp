// One argument of a call, with its C++ type erased. Whether an object such as a std::array is a
// value or an array depends on the parameter, so an argument describes it both ways.
#pragma once

#include <cleat/detail/element_type.hpp>
#include <cleat/launch.hpp>

#include <iterator>

namespace cleat::detail {

class device_memory;

enum class argument_kind { object, host_array, device_array, local };

struct argument {
    argument_kind kind = argument_kind::object;
    /// Whether a kernel may write to it.
    bool writable = false;
    /// Whether `object` can be copied as bytes.
    bool is_plain = true;
    /// The argument as a whole: a value, a result of rank 0, or a struct of arrays.
    const void* object = nullptr;
    /// A null type here or below is taken to be the parameter's own.
    const element_type* object_type = nullptr;
    const element_type* element = nullptr;
    /// The first element of a host array.
    const void* data = nullptr;
    /// A device array; for a host array, a lasting binding of its memory, if it has one.
    const device_memory* memory = nullptr;
    shape extents = {};
    /// In elements. Empty for a contiguous array.
    shape strides = {};
};

template <class T>
concept view_like = requires(const T& array) {
    T::rank + 0;
    array.extent(0);
    *array.data();
};

template <class T>
concept contiguous_range = requires(T& range) {
    *std::data(range);
    std::size(range);
};

/// Buffers and shared arrays describe themselves.
template <class T>
concept self_describing = requires(T& array) { describe_argument(array); };

template <class T>
inline constexpr bool is_local = false;
template <class T, int Rank>
inline constexpr bool is_local<local<T, Rank>> = true;

template <class T>
concept plain_range =
    contiguous_range<T> &&
    std::is_trivially_copyable_v<std::remove_reference_t<decltype(*std::data(std::declval<T&>()))>>;

/// Any class may be a struct of arrays, but for containers that are not std::array.
template <class T>
concept passable = self_describing<T> || view_like<T> || plain_range<T> ||
                   (std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>) ||
                   (std::is_class_v<T> && !requires { typename T::allocator_type; });

template <class T>
argument host_array(T* data, const shape& extents) {
    static_assert(std::is_trivially_copyable_v<T>, "array elements must be trivially copyable");
    return {.kind = argument_kind::host_array,
            .writable = !std::is_const_v<T>,
            .element = &type_of<std::remove_cv_t<T>>,
            .data = data,
            .extents = extents};
}

template <class Array>
argument describe_c_array(Array& array) {
    shape extents;
    [&]<std::size_t... Axis>(std::index_sequence<Axis...>) {
        extents = shape(std::extent_v<Array, Axis>...);
    }(std::make_index_sequence<std::rank_v<Array>>());
    return host_array(reinterpret_cast<std::remove_all_extents_t<Array>*>(&array), extents);
}

template <class View>
argument describe_view(const View& array) {
    argument result = host_array(array.data(), {});
    for (int axis = 0; axis < View::rank; ++axis) {
        result.extents.push_back(array.extent(axis));
        if constexpr (requires { array.stride(0); }) result.strides.push_back(array.stride(axis));
    }
    return result;
}

template <class T, int Rank>
argument describe_local(const local<T, Rank>& size) {
    return {.kind = argument_kind::local,
            .element = &type_of<std::remove_cv_t<T>>,
            .extents = size.extents};
}

template <class Given>
argument describe(Given&& given) {
    using type = std::remove_reference_t<Given>;
    using bare = std::remove_cv_t<type>;
    static_assert(!std::is_pointer_v<bare>,
                  "a pointer has no size: pass cleat::view(pointer, size) or a std::span");
    static_assert(
        std::is_pointer_v<bare> || passable<type>,
        "an argument is a trivially copyable value, a contiguous range of such, a view, a buffer "
        "or a struct of arrays");
    if constexpr (self_describing<type>) {
        return describe_argument(given);
    } else if constexpr (is_local<bare>) {
        return describe_local(given);
    } else {
        argument result = [&] {
            if constexpr (std::is_array_v<type>)
                return describe_c_array(given);
            else if constexpr (view_like<type>)
                return describe_view(given);
            else if constexpr (plain_range<type>)
                return host_array(std::data(given), std::size(given));
            else
                return argument{.writable =
                                    std::is_lvalue_reference_v<Given> && !std::is_const_v<type>};
        }();
        if constexpr (!is_vector<bare>) {
            result.is_plain = std::is_trivially_copyable_v<bare>;
            result.object = __builtin_addressof(given);
            result.object_type = &type_of<bare>;
        }
        return result;
    }
}

} // namespace cleat::detail
