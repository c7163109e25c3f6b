// Single numbers: in memory as any scalar type, and as text.
#pragma once

#include "cli/data/text.hpp"
#include "metadata/types.hpp"

#include <limits>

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

    bool is_real() const { return kind == scalar_kind::floating; }
    bool stored_like(const scalar_type& other) const;
};

/// From the metadata's name for it: "uchar", "float", ...
std::optional<scalar_type> scalar_named(std::string_view name);
std::string name_of(const scalar_type& type);

/// Of an integer type: one less than a power of two.
std::uint64_t largest_value(const scalar_type& type);

/// Holds any value of any scalar type exactly.
using number = long double;
static_assert(std::numeric_limits<number>::digits >= 64);

/// Whether two numbers are stored alike, all NaNs counting as one.
bool is_same(number first, number second);

number load(const scalar_type& type, const char* from);

/// Rounds to a floating type. Throws data_error for a fraction or a value out of range, and names
/// the value by its `spelling` if there is one.
void store(const scalar_type& type, number value, char* to, std::string_view spelling = {});

/// From a decimal or hexadecimal number, nan, inf, true, false or an enumerator, be it in the
/// type's range or not. Storing the result rounds no second time.
std::optional<number> parse_number(const scalar_type& type, std::string_view text);

/// The quick way for the float or double that `text` starts with. Returns its length, or else 0.
std::size_t store_plain_real(const scalar_type& type, std::string_view text, char* to);

/// Parses and stores. Returns false if `text` is no number.
bool store_text(const scalar_type& type, std::string_view text, char* to);

/// For messages: "a number", "true or false", or the enumerators.
std::string expected_value(const scalar_type& type);

/// The shortest text that reads back as the same number. A real one always looks real: "2.0".
std::string number_text(const scalar_type& type, number value);

} // namespace cleat::cli
