// Text as users wrote it, and the words of messages about it.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace cleat::cli {

/// A value, a file or its contents cannot be used.
struct data_error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Runs `action`, putting `context` and a colon before the message of any data_error.
template <class Action>
auto in_context(const std::string& context, Action action) {
    try {
        return action();
    } catch (const data_error& problem) {
        throw data_error(context + ": " + problem.what());
    }
}

/// `bytes` as UTF-8: by its byte-order mark, else as it stands, else from Windows-1252.
/// The result points into `bytes` or into `converted`.
std::string_view as_utf8(std::string_view bytes, std::string& converted);

/// UTF-8 `text` in the encoding of `original`, which it is an edited copy of.
std::string encoded_like(std::string_view original, std::string text);

std::string lowercase(std::string_view text);
std::string_view trimmed(std::string_view text);

/// In quotes for a message: cut short, and with control characters escaped.
std::string quote(std::string_view text);

/// "1 row", "2 rows".
std::string counted(std::int64_t count, std::string_view noun);

std::string joined(const std::vector<std::string>& items, std::string_view separator = ", ");

/// "; did you mean 'x'?" if one of `names` is close to `typed`, else nothing.
std::string suggestion(std::string_view typed, const std::vector<std::string>& names);

} // namespace cleat::cli
