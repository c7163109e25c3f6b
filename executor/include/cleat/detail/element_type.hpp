// A C++ type, described so that it can be compared with a module's metadata at run time.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <type_traits>

namespace cleat::detail {

struct element_type {
    /// A scalar's name in the metadata, or else the compiler's spelling of the type.
    std::string_view name;
    std::size_t size;
    std::size_t alignment;
    bool is_scalar;
    /// Of a C array or std::array.
    const element_type* element;
};

template <class T>
constexpr auto spelling_of() {
    const std::string_view signature = __PRETTY_FUNCTION__; // "... T = name]"
    const std::size_t start = signature.find("T = ") + 4;
    return signature.substr(start, signature.size() - 1 - start);
}

template <class T>
inline constexpr bool is_scalar = std::is_arithmetic_v<T> && sizeof(T) <= 8;

template <class T>
constexpr std::string_view name_of() {
    constexpr bool is_signed = std::is_signed_v<T>;
    if (!is_scalar<T>) return spelling_of<T>();
    if (std::is_same_v<T, bool>) return "bool";
    if (std::is_floating_point_v<T>)
        return sizeof(T) == 2 ? "half" : sizeof(T) == 4 ? "float" : "double";
    switch (sizeof(T)) {
    case 1: return is_signed ? "char" : "uchar";
    case 2: return is_signed ? "short" : "ushort";
    case 4: return is_signed ? "int" : "uint";
    default: return is_signed ? "long" : "ulong";
    }
}

template <class T>
inline constexpr const element_type* element_of = nullptr;

template <class T>
inline constexpr element_type type_of{name_of<T>(), sizeof(T), alignof(T), is_scalar<T>,
                                      element_of<T>};

template <class T, std::size_t Count>
inline constexpr const element_type* element_of<T[Count]> = &type_of<std::remove_cv_t<T>>;

template <class T, std::size_t Count>
inline constexpr const element_type* element_of<std::array<T, Count>> =
    &type_of<std::remove_cv_t<T>>;

} // namespace cleat::detail
