// Nested lists and objects, with every number still as it was written: only the type that it is
// meant for can say how to round it.
#pragma once

#include "cli/data/text.hpp"

namespace cleat::cli {

struct literal {
    enum class form { word, list, object };

    form kind = form::word;
    /// A number, a name or a string's contents.
    std::string text;
    /// An object's are its keys and values in turn.
    std::vector<literal> items;

    bool is_word() const { return kind == form::word; }
    bool is_list() const { return kind == form::list; }
    bool is_object() const { return kind == form::object; }
    std::int64_t size() const { return std::ssize(items); }

    /// An object's keys, and the value of its first one of that name, which may be null.
    std::vector<std::string> keys() const;
    const literal* find(std::string_view key) const;
};

/// Python's notation, which a .npy header is in. It has tuples, single quotes and bare words.
/// `sources`, if given, gets the text of each of the outermost items.
literal parse_literal(std::string_view text, std::vector<std::string_view>* sources = nullptr);

/// What is not JSON for having bare words, such as Python's NaN or an enumerator on the command
/// line, is left to parse_literal().
literal parse_json(std::string_view text);

/// `text` as a JSON string.
std::string json_string(std::string_view text);

} // namespace cleat::cli
