#include "cli/tables/rows.hpp"

namespace cleat::cli {
namespace {

bool is_line_break(char c) { return c == '\n' || c == '\r'; }

bool ends_cell(char c, char separator) {
    return c == separator || is_line_break(c) || (separator == ' ' && c == '\t');
}

std::string_view after_blanks(std::string_view text, char separator) {
    while (text.starts_with(' ') || (text.starts_with('\t') && separator != '\t'))
        text.remove_prefix(1);
    return text;
}

/// What spreadsheets write for a formula that failed, such as #N/A and #DIV/0!, is no comment.
std::size_t marker_length(std::string_view line) {
    if (!line.starts_with('#') && !line.starts_with('%') && !line.starts_with("//")) return 0;
    const std::string_view word = line.substr(0, line.find_first_of(",;| \t\r\n"));
    const bool failed = word.size() > 3 && (word.ends_with('!') || word.ends_with('?')) &&
                        std::ranges::none_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
    if (line[0] == '#' && (failed || word.starts_with("#N/") || word == "#NV")) return 0;
    return std::min(word.find_first_not_of(line[0]), word.size());
}

/// The length of the cell in quotes that `text` starts with. It is 0 if the quotes do not enclose a
/// whole cell, and are therefore part of one. Only double quotes outside a comment can span lines.
std::size_t quoted_length(std::string_view text, char separator, bool in_comment) {
    if (!text.starts_with('"') && !text.starts_with('\'')) return 0;
    const char mark = text[0];
    const char ends[] = {mark, '\r', '\n'};
    const std::string_view stops(ends, mark == '\'' || in_comment ? 3 : 1);
    std::size_t close = text.find_first_of(stops, 1);
    while (close < text.size() - 1 && text[close] == mark && text[close + 1] == mark)
        close = text.find_first_of(stops, close + 2);
    if (close == text.npos || text[close] != mark) return 0;
    std::string_view after = text.substr(close + 1);
    if (separator != ' ') after = after_blanks(after, separator);
    return after.empty() || ends_cell(after[0], separator) ? close + 1 : 0;
}

void take_row(row_reader& reader, table_row& row) {
    const char separator = reader.separator;
    std::string_view rest = after_blanks(reader.rest, separator);
    row.line = reader.line++;
    row.marker = reader.finds_markers ? marker_length(rest) : 0;
    row.cells.clear();
    for (row.filled = 0;; rest = after_blanks(rest.substr(1), separator)) {
        const std::size_t quoted = quoted_length(rest, separator, row.marker > 0);
        const auto* end = std::find_if(rest.begin() + quoted, rest.end(),
                                       [separator](char c) { return ends_cell(c, separator); });
        const std::string_view cell =
            trimmed(quoted ? rest.substr(1, quoted - 2) : std::string_view(rest.begin(), end));
        if (!cell.empty() || quoted || separator != ' ') row.cells.push_back(cell);
        if (!cell.empty()) row.filled = row.cells.size();
        if (quoted) reader.line += std::ranges::count(rest.substr(0, quoted), '\n');
        rest = {end, rest.end()};
        if (rest.empty() || is_line_break(rest[0])) break;
    }
    row.text = trimmed({reader.rest.begin(), rest.begin()});
    // Python on Windows ends lines with CR CR LF, and old Macs with a lone CR.
    const std::size_t line_end = rest.starts_with("\r\r\n") ? 3 : rest.starts_with("\r\n") ? 2 : 1;
    reader.rest = rest.substr(std::min(line_end, rest.size()));
}

} // namespace

std::string table_row::place(std::optional<std::size_t> column) const {
    return "line " + std::to_string(line) +
           (column ? ", column " + std::to_string(*column + 1) : "");
}

bool row_reader::next(table_row& row) {
    for (row.gap = 0; !rest.empty(); ++row.gap) {
        take_row(*this, row);
        if (row.filled > 0) return true;
    }
    return false;
}

bool row_reader::skip_plain_row(std::size_t width) {
    if (rest.empty() || (rest[0] != '-' && (rest[0] < '0' || rest[0] > '9'))) return false;
    const std::size_t end = rest.substr(0, 1 << 12).find('\n');
    const auto has = [&](char c) { return rest.substr(0, end - 1).find(c) != rest.npos; };
    if (end == rest.npos || end < width || has('"') || has('\r')) return false;
    rest.remove_prefix(end + 1);
    ++line;
    return true;
}

} // namespace cleat::cli
