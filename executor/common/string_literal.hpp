// Text as C++ source, for the headers that cleat writes.
#pragma once

#include <string>
#include <string_view>

namespace cleat::detail {

/// One string literal for each line. Only printable ASCII is left as it is.
inline std::string string_literal(std::string_view text) {
    std::string result = "\"";
    for (const char& letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (letter == '\n')
            result += &letter == &text.back() ? "\\n" : "\\n\"\n    \"";
        else if (letter == '"' || letter == '\\' || (letter == '?' && result.back() == '?'))
            result += {'\\', letter};
        else if (code < ' ' || code > '~')
            result += {'\\', char('0' + (code >> 6)), char('0' + (code >> 3 & 7)),
                       char('0' + (code & 7))};
        else
            result += letter;
    }
    return result + "\"";
}

} // namespace cleat::detail
