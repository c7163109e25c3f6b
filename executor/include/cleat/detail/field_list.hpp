// The fields of an aggregate, which C++20 shows only by initialising one. A placeholder that
// converts to anything but an aggregate is given for each field, so braces are elided, and nested
// structs and arrays come out as one flat list.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

namespace cleat::detail {

struct element_type;

template <class T>
constexpr const element_type* describe_field();

/// A number, or a field that cannot be seen into: a union, or a class with constructors.
struct listed_field {
    const element_type* type = nullptr;
    bool is_union = false;
    bool is_empty = false;
};

struct field_list {
    std::size_t count;
    /// Otherwise these are only the first fields.
    bool is_complete;
    /// Fills `fields`, and makes an object at `storage` whose numbers are 0, but for a 1 in the
    /// field at position `marked`.
    void (*build)(void* storage, listed_field* fields, std::size_t marked);
};

template <class T>
concept has_visible_fields = std::is_aggregate_v<T> && !std::is_union_v<T> && !std::is_empty_v<T>;

struct any_field {
    listed_field* seen;
    bool is_marked;

    template <class T>
        requires(!has_visible_fields<T> && std::is_trivially_copy_constructible_v<T> &&
                 std::is_trivially_copyable_v<T>)
    operator T() && {
        if constexpr (std::is_enum_v<T>) {
            return static_cast<T>(std::move(*this).operator std::underlying_type_t<T>());
        } else {
            *seen = {describe_field<std::remove_cv_t<T>>(), std::is_union_v<T>, std::is_empty_v<T>};
            constexpr struct {
                unsigned char bytes[sizeof(T)];
            } zeros{};
            if constexpr (std::is_arithmetic_v<T>)
                return static_cast<T>(is_marked);
            else
                return __builtin_bit_cast(T, zeros);
        }
    }
};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

template <std::size_t>
using field_at = any_field;

template <class T, class... Fields>
concept is_made_of = requires { T{std::declval<Fields>()...}; };

template <class T, class... Fields>
concept is_made_of_more = requires { T{std::declval<Fields>()..., {}}; };

template <class T, class Positions>
struct first_fields;

template <class T, std::size_t... Position>
struct first_fields<T, std::index_sequence<Position...>> {
    static constexpr bool exist = is_made_of<T, field_at<Position>...>;
    static constexpr bool have_more = is_made_of_more<T, field_at<Position>...>;

    static void build(void* storage, listed_field* fields, std::size_t marked) {
        // GCC elides braces differently in `new T{...}`, so this has the form that was tested.
        ::new (storage) T(T{any_field{fields + Position, marked == Position}...});
    }
};

template <class T>
concept starts_without_effects = std::is_trivially_default_constructible_v<T> ||
                                 requires { typename std::bool_constant<(void(T{}), true)>; };

#pragma GCC diagnostic pop

template <class T, std::size_t Least, std::size_t Most>
constexpr std::size_t count_fields() {
    constexpr std::size_t middle = (Least + Most + 1) / 2;
    if constexpr (Least == Most)
        return Least;
    else if constexpr (first_fields<T, std::make_index_sequence<middle>>::exist)
        return count_fields<T, middle, Most>();
    else
        return count_fields<T, Least, middle - 1>();
}

/// Has a count of 0 where no field can be seen.
template <class T>
inline constexpr field_list field_list_of = [] {
    constexpr std::size_t most_fields = 256;
    constexpr std::size_t most_bytes = 1 << 16;
    // A reference could only be bound to a temporary, and makes its struct unassignable.
    if constexpr (has_visible_fields<T> && std::is_copy_assignable_v<T> &&
                  std::is_trivially_copyable_v<T> && sizeof(T) <= most_bytes) {
        constexpr std::size_t count =
            count_fields<T, 0, (sizeof(T) < most_fields / 8 ? 8 * sizeof(T) : most_fields)>();
        using listed = first_fields<T, std::make_index_sequence<count>>;
        // The fields past the list would run their initialisers, which may have effects.
        if constexpr (count > 0 && (!listed::have_more || starts_without_effects<T>))
            return field_list{count, !listed::have_more, listed::build};
    }
    return field_list{};
}();

} // namespace cleat::detail
