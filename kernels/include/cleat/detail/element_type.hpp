// A C++ type, described so that it can be compared with a module's metadata at run time.
#pragma once

#include <cleat/detail/field_list.hpp>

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
    /// Whether `fields` is set: for an aggregate struct of the caller's.
    bool has_fields = false;
    /// Whether `element` is: for a C array or std::array. With -fsanitize=undefined, GCC cannot
    /// compare a pointer with null while it compiles.
    bool has_element = false;
    const element_type* element = nullptr;
    const field_list* fields = nullptr;
};

template <class T>
constexpr auto spelling_of() {
#if defined(_MSC_VER) && !defined(__clang__)
    std::string_view name = __FUNCSIG__; // "... spelling_of<struct name>(void)"
    name = name.substr(0, name.rfind(">(")).substr(name.find("spelling_of<") + 12);
    for (const std::string_view key : {"struct ", "class ", "union ", "enum "})
        if (name.starts_with(key)) name.remove_prefix(key.size());
    return name.substr(0, name.find_last_not_of(' ') + 1);
#else
    const std::string_view signature = __PRETTY_FUNCTION__; // "... T = name]"
    const std::size_t start = signature.find("T = ") + 4;
    return signature.substr(start, signature.size() - 1 - start);
#endif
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
inline constexpr bool is_listed_array = std::is_array_v<T>;

template <class T, std::size_t Count>
inline constexpr bool is_listed_array<std::array<T, Count>> = true;

template <class T>
inline constexpr element_type type_of = [] {
    element_type type{name_of<T>(), sizeof(T), alignof(T), is_scalar<T>};
    type.has_element = is_listed_array<T> && !std::is_unbounded_array_v<T>;
    type.element = element_of<T>;
    if constexpr (has_visible_fields<T> && !is_listed_array<T>) {
        type.has_fields = field_list_of<T>.count > 0;
        type.fields = &field_list_of<T>;
    }
    return type;
}();

template <class T>
constexpr const element_type* describe_field() {
    return &type_of<T>;
}

template <class T, std::size_t Count>
inline constexpr const element_type* element_of<T[Count]> = &type_of<std::remove_cv_t<T>>;

template <class T, std::size_t Count>
inline constexpr const element_type* element_of<std::array<T, Count>> =
    &type_of<std::remove_cv_t<T>>;

constexpr bool is_identifier_letter(char letter) {
    const auto code = static_cast<unsigned char>(letter);
    const int folded = code | 0x20;
    return (folded >= 'a' && folded <= 'z') || (code >= '0' && code <= '9') || code == '_' ||
           code == '$' || code >= 0x80;
}

/// Where the template arguments of a name's last component start.
constexpr std::size_t arguments_start(std::string_view name) {
    if (!name.ends_with('>')) return name.size();
    int depth = 0;
    for (std::size_t at = name.size(); at-- > 0;) {
        depth += int(name[at] == '>') - int(name[at] == '<');
        if (depth == 0) return at;
    }
    return name.size();
}

/// A name without its scopes and template arguments: "pair" for "std::pair<int, int>".
constexpr std::string_view unqualified(std::string_view name) {
    const std::size_t end = arguments_start(name);
    std::size_t start = end;
    while (start > 0 && is_identifier_letter(name[start - 1])) --start;
    return name.substr(start, end - start);
}

/// Consumes text up to the end of its next arithmetic type, and gives the set of that type's
/// keywords: the same for "unsigned long" and "long unsigned int". Empty at the end.
constexpr unsigned next_arithmetic_type(std::string_view& text) {
    constexpr std::array<std::string_view, 8> keywords{"int",  "unsigned", "short",  "long",
                                                       "char", "float",    "double", "bool"};
    unsigned found = 0;
    while (!text.empty() && (found == 0 || text[0] == ' ' || is_identifier_letter(text[0]))) {
        std::size_t length = 0;
        while (length < text.size() && is_identifier_letter(text[length])) ++length;
        for (std::size_t at = 0; at < keywords.size(); ++at)
            if (keywords[at] == text.substr(0, length)) found |= 1U | 1U << at;
        text.remove_prefix(length == 0 ? 1 : length);
    }
    return found;
}

/// Consumes text up to the end of its next integer, and gives the sign and digits. Empty at the
/// end, and from the first place on where compilers may differ in how many integers they print.
constexpr std::string_view next_integer(std::string_view& text) {
    while (!text.empty() && std::string_view(">('{.&").find(text[0]) == text.npos) {
        std::size_t length = text[0] == '-' ? 1 : 0;
        while (length < text.size() && is_identifier_letter(text[length])) ++length;
        const std::string_view word = text.substr(0, length);
        const std::string_view digits = word.substr(0, word.find_first_not_of("-0123456789"));
        text.remove_prefix(length == 0 ? 1 : length);
        if (!digits.empty()) return digits;
    }
    return {};
}

/// Whether the leading integers among two lists of template arguments agree. One that is left out
/// counts as `omitted`, or matches any if that is empty.
constexpr bool same_integers(std::string_view a, std::string_view b, std::string_view omitted) {
    while (true) {
        const std::string_view first = next_integer(a);
        const std::string_view second = next_integer(b);
        if (omitted.empty() ? first.empty() || second.empty() : first.empty() && second.empty())
            return true;
        if ((first.empty() ? omitted : first) != (second.empty() ? omitted : second)) return false;
    }
}

/// Compares the unqualified names, and the arithmetic types and leading integers among the template
/// arguments. Compilers spell the rest in different ways, and one may leave out default arguments
/// that another prints.
constexpr bool same_name(std::string_view a, std::string_view b) {
    // A module tells two types of one name apart with a suffix such as "#3".
    a = a.substr(0, a.find('#'));
    if (a == b) return true;
    if (unqualified(a) != unqualified(b)) return false;
    // std::chrono::seconds prints no ratio at all.
    const bool is_duration = a.starts_with("std::chrono::duration<");
    a.remove_prefix(arguments_start(a));
    b.remove_prefix(arguments_start(b));
    if (!same_integers(a, b, is_duration ? "1" : "")) return false;
    while (true) {
        const unsigned first = next_arithmetic_type(a);
        const unsigned second = next_arithmetic_type(b);
        if (first == 0 || second == 0) return true;
        if (first != second) return false;
    }
}

/// The name that a type has among the metadata's scalars, if it is stored as one.
constexpr std::string_view scalar_name(std::string_view name) {
    return name == "cleat::half" || name == "_Float16" || name == "__fp16" ? "half" : name;
}

constexpr bool is_number(const element_type& type) {
    return type.is_scalar || (type.size == 2 && scalar_name(type.name) == "half");
}

/// Whether a caller's type is the one that a module describes. Scalars match by name, arrays by
/// their elements, and others by size, alignment and same_name().
constexpr bool same_type(const element_type& wanted, const element_type& given) {
    if (wanted.size != given.size) return false;
    if (is_number(wanted) || is_number(given))
        return is_number(wanted) && is_number(given) &&
               scalar_name(wanted.name) == scalar_name(given.name);
    if (wanted.alignment != given.alignment) return false;
    if (wanted.has_element && given.has_element) return same_type(*wanted.element, *given.element);
    return same_name(wanted.name, given.name);
}

} // namespace cleat::detail
