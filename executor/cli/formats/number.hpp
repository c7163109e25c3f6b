// Single numbers: in memory as any scalar type, and as text.
#pragma once

#include "metadata/types.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace cleat::cli {

using metadata::scalar_kind;

/// How one number is stored.
struct scalar_type {
    scalar_kind kind = scalar_kind::floating;
    int size = 8;
    /// As in metadata::field.
    int bit_offset = 0;
    int bit_width = 0;
    /// In the other byte order than the host's. Only files hold such numbers.
    bool swapped = false;
    std::map<std::string, std::int64_t> enumerators;

    bool stored_like(const scalar_type& other) const;
};

/// From the metadata's name for it: "uchar", "float", ...
std::optional<scalar_type> scalar_named(std::string_view name);
std::string name_of(const scalar_type& type);

/// Of an integer type: one less than a power of two.
std::uint64_t largest_value(const scalar_type& type);

using number = std::variant<std::int64_t, std::uint64_t, double>;

double to_double(number value);

number load(const scalar_type& type, const char* from);

/// Whether two numbers of one type are stored alike, all NaNs counting as one.
bool is_same(number first, number second);

/// Keeps as many of the low bits as the type has.
void store_bits(const scalar_type& type, std::uint64_t bits, char* to);

/// Rounds to a floating type. Throws data_error for a fraction or a value out of range.
void store(const scalar_type& type, number value, char* to);

/// As store(), from a decimal or hexadecimal number, nan, inf, true, false or an enumerator.
/// Rounds only once. Returns false if `text` is none of these.
bool store_text(const scalar_type& type, std::string_view text, char* to);

/// Whether store_text() would understand `text`, be it in range or not.
bool spells_value(const scalar_type& type, std::string_view text);

/// For messages: "a number", "true or false", or the enumerators.
std::string expected_value(const scalar_type& type);

/// The shortest text that reads back as the same number. A real one always looks real: "2.0".
void append_number(std::string& text, const scalar_type& type, number value);

} // namespace cleat::cli
