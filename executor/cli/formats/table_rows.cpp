#include "formats/table_rows.hpp"

#include "formats/text.hpp"

namespace cleat::cli {
namespace {

bool is_line_break(char c) { return c == '\n' || c == '\r'; }

bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// What spreadsheets write for a formula that failed, such as #N/A and #DIV/0!, is no comment.
std::size_t marker_length(std::string_view line) {
    if (line.find_first_of("#%") != 0 && !line.starts_with("//")) return 0;
    const std::string_view word = line.substr(0, line.find_first_of(",;| \t\r\n"));
    const bool failed = word.size() > 3 && (word.ends_with('!') || word.ends_with('?')) &&
                        std::ranges::none_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
    if (line[0] == '#' && (failed || word.starts_with("#N/") || word == "#NV")) return 0;
    return std::min(word.find_first_not_of(line[0]), word.size());
}

} // namespace

row_reader::row_reader(std::string_view text, char separator, bool markers, std::int64_t first_line)
    : at_(text.data()), end_(at_ + text.size()), separator_(separator), markers_(markers),
      line_(first_line) {
    for (const char c : {separator, '\n', '\r'}) ends_cell_[static_cast<unsigned char>(c)] = true;
    if (separator == ' ') ends_cell_[static_cast<unsigned char>('\t')] = true;
}

bool row_reader::next(table_row& row) {
    while (at_ != end_) {
        take_row(row);
        if (row.filled > 0) return true;
    }
    return false;
}

void row_reader::skip_blanks() {
    while (at_ != end_ && (*at_ == ' ' || (*at_ == '\t' && separator_ != '\t'))) ++at_;
}

/// Leaves a quote that does not enclose the whole cell to be read as part of it.
bool row_reader::take_quoted(table_row& row) {
    if (at_ == end_ || (*at_ != '"' && *at_ != '\'')) return false;
    const char mark = *at_;
    const char* start = at_;
    const bool one_line = mark == '\'' || row.marker > 0;
    const char* limit = one_line ? std::find_if(start, end_, is_line_break) : end_;
    const char* close = std::find(start + 1, limit, mark);
    while (limit - close > 1 && close[1] == mark) close = std::find(close + 2, limit, mark);
    if (close == limit) return false;
    at_ = close + 1;
    skip_blanks();
    const std::string_view inside(start + 1, close);
    const bool whole_cell = at_ == end_ || ends_cell_[static_cast<unsigned char>(*at_)] ||
                            (separator_ == ' ' && at_ != close + 1);
    if (!whole_cell) {
        at_ = start;
        return false;
    }
    line_ += std::ranges::count(inside, '\n');
    row.cells.push_back(trimmed(inside));
    return true;
}

void row_reader::take_bare(table_row& row) {
    const char* start = at_;
    for (; at_ != end_ && !ends_cell_[static_cast<unsigned char>(*at_)]; ++at_)
        row.has_spaced_digits |=
            *at_ == ' ' && end_ - at_ > 1 && is_digit(at_[-1]) && is_digit(at_[1]);
    const std::string_view cell = trimmed({start, at_});
    if (!cell.empty() || separator_ != ' ') row.cells.push_back(cell);
}

void row_reader::take_row(table_row& row) {
    row.line = line_++;
    row.start = at_;
    row.cells.clear();
    row.filled = 0;
    row.has_spaced_digits = false;
    skip_blanks();
    row.marker = markers_ ? marker_length(rest().substr(0, 80)) : 0;
    for (;;) {
        skip_blanks();
        if (!take_quoted(row)) take_bare(row);
        if (!row.cells.empty() && !row.cells.back().empty()) row.filled = row.cells.size();
        if (at_ == end_ || is_line_break(*at_)) break;
        if (separator_ != ' ') ++at_;
    }
    row.text = trimmed({row.start, at_});
    row.has_spaced_digits &= row.marker == 0;
    if (at_ == end_) return;
    // Python on Windows ends lines with CR CR LF, and old Macs with a lone CR.
    const char* after_returns =
        std::find_if(at_, std::min(at_ + 2, end_ - 1), [](char c) { return c != '\r'; });
    at_ = (*after_returns == '\n' ? after_returns : at_) + 1;
}

std::string cell_position(std::int64_t line, std::size_t cell) {
    return "line " + std::to_string(line) + ", column " + std::to_string(cell + 1);
}

} // namespace cleat::cli
