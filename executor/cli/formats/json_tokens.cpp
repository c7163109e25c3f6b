#include "formats/json_tokens.hpp"

#include "formats/text.hpp"

#include <nlohmann/json.hpp>

namespace cleat::cli {
namespace {

bool is_word_character(char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '.' ||
           c == '-' || c == '+' || c == '_';
}

/// The word, the string or else the one character that `text` starts with.
std::string_view first_lexeme(std::string_view text) {
    std::size_t length = 1;
    if (is_word_character(text[0])) {
        while (length < text.size() && is_word_character(text[length])) ++length;
    } else if (text[0] == '"') {
        while (length < text.size() && text[length] != '"') length += 1 + (text[length] == '\\');
        ++length;
    }
    return text.substr(0, length);
}

/// Puts numbers and bare words in quotes, so that the JSON library hands them over unchanged: it
/// refuses nan and 0x1F, and only a number's type can say how to round it. Stops at `limit`
/// characters of output, and leaves in `text` what it has not used.
std::string quote_words(std::string_view& text, std::size_t limit = std::string::npos) {
    std::string result;
    while (!text.empty()) {
        const std::string_view lexeme = first_lexeme(text);
        const std::size_t quotes = is_word_character(text[0]) ? 1 : 0;
        if (result.size() + lexeme.size() + 2 * quotes >= limit) break;
        result.append(quotes, '"').append(lexeme).append(quotes, '"');
        text.remove_prefix(lexeme.size());
    }
    return result;
}

[[noreturn]] void refuse_syntax(std::string_view text, std::size_t quoted_position,
                                std::string_view explanation) {
    std::string_view rest = text;
    quote_words(rest, quoted_position);
    const std::string_view before = text.substr(0, text.size() - rest.size());
    const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
    const std::size_t expectation = explanation.rfind("; expected ");
    throw data_error("line " + std::to_string(std::ranges::count(before, '\n') + 1) + ", column " +
                     std::to_string(column) + ": not valid JSON at " +
                     (rest.empty() ? "the end" : quote(rest.substr(0, rest.find('\n')))) +
                     std::string(explanation.substr(std::min(expectation, explanation.size()))));
}

/// Receives the JSON library's events.
struct token_collector {
    std::string_view source;
    json_document document;
    std::vector<std::size_t> open;

    bool string(std::string& text) {
        count_in_parent(json_kind::list);
        return add_text(text);
    }
    bool key(std::string& text) {
        count_in_parent(json_kind::object);
        return add_text(text);
    }
    bool start_array(std::size_t) { return start(json_kind::list); }
    bool start_object(std::size_t) { return start(json_kind::object); }
    bool end_object() { return end_array(); }
    bool end_array() {
        document.tokens[open.back()].position = document.tokens.size();
        open.pop_back();
        return true;
    }
    bool parse_error(std::size_t position, const std::string&, const std::exception& error) const {
        refuse_syntax(source, position, error.what());
    }

    // quote_words() has made strings of all these.
    static bool null() { return false; }
    static bool boolean(bool) { return false; }
    static bool number_integer(std::int64_t) { return false; }
    static bool number_unsigned(std::uint64_t) { return false; }
    static bool number_float(double, const std::string&) { return false; }
    static bool binary(nlohmann::json::binary_t&) { return false; }

    void count_in_parent(json_kind kind) {
        if (!open.empty() && document.tokens[open.back()].kind == kind)
            ++document.tokens[open.back()].count;
    }
    bool add_text(const std::string& text) {
        document.tokens.push_back({json_kind::text, std::ssize(text), document.texts.size()});
        document.texts += text;
        return true;
    }
    bool start(json_kind kind) {
        if (open.size() == max_json_depth)
            throw data_error("is nested deeper than the limit of " +
                             counted(max_json_depth, "level"));
        count_in_parent(json_kind::list);
        open.push_back(document.tokens.size());
        document.tokens.push_back({kind});
        return true;
    }
};

} // namespace

json_document tokenize_json(std::string_view text) {
    token_collector collector{.source = text};
    if (!nlohmann::json::sax_parse(quote_words(text), &collector))
        throw data_error("is not valid JSON");
    return std::move(collector.document);
}

std::string_view source_of(std::string_view text, std::size_t token) {
    const char* start = nullptr;
    std::size_t seen = 0;
    for (int depth = 0;;) {
        const char first = text[0];
        const bool opens = first == '[' || first == '{';
        if ((opens || first == '"' || is_word_character(first)) && seen++ == token)
            start = text.data();
        text.remove_prefix(first_lexeme(text).size());
        if (start && (depth += opens - (first == ']' || first == '}')) == 0)
            return {start, text.data()};
    }
}

std::string json_string(std::string_view text) {
    if (std::ranges::all_of(text, is_word_character)) return '"' + std::string(text) + '"';
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace cleat::cli
