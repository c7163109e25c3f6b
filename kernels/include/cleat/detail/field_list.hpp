// The fields of an aggregate, which C++20 shows only by initialising one. A placeholder that
// converts to anything but an aggregate is given for each field, so braces are elided, and nested
// structs and arrays come out as one flat list.
#pragma once

#include <cleat/launch.hpp>
#include <cleat/view.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace cleat::detail {

struct element_type;

template <class T>
constexpr const element_type* describe_field();

template <class T>
inline constexpr bool is_view = false;
template <class T, int Rank>
inline constexpr bool is_view<view<T, Rank>> = true;
template <class T, int Rank>
inline constexpr bool is_view<strided_view<T, Rank>> = true;

template <class T>
inline constexpr bool is_span = false;
template <class T, std::size_t Extent>
inline constexpr bool is_span<std::span<T, Extent>> = true;

/// One that a kernel can take.
template <class T>
inline constexpr bool is_vector = false;
template <class T, class Allocator>
inline constexpr bool is_vector<std::vector<T, Allocator>> =
    !std::is_same_v<T, bool> && std::is_trivially_copy_constructible_v<T> &&
    std::is_empty_v<Allocator> && std::is_default_constructible_v<Allocator>;

/// Of a view, a span or a vector.
template <class Array>
shape extents_of(const Array& array) {
    shape extents;
    if constexpr (requires { Array::rank; })
        for (int axis = 0; axis < Array::rank; ++axis) extents.push_back(array.extent(axis));
    else
        extents = shape(array.size());
    return extents;
}

/// The type of a field that is a view, a span or a vector. Each starts with its data pointer.
struct array_type {
    const element_type* element;
    bool is_vector;
    shape (*extents)(const void* field);
    void (*destroy)(void* field);
};

template <class T>
inline const array_type array_type_of{
    describe_field<std::remove_cvref_t<decltype(*std::declval<T&>().data())>>(), is_vector<T>,
    [](const void* field) { return detail::extents_of(*static_cast<const T*>(field)); },
    [](void* field) { static_cast<T*>(field)->~T(); }};

/// A number, an array, or a field that cannot be seen into: a union, or a class with constructors.
struct listed_field {
    const element_type* type = nullptr;
    bool is_union = false;
    bool is_empty = false;
    const array_type* array = nullptr;
    /// The data pointer that an array has while it is marked.
    const void* marker = nullptr;
};

struct field_list {
    std::size_t count;
    /// Otherwise these are only the first fields.
    bool is_complete;
    /// Fills `fields`, and makes an object at `storage` whose numbers are 0, but for a 1 in the
    /// field at position `marked`. Its arrays are null, but for that one.
    void (*build)(void* storage, listed_field* fields, std::size_t marked);
};

template <class T>
concept has_visible_fields = std::is_aggregate_v<T> && !std::is_union_v<T> && !std::is_empty_v<T>;

struct any_field {
    listed_field* seen;
    bool is_marked;

    template <class T>
        requires(is_vector<T> ||
                 (!has_visible_fields<T> && std::is_trivially_copy_constructible_v<T> &&
                  std::is_trivially_copyable_v<T>))
    operator T() && {
        if constexpr (std::is_enum_v<T>) {
            return static_cast<T>(std::move(*this).operator std::underlying_type_t<T>());
        } else if constexpr (is_vector<T>) {
            T made;
            made.reserve(is_marked ? 1 : 0);
            *seen = {describe_field<T>(), false, false, &array_type_of<T>, made.data()};
            return made;
        } else if constexpr (is_view<T> || is_span<T>) {
            *seen = {describe_field<T>(), false, false, &array_type_of<T>, seen};
            const struct {
                const void* words[sizeof(T) / sizeof(void*)];
            } made{{is_marked ? seen : nullptr}};
            return __builtin_bit_cast(T, made);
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

template <class T>
concept may_hold_references = !std::is_copy_assignable_v<T> && !std::is_standard_layout_v<T>;

/// Has a count of 0 where no field can be seen.
template <class T>
inline constexpr field_list field_list_of = [] {
    constexpr std::size_t most_fields = 256;
    constexpr std::size_t most_bytes = 1 << 16;
    // A reference could only be bound to a temporary.
    if constexpr (has_visible_fields<T> && !may_hold_references<T> && sizeof(T) <= most_bytes) {
        constexpr std::size_t count =
            count_fields<T, 0, (sizeof(T) < most_fields / 8 ? 8 * sizeof(T) : most_fields)>();
        using listed = first_fields<T, std::make_index_sequence<count>>;
        // The fields past the list would run their initialisers, which may have effects.
        if constexpr (count > 0 && (!listed::have_more ||
                                    (std::is_trivially_copyable_v<T> && starts_without_effects<T>)))
            return field_list{count, !listed::have_more, listed::build};
    }
    return field_list{};
}();

/// Finds the fields of an aggregate by building objects of it, which own nothing.
class field_probe {
public:
    field_probe(const field_list& list, std::size_t size, std::size_t alignment)
        : list_(list), fields_(list.count), storage_(size + alignment) {
        const std::size_t past = reinterpret_cast<std::uintptr_t>(storage_.data()) % alignment;
        object_ = std::span(storage_).subspan(alignment - past, size);
        mark(list.count);
    }

    const std::vector<listed_field>& fields() const { return fields_; }

    /// The bytes of an object in which that number is 1.
    std::span<const unsigned char> mark(std::size_t position) {
        std::memset(object_.data(), 0, object_.size());
        list_.build(object_.data(), fields_.data(), position);
        return object_;
    }

    /// The size of the object if the array cannot be found.
    std::size_t offset_of_array(std::size_t position) {
        mark(position);
        const listed_field& field = fields_[position];
        for (std::size_t offset = 0; offset + sizeof(void*) <= object_.size(); ++offset) {
            if (std::memcmp(&object_[offset], static_cast<const void*>(&field.marker),
                            sizeof(void*)) != 0)
                continue;
            field.array->destroy(&object_[offset]);
            return offset;
        }
        return object_.size();
    }

private:
    const field_list& list_;
    std::vector<listed_field> fields_;
    std::vector<unsigned char> storage_;
    std::span<unsigned char> object_;
};

} // namespace cleat::detail
