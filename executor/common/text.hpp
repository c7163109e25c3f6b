// Small string helpers.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cleat::detail {

/// The pieces between separators, without the empty ones.
inline std::vector<std::string> split(std::string_view text, std::string_view separators) {
    std::vector<std::string> pieces;
    while (!text.empty()) {
        const std::size_t length = std::min(text.find_first_of(separators), text.size());
        if (length != 0) pieces.emplace_back(text.substr(0, length));
        text.remove_prefix(std::min(length + 1, text.size()));
    }
    return pieces;
}

inline std::string join(const std::vector<std::string>& pieces, std::string_view separator = ", ") {
    std::string text;
    for (const std::string& piece : pieces)
        text.append(&piece == pieces.data() ? "" : separator).append(piece);
    return text;
}

/// ASCII only, whatever the locale.
inline std::string lowercase(std::string_view original) {
    std::string text(original);
    for (char& letter : text)
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    return text;
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// Nothing unless the whole text is a number that fits.
template <class Integer>
std::optional<Integer> parse_integer(std::string_view text) {
    Integer value = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (problem != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

/// Bytes, as in "4096", "512M" or "2GiB". K, M, G and T are powers of 1024.
inline std::optional<std::int64_t> parse_size(const std::string& text) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    const std::optional<std::int64_t> count = parse_integer<std::int64_t>(text.substr(0, digits));
    const std::string unit = lowercase(text.substr(digits));
    int shift = 0;
    for (const std::string prefix : {"", "k", "m", "g", "t"}) {
        const bool matches =
            unit == prefix || unit == prefix + "b" || (shift > 0 && unit == prefix + "ib");
        if (matches && count && *count <= INT64_MAX >> shift) return *count << shift;
        shift += 10;
    }
    return std::nullopt;
}

} // namespace cleat::detail
