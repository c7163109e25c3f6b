#include "formats/number.hpp"

#include "formats/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

namespace cleat::cli {
namespace {

using enum scalar_kind;

template <class T>
T read_as(const char* from) {
    T value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

template <class T>
void write_as(T value, char* to) {
    std::memcpy(to, &value, sizeof value);
}

double from_half(std::uint16_t bits) {
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    double magnitude = std::ldexp(fraction + (exponent ? 1024 : 0), std::max(exponent, 1) - 25);
    if (exponent == 31) magnitude = fraction ? NAN : INFINITY;
    return bits >> 15 ? -magnitude : magnitude;
}

std::uint16_t to_half(double value) {
    const int sign = std::signbit(value) ? 0x8000 : 0;
    if (std::isnan(value)) return sign | 0x7E00;
    if (std::abs(value) >= 65520) return sign | 0x7C00;
    const int exponent = value == 0 ? -14 : std::max(std::ilogb(value), -14);
    const int steps = static_cast<int>(std::nearbyint(std::ldexp(std::abs(value), 10 - exponent)));
    return sign | (((exponent + 14) << 10) + steps);
}

int width_of(const scalar_type& type) {
    if (type.kind == boolean) return 1;
    return type.bit_width ? type.bit_width : type.size * 8;
}

std::uint64_t load_bits(const scalar_type& type, const char* from) {
    if (type.bit_width) {
        std::uint64_t bits = 0;
        for (int k = 0, at = type.bit_offset; k < type.bit_width; ++k, ++at)
            bits |= static_cast<std::uint64_t>(from[at / 8] >> at % 8 & 1) << k;
        return bits;
    }
    switch (type.size) {
    case 1: return read_as<std::uint8_t>(from);
    case 2: return read_as<std::uint16_t>(from);
    case 4: return read_as<std::uint32_t>(from);
    default: return read_as<std::uint64_t>(from);
    }
}

[[noreturn]] void refuse_range(const scalar_type& type, std::string_view shown) {
    std::string message = std::string(shown) + " is out of the range of " + name_of(type);
    if (type.kind != floating)
        message +=
            ", " +
            (type.kind == signed_integer ? "-" + std::to_string(largest_value(type) + 1) : "0") +
            " to " + std::to_string(largest_value(type));
    throw data_error(message);
}

[[noreturn]] void refuse_fraction(const scalar_type& type, std::string_view shown) {
    throw data_error(std::string(shown) + " is not a whole number, as " + name_of(type) + " needs");
}

std::string spelled(number value) {
    std::string text;
    append_number(text, {}, value);
    return text;
}

void store_integer(const scalar_type& type, bool negative, std::uint64_t magnitude, char* to) {
    const std::uint64_t lowest = type.kind == signed_integer ? largest_value(type) + 1 : 0;
    if (magnitude > (negative ? lowest : largest_value(type)))
        refuse_range(type, (negative ? "-" : "") + std::to_string(magnitude));
    store_bits(type, negative ? 0 - magnitude : magnitude, to);
}

void store_real(const scalar_type& type, number value, char* to) {
    const double wide = to_double(value);
    bool infinite = false;
    if (type.size > 8) {
        write_as<long double>(wide, to);
    } else if (type.size == 8) {
        write_as(wide, to);
    } else if (type.size == 4) {
        const float narrow = std::visit([](auto v) { return static_cast<float>(v); }, value);
        infinite = std::isinf(narrow);
        write_as(narrow, to);
    } else {
        const std::uint16_t narrow = to_half(wide);
        infinite = (narrow & 0x7FFF) == 0x7C00;
        write_as(narrow, to);
    }
    if (infinite && !std::isinf(wide)) refuse_range(type, spelled(value));
}

/// Nothing unless all of `text` is a number that neither overflows nor underflows.
template <class T>
std::optional<T> parse_exactly(std::string_view text) {
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (end != text.data() + text.size() || error != std::errc()) return std::nullopt;
    return value;
}

/// Long double is wide enough for every 64-bit integer, and to tell an overflow from an underflow.
std::optional<long double> parse_decimal(std::string text) {
    if (text.find_first_not_of("0123456789.eEdD+-") != text.npos) return std::nullopt;
    // Fortran writes 1.0D+03.
    std::ranges::replace_if(text, [](char c) { return c > '9'; }, 'e');
    long double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc::invalid_argument || end != text.data() + text.size())
        return std::nullopt;
    if (error == std::errc()) return value;
    using limits = std::numeric_limits<long double>;
    return (text[0] == '-' ? -1 : 1) *
           (text.find("e-") == text.npos ? limits::max() : limits::min());
}

void store_decimal(const scalar_type& type, long double value, std::string_view text, char* to) {
    if (type.kind == floating) {
        const double rounded =
            type.size == 4 ? static_cast<float>(value) : static_cast<double>(value);
        if (std::isinf(rounded)) refuse_range(type, quote(text));
        return store_real(type, rounded, to);
    }
    if (value != std::trunc(value)) refuse_fraction(type, quote(text));
    if (std::abs(value) >= 0x1p64L) refuse_range(type, quote(text));
    store_integer(type, value < 0, static_cast<std::uint64_t>(std::abs(value)), to);
}

/// The spellings of all types: true, 0x1F, an enumerator, nan.
std::optional<number> parse_word(const scalar_type& type, std::string_view text) {
    const std::string word = lowercase(text);
    if (word == "true" || word == "false") return std::int64_t{word == "true"};
    if (word.starts_with("0x")) {
        std::uint64_t value = 0;
        const auto [end, error] = std::from_chars(&word[2], word.data() + word.size(), value, 16);
        if (error == std::errc() && end == word.data() + word.size()) return value;
    }
    const std::size_t scope = text.rfind("::");
    const auto named =
        type.enumerators.find(std::string(text.substr(scope == text.npos ? 0 : scope + 2)));
    if (named != type.enumerators.end()) {
        if (type.kind == signed_integer) return named->second;
        return static_cast<std::uint64_t>(named->second);
    }
    if (const auto nan_or_infinity = parse_exactly<double>(text)) return *nan_or_infinity;
    return std::nullopt;
}

/// With the sign as std::from_chars wants it.
std::string plainly_signed(std::string_view text) {
    constexpr std::string_view minus_sign = "\xE2\x88\x92";
    if (text.starts_with(minus_sign)) return "-" + std::string(text.substr(minus_sign.size()));
    return std::string(text.substr(text.starts_with('+') && !text.starts_with("+-")));
}

} // namespace

bool scalar_type::stored_like(const scalar_type& other) const {
    return kind == other.kind && size == other.size && bit_offset == other.bit_offset &&
           bit_width == other.bit_width && swapped == other.swapped;
}

std::optional<scalar_type> scalar_named(std::string_view name) {
    const metadata::scalar_type* scalar = metadata::find_scalar(name);
    if (!scalar) return std::nullopt;
    return scalar_type{.kind = scalar->kind, .size = scalar->size};
}

std::string name_of(const scalar_type& type) {
    const std::string width = type.bit_width ? " : " + std::to_string(type.bit_width) : "";
    for (const char* name : {"bool", "char", "uchar", "short", "ushort", "int", "uint", "long",
                             "ulong", "half", "float", "double"})
        if (scalar_named(name)->stored_like({type.kind, type.size})) return name + width;
    return "long double";
}

std::uint64_t largest_value(const scalar_type& type) {
    const int value_bits = width_of(type) - (type.kind == signed_integer);
    return value_bits == 0 ? 0 : UINT64_MAX >> (64 - value_bits);
}

double to_double(number value) {
    return std::visit([](auto v) { return static_cast<double>(v); }, value);
}

number load(const scalar_type& type, const char* from) {
    char reversed[sizeof(long double)];
    if (type.swapped) {
        std::reverse_copy(from, from + type.size, reversed);
        from = reversed;
    }
    if (type.kind == floating) {
        switch (type.size) {
        case 2: return from_half(read_as<std::uint16_t>(from));
        case 4: return double{read_as<float>(from)};
        case 8: return read_as<double>(from);
        default: return static_cast<double>(read_as<long double>(from));
        }
    }
    const std::uint64_t bits = load_bits(type, from);
    if (type.kind == boolean) return std::uint64_t{bits != 0};
    if (type.kind == unsigned_integer) return bits;
    const int unused = 64 - width_of(type);
    return static_cast<std::int64_t>(bits << unused) >> unused;
}

bool is_same(number first, number second) {
    const double a = to_double(first);
    const double b = to_double(second);
    return std::isnan(a) ? std::isnan(b) : first == second && std::signbit(a) == std::signbit(b);
}

void store_bits(const scalar_type& type, std::uint64_t bits, char* to) {
    if (type.bit_width) {
        for (int k = 0, at = type.bit_offset; k < type.bit_width; ++k, ++at, bits >>= 1)
            to[at / 8] = static_cast<char>((to[at / 8] & ~(1 << at % 8)) | (bits & 1) << at % 8);
        return;
    }
    switch (type.size) {
    case 1: return write_as<std::uint8_t>(bits, to);
    case 2: return write_as<std::uint16_t>(bits, to);
    case 4: return write_as<std::uint32_t>(bits, to);
    default: return write_as(bits, to);
    }
}

void store(const scalar_type& type, number value, char* to) {
    if (type.swapped) {
        store({type.kind, type.size}, value, to);
        return std::reverse(to, to + type.size);
    }
    if (type.kind == floating) return store_real(type, value, to);
    if (const auto* natural = std::get_if<std::uint64_t>(&value))
        return store_integer(type, false, *natural, to);
    if (const auto* integer = std::get_if<std::int64_t>(&value)) {
        const auto bits = static_cast<std::uint64_t>(*integer);
        return store_integer(type, *integer < 0, *integer < 0 ? 0 - bits : bits, to);
    }
    const double wide = std::get<double>(value);
    if (wide != std::trunc(wide)) refuse_fraction(type, spelled(value));
    if (std::abs(wide) >= 0x1p64) refuse_range(type, spelled(value));
    store_integer(type, wide < 0, static_cast<std::uint64_t>(std::abs(wide)), to);
}

bool store_text(const scalar_type& type, std::string_view text, char* to) {
    const std::string plain = plainly_signed(text);
    std::optional<number> value;
    if (type.kind != floating)
        value = parse_exactly<std::int64_t>(plain);
    else if (type.size == 4)
        value = parse_exactly<float>(plain);
    else
        value = parse_exactly<double>(plain);
    if (const auto decimal = value ? std::nullopt : parse_decimal(plain)) {
        store_decimal(type, *decimal, text, to);
        return true;
    }
    if (!value) value = parse_word(type, plain);
    if (value) store(type, *value, to);
    return value.has_value();
}

bool spells_value(const scalar_type& type, std::string_view text) {
    const std::string plain = plainly_signed(text);
    return parse_word(type, plain) || parse_decimal(plain);
}

std::string expected_value(const scalar_type& type) {
    if (type.kind == boolean) return "true or false";
    std::vector<std::string> names;
    names.reserve(type.enumerators.size());
    for (const auto& enumerator : type.enumerators) names.push_back(enumerator.first);
    return names.empty() ? "a number" : "a number or one of " + joined(names);
}

void append_number(std::string& text, const scalar_type& type, number value) {
    char buffer[32];
    const auto* wide = std::get_if<double>(&value);
    if (wide && std::isnan(*wide)) {
        text += "nan";
        return;
    }
    const auto print = [&buffer](auto v) { return std::to_chars(buffer, std::end(buffer), v).ptr; };
    char* end =
        wide && type.size <= 4 ? print(static_cast<float>(*wide)) : std::visit(print, value);
    text.append(buffer, end);
    if (wide && std::all_of(buffer, end, [](char c) { return c >= '0' ? c <= '9' : c == '-'; }))
        text += ".0";
}

} // namespace cleat::cli
