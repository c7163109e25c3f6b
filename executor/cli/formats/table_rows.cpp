#include "formats/table_rows.hpp"

#include "formats/text.hpp"

#include <algorithm>

namespace cleat::cli {
namespace {

bool is_line_break(char c) { return c == '\n' || c == '\r'; }

/// What spreadsheets write for a formula that failed. Such a row is data, not a comment.
bool starts_with_spreadsheet_error(std::string_view text) {
    if (text.starts_with("#N/A") || text.starts_with("#NV")) return true;
    const std::size_t end = text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/0_", 1);
    return end > 1 && end != text.npos && (text[end] == '!' || text[end] == '?');
}

} // namespace

row_reader::row_reader(std::string_view text, char separator, std::int64_t first_line)
    : at_(text.data()), end_(at_ + text.size()), separator_(separator), line_(first_line) {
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

bool row_reader::skip_comment_marker() {
    const std::string_view rest(at_, end_);
    const bool comment = rest.starts_with('%') || rest.starts_with("//") ||
                         (rest.starts_with('#') && !starts_with_spreadsheet_error(rest));
    if (comment) at_ += rest.starts_with("//") ? 2 : 1;
    return comment;
}

/// Leaves a quote that does not enclose the whole cell to be read as part of it.
bool row_reader::take_quoted(std::string_view& cell) {
    const char mark = *at_;
    const char* start = at_;
    const char* close = std::find(start + 1, end_, mark);
    while (end_ - close > 1 && close[1] == mark) close = std::find(close + 2, end_, mark);
    if (close == end_) return false;
    at_ = close + 1;
    skip_blanks();
    const std::string_view inside(start + 1, close);
    const bool whole_cell = at_ == end_ || ends_cell_[static_cast<unsigned char>(*at_)] ||
                            (separator_ == ' ' && at_ != close + 1);
    if (!whole_cell || (mark == '\'' && inside.find_first_of("\r\n") != inside.npos)) {
        at_ = start;
        return false;
    }
    line_ += std::ranges::count(inside, '\n');
    cell = trimmed(inside);
    return true;
}

std::string_view row_reader::take_bare() {
    const char* start = at_;
    const char* stop = start;
    while (stop != end_ && !ends_cell_[static_cast<unsigned char>(*stop)]) ++stop;
    at_ = stop;
    const auto is_plain = [](char c) { return c > ' ' && c < 0x7F; };
    if (start == stop || (is_plain(*start) && is_plain(stop[-1]))) return {start, stop};
    return trimmed({start, stop});
}

void row_reader::take_row(table_row& row) {
    row.line = line_++;
    row.onwards = {at_, end_};
    row.cells.clear();
    row.filled = 0;
    skip_blanks();
    row.comment = skip_comment_marker();
    for (;;) {
        skip_blanks();
        std::string_view cell;
        const bool quoted =
            at_ != end_ && (*at_ == '"' || *at_ == '\'') && !row.comment && take_quoted(cell);
        if (!quoted) cell = take_bare();
        if (!cell.empty() || quoted || separator_ != ' ') row.cells.push_back(cell);
        if (!cell.empty()) row.filled = row.cells.size();
        if (at_ == end_ || is_line_break(*at_)) break;
        if (separator_ != ' ') ++at_;
    }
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
