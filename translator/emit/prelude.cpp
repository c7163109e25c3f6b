#include "emit/prelude.hpp"

#include "support/support_text.hpp"

#include <vector>

namespace cleat::emit {
namespace {

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        parts.push_back(text.substr(0, text.find(separator)));
        text.remove_prefix(std::min(text.size(), parts.back().size() + separator.size()));
    }
    return parts;
}

std::vector<std::string> helpers_in(std::string_view line) {
    std::vector<std::string> names;
    for (std::size_t at = 0; (at = line.find("cleat_", at)) != std::string_view::npos;
         at += names.back().size())
        names.emplace_back(line.substr(at, line.find('(', at) - at));
    return names;
}

} // namespace

std::string prelude_for(std::set<std::string> helpers) {
    std::string text;
    for (auto paragraphs = split(prelude_text, "\n\n"); !paragraphs.empty();
         paragraphs.pop_back()) {
        bool is_used = false;
        std::set<std::string> named;
        std::string whole = "\n";
        for (const std::string_view line : split(paragraphs.back(), "\n")) {
            const std::vector<std::string> names = helpers_in(line);
            const bool defines = line.starts_with("static ") || line.starts_with("#define ");
            is_used = is_used || (defines && helpers.contains(names.at(0)));
            named.insert(names.begin(), names.end());
            whole += std::string(line) + "\n";
        }
        if (!is_used) continue;
        helpers.merge(named);
        text.insert(0, whole);
    }
    return text;
}

std::string function_for(const ir::stmt& s) {
    return (ir::is_narrow_atomic(s) ? "cleat_narrow_" : "") + std::string(s.called->name);
}

} // namespace cleat::emit
