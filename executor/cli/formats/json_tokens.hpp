// JSON text as a flat list of values, with every number still as it was written.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cleat::cli {

inline constexpr std::size_t max_json_depth = 256;

enum class json_kind : std::uint8_t { text, list, object };

/// A list's items follow it, and an object's keys and values in turn.
struct json_token {
    json_kind kind : 8 = json_kind::text;
    /// Of a text's characters, a list's items or an object's keys.
    std::int64_t count : 56 = 0;
    /// Where a text starts in json_document::texts; else the first token after the contents.
    std::size_t position = 0;
};

struct json_document {
    std::vector<json_token> tokens;
    std::string texts;

    std::string_view text(std::size_t token) const {
        return std::string_view(texts).substr(tokens[token].position, tokens[token].count);
    }
    std::size_t after(std::size_t token) const {
        return tokens[token].kind == json_kind::text ? token + 1 : tokens[token].position;
    }
};

/// Also takes bare words, such as nan, an enumerator or a key whose quotes the shell removed.
json_document tokenize_json(std::string_view text);

/// The part of `text`, which tokenize_json() took, that spells a token and its contents.
std::string_view source_of(std::string_view text, std::size_t token);

/// `text` as a JSON string.
std::string json_string(std::string_view text);

} // namespace cleat::cli
