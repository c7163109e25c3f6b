#include "formats/json_tokens.hpp"

#include "formats/text.hpp"

#include <nlohmann/json.hpp>

namespace cleat::cli {
namespace {

bool is_word_character(char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '.' ||
           c == '-' || c == '+' || c == '_';
}

/// Puts numbers and bare words in quotes, so that the JSON library hands them over unchanged: only
/// the type that they are meant for can say how to round them. Stops at `limit` characters of
/// output, and leaves in `text` what it has not used.
std::string quote_words(std::string_view& text, std::size_t limit = std::string::npos) {
    std::string result;
    while (!text.empty()) {
        const bool word = is_word_character(text[0]);
        std::size_t length = 1;
        if (word) {
            while (length < text.size() && is_word_character(text[length])) ++length;
        } else if (text[0] == '"') {
            while (length < text.size() && text[length] != '"')
                length += 1 + (text[length] == '\\');
            length = std::min(length + 1, text.size());
        }
        if (result.size() + length + (word ? 2 : 0) >= limit) break;
        if (word) result += '"';
        result += text.substr(0, length);
        if (word) result += '"';
        text.remove_prefix(length);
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
        document.tokens.push_back(
            {json_kind::text, static_cast<std::uint32_t>(text.size()), document.texts.size()});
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
    if (text.size() > UINT32_MAX) throw data_error("is over the 4 GiB limit for JSON; use .npy");
    token_collector collector{.source = text};
    if (!nlohmann::json::sax_parse(quote_words(text), &collector))
        throw data_error("is not valid JSON");
    return std::move(collector.document);
}

std::string json_string(std::string_view text) {
    if (std::ranges::all_of(text, is_word_character)) return '"' + std::string(text) + '"';
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace cleat::cli
