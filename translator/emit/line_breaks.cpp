#include "emit/line_breaks.hpp"

#include <algorithm>
#include <array>

namespace cleat::emit {
namespace {

/// A space that may become a line break.
struct gap {
    std::size_t at;
    /// How tightly the two sides belong together.
    std::size_t cost;
    std::size_t nesting;
};

std::vector<gap> find_gaps(std::string_view text) {
    constexpr std::array operators{" : ", " ? ", " || ", " && ", " | ", " ^ ",
                                   " & ", " + ", " - ",  " * ",  " / "};
    constexpr std::array<std::size_t, operators.size()> tightness{1, 2, 3, 4, 5, 6, 7, 8, 8, 9, 9};
    constexpr std::size_t bracket = 10;
    std::vector<gap> gaps;
    std::size_t nesting = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"')
            for (++at; at < text.size() && text[at] != '"';) at += text[at] == '\\' ? 2 : 1;
        if (c == '(' || c == '[' || c == '{') ++nesting;
        if ((c == ')' || c == ']' || c == '}') && nesting > 0) --nesting;
        if (c != ' ' || at == 0) continue;
        const auto* next = std::ranges::find_if(
            operators, [&](const char* token) { return text.substr(at).starts_with(token); });
        if (text[at - 1] == ',' || text[at - 1] == ';')
            gaps.push_back({at, bracket * nesting, nesting});
        else if (next != operators.end())
            gaps.push_back(
                {at, bracket * nesting + tightness.at(next - operators.begin()), nesting});
        else if (text.substr(0, at).ends_with(" ="))
            gaps.push_back({at, bracket * (nesting + 1) + 1, nesting});
    }
    return gaps;
}

} // namespace

std::vector<std::string> break_line(std::string_view text, std::size_t indent) {
    indent = std::min(indent, page_width / 2);
    std::vector<std::string> lines;
    std::size_t start = 0;
    std::size_t margin = indent;
    const std::vector<gap> gaps =
        indent + text.size() > page_width ? find_gaps(text) : std::vector<gap>();
    for (auto next = gaps.begin();
         next != gaps.end() && margin + text.size() - start > page_width;) {
        const std::size_t room = page_width - margin;
        auto best = next;
        for (; next != gaps.end() && next->at <= start + room; ++next)
            if (next->cost <= best->cost || best->at < start + room / 6) best = next;
        lines.push_back(std::string(margin, ' ').append(text.substr(start, best->at - start)));
        start = best->at + 1;
        margin = indent + 4 + 4 * std::min<std::size_t>(best->nesting, 3);
        next = best + 1;
    }
    lines.push_back(std::string(margin, ' ').append(text.substr(start)));
    return lines;
}

} // namespace cleat::emit
