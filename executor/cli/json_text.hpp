// Small JSON reports, built from the inside out.
#pragma once

#include "formats/json_tokens.hpp"
#include "formats/number.hpp"
#include "formats/text.hpp"

#include <cmath>

namespace cleat::cli {

/// One JSON value, as text.
struct json {
    json(const std::string& value) : text(json_string(value)) {}
    json(const char* value) : text(json_string(value)) {}

    template <class Number>
        requires std::is_arithmetic_v<Number>
    json(Number value) {
        if constexpr (std::is_same_v<Number, bool>)
            text = value ? "true" : "false";
        else if constexpr (std::is_integral_v<Number>)
            text = std::to_string(value);
        else
            append_number(text, {}, value);
        if (!std::isfinite(static_cast<double>(value))) text = json_string(text);
    }

    template <class Item>
    json(const std::vector<Item>& items) {
        for (const Item& item : items) text += (text.empty() ? "" : ", ") + json(item).text;
        text = "[" + text + "]";
    }

    static json object(const std::vector<std::pair<std::string, json>>& members) {
        json result;
        for (const auto& [key, value] : members)
            result.text += (result.text.empty() ? "" : ", ") + json_string(key) + ": " + value.text;
        result.text = "{" + result.text + "}";
        return result;
    }

    std::string text;

private:
    json() = default;
};

} // namespace cleat::cli
