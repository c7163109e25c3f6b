#include "cli/formats/literal.hpp"

#include <nlohmann/json.hpp>

namespace cleat::cli {
namespace {

constexpr std::size_t max_depth = 256;

void check_depth(std::size_t depth) {
    if (depth > max_depth)
        throw data_error("is nested deeper than the limit of " + counted(max_depth, "level"));
}

/// Receives the JSON library's events.
struct json_listener {
    /// The lists and objects that have begun, after one that gets the whole value.
    std::vector<literal> open = std::vector<literal>(1);

    bool add(std::string text) {
        open.back().items.push_back({.text = std::move(text)});
        return true;
    }
    bool begin(literal::form kind) {
        check_depth(open.size());
        open.push_back({kind});
        return true;
    }
    bool end_array() {
        open.end()[-2].items.push_back(std::move(open.back()));
        open.pop_back();
        return true;
    }
    bool end_object() { return end_array(); }
    bool start_array(std::size_t) { return begin(literal::form::list); }
    bool start_object(std::size_t) { return begin(literal::form::object); }
    bool key(std::string& text) { return add(text); }
    bool string(std::string& text) { return add(text); }
    bool null() { return add("null"); }
    bool boolean(bool value) { return add(value ? "true" : "false"); }
    bool number_unsigned(std::uint64_t value) { return add(std::to_string(value)); }
    bool number_integer(std::int64_t negative) {
        return add(negative ? std::to_string(negative) : "-0");
    }
    bool number_float(double, const std::string& spelling) { return add(spelling); }
    static bool binary(const nlohmann::json::binary_t&) { return false; }
    static bool parse_error(std::size_t, const std::string&, const std::exception&) {
        return false;
    }
};

struct literal_parser {
    std::string_view whole;
    std::string_view rest = whole;

    [[noreturn]] void expected(const std::string& what) const {
        const std::string_view before(whole.begin(), rest.begin());
        throw data_error("line " + std::to_string(std::ranges::count(before, '\n') + 1) +
                         ", column " + std::to_string(before.size() - before.rfind('\n')) +
                         ": expected " + what + ", but found " +
                         (rest.empty() ? "the end" : quote(rest.substr(0, rest.find('\n')))));
    }

    /// The next character that is not a blank, or 0 at the end.
    char peek() {
        rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
        return rest.empty() ? '\0' : rest[0];
    }

    std::string_view take(std::size_t length) {
        const std::string_view taken = rest.substr(0, length);
        rest.remove_prefix(taken.size());
        return taken;
    }

    std::string take_string() {
        std::string text;
        std::size_t at = 1;
        for (; at < rest.size() && rest[at] != rest[0]; ++at)
            text += rest.substr(rest[at] == '\\' ? ++at : at, 1);
        if (at >= rest.size()) expected("a string that ends");
        const auto as_json = nlohmann::json::parse(take(at + 1), nullptr, false);
        return as_json.is_string() ? as_json.get<std::string>() : text;
    }

    literal take_value(std::size_t depth, std::vector<std::string_view>* sources = nullptr) {
        const char first = peek();
        if (first == '\'' || first == '"') return {.text = take_string()};
        const std::size_t bracket = std::string_view("([{").find(first);
        if (bracket == rest.npos) {
            const std::string_view word = take(rest.find_first_of(",:()[]{}#/`\"' \t\r\n"));
            if (word.empty()) expected("a value");
            return {.text = std::string(word)};
        }
        check_depth(depth);
        literal result{first == '{' ? literal::form::object : literal::form::list};
        const char closer = ")]}"[bracket];
        bool after_key = false;
        for (take(1); peek() != closer || after_key;) {
            const char* start = rest.begin();
            result.items.push_back(take_value(depth + 1));
            if (sources) sources->emplace_back(start, rest.begin());
            after_key = result.is_object() && !after_key;
            if (peek() == (after_key ? ':' : ','))
                take(1);
            else if (after_key || peek() != closer)
                expected(after_key ? "':'" : "',' or " + quote({&closer, 1}));
        }
        take(1);
        return result;
    }
};

} // namespace

std::vector<std::string> literal::keys() const {
    std::vector<std::string> result;
    for (std::int64_t k = 0; is_object() && k < size(); k += 2) result.push_back(items[k].text);
    return result;
}

const literal* literal::find(std::string_view key) const {
    for (std::int64_t k = 0; is_object() && k < size(); k += 2)
        if (items[k].text == key) return &items[k + 1];
    return nullptr;
}

literal parse_literal(std::string_view text, std::vector<std::string_view>* sources) {
    literal_parser parser{text};
    literal result = parser.take_value(1, sources);
    if (parser.peek() != '\0') parser.expected("the end");
    return result;
}

literal parse_json(std::string_view text) {
    if (json_listener listener; nlohmann::json::sax_parse(text, &listener))
        return std::move(listener.open[0].items[0]);
    return parse_literal(text);
}

std::string json_string(std::string_view text) {
    if (std::ranges::all_of(text, [](char c) { return c >= '#' && c != '\\' && c < 0x7F; }))
        return '"' + std::string(text) + '"';
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace cleat::cli
