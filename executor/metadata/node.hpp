// A JSON value that knows its path, so that every complaint can name it.
#pragma once

#include "metadata/read.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>
#include <span>

namespace cleat::metadata {

class node {
public:
    node(const nlohmann::json& value, std::string path) : value_(&value), path_(std::move(path)) {}

    [[noreturn]] void refuse(const std::string& reason) const {
        throw format_error(path_ + ": " + reason);
    }

    const nlohmann::json& value() const { return *value_; }

    std::optional<node> find(const std::string& key) const {
        expect(value_->is_object(), "an object");
        const auto member = value_->find(key);
        if (member == value_->end()) return std::nullopt;
        return node(*member, path_ + "." + key);
    }

    node operator[](const std::string& key) const {
        std::optional<node> member = find(key);
        if (!member) throw format_error(path_ + "." + key + ": missing");
        return std::move(*member);
    }

    std::vector<node> items() const {
        expect(value_->is_array(), "an array");
        std::vector<node> result;
        for (const nlohmann::json& item : *value_)
            result.emplace_back(item, path_ + "[" + std::to_string(result.size()) + "]");
        return result;
    }

    std::vector<std::string> keys() const {
        expect(value_->is_object(), "an object");
        std::vector<std::string> result;
        for (auto member = value_->begin(); member != value_->end(); ++member)
            result.push_back(member.key());
        return result;
    }

    const std::string& text() const {
        expect(value_->is_string(), "a string");
        return value_->get_ref<const std::string&>();
    }

    std::int64_t integer(std::int64_t low = 0,
                         std::int64_t high = std::numeric_limits<std::int64_t>::max()) const {
        expect(value_->is_number_integer(), "an integer");
        const auto result = value_->get<std::int64_t>();
        if ((value_->is_number_unsigned() && result < 0) || result < low || result > high)
            refuse(value_->dump() + " is outside " + std::to_string(low) + ".." +
                   std::to_string(high));
        return result;
    }

    int small_integer(int low = 0, std::int64_t high = std::numeric_limits<int>::max()) const {
        return static_cast<int>(integer(low, high));
    }

    /// Leaves `target` as it is where the key is absent.
    template <class Integer>
    void read_optional(const std::string& key, Integer& target, std::int64_t low = 0,
                       std::int64_t high = std::numeric_limits<Integer>::max()) const {
        if (const auto member = find(key))
            target = static_cast<Integer>(member->integer(low, high));
    }

    /// False where the key is absent.
    bool flag(const std::string& key) const {
        const std::optional<node> member = find(key);
        if (!member) return false;
        member->expect(member->value_->is_boolean(), "true or false");
        return member->value_->get<bool>();
    }

    template <class Enumeration>
    Enumeration one_of(std::span<const char* const> names) const {
        const auto found = std::ranges::find(names, text());
        if (found == names.end()) refuse("unknown value \"" + text() + "\"");
        return static_cast<Enumeration>(found - names.begin());
    }

private:
    void expect(bool holds, const std::string& what) const {
        if (!holds) refuse("expected " + what + ", found " + value_->type_name());
    }

    const nlohmann::json* value_;
    std::string path_;
};

} // namespace cleat::metadata
