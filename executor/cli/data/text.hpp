// Text as users wrote it, and the words of messages about it.
#pragma once

#include "cli/data/memory.hpp"
#include "common/text.hpp"

#include <cstdint>
#include <functional>
#include <stdexcept>

namespace cleat::cli {

using detail::contains, detail::join, detail::lowercase;

/// A value, a file or its contents cannot be used.
struct data_error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Runs `action`, putting `context` and a colon before the message of any data_error.
auto in_context(const std::string& context, auto action) {
    try {
        return action();
    } catch (const data_error& problem) {
        throw data_error(context + ": " + problem.what());
    }
}

/// What `text_of`, a function or a member, gives for each of the items.
std::vector<std::string> texts_of(const auto& items, auto text_of) {
    std::vector<std::string> texts;
    texts.reserve(std::size(items));
    for (const auto& item : items) texts.emplace_back(std::invoke(text_of, item));
    return texts;
}

/// A file's text as UTF-8, and how the file had it.
struct decoded_text {
    std::string encoding = "UTF-8";
    std::string_view byte_order_mark;
    blob text;

    /// An edited copy of the text, as the file would have it.
    std::string encode(std::string_view edited) const;
};

/// By the byte-order mark. Without one, what is not UTF-8 is Windows-1252.
decoded_text decode(const blob& file);

/// Without the blanks, line breaks and no-break spaces at its ends.
std::string_view trimmed(std::string_view text);

/// In quotes for a message: cut short, and with control characters escaped.
std::string quote(std::string_view text);

/// "1 row", "2 rows".
std::string counted(std::int64_t count, std::string_view noun);

/// "; did you mean 'x'?" if one of `names` is close to `typed`, else `otherwise`.
std::string suggestion(std::string_view typed, const std::vector<std::string>& names,
                       const std::string& otherwise = "");

} // namespace cleat::cli
