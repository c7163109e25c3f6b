// Splitting a text table into rows and cells. Cells are views of the text, so that an update can
// replace some and keep every other byte.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cleat::cli {

/// As a separator, it makes each line one cell.
inline constexpr char no_separator = '\n';

struct table_row {
    /// The line that the row starts on, from 1, and that line's first character.
    std::int64_t line = 0;
    const char* start = nullptr;
    /// Without the blanks around it.
    std::string_view text;
    /// Without their quotes and the blanks around them.
    std::vector<std::string_view> cells;
    /// The cells up to the last one that is not empty.
    std::size_t filled = 0;
    /// The length of the #, % or // that the row starts with.
    std::size_t marker = 0;
    /// A cell that is not in quotes has a space between two digits.
    bool has_spaced_digits = false;

    std::string_view cell(std::size_t column) const { return column < filled ? cells[column] : ""; }
    std::size_t used() const { return cells.size() - std::ranges::count(cells, ""); }
    bool fits(std::size_t width) const { return filled <= width && width <= cells.size(); }
    std::vector<std::string> names() const { return {cells.data(), cells.data() + filled}; }
    /// As in #ff0000.
    bool marker_starts_word() const { return cells[0].size() > marker && cells[0][marker] > ' '; }
};

class row_reader {
public:
    /// A space as the separator stands for any run of spaces and tabs.
    row_reader(std::string_view text, char separator, bool markers, std::int64_t first_line = 1);

    /// Reads the next row that has anything in it.
    bool next(table_row& row);

    /// Passes over whole lines that were read in another way.
    void skip(std::size_t characters, std::int64_t lines) {
        at_ += characters;
        line_ += lines;
    }

    std::string_view rest() const { return {at_, end_}; }
    /// The line that the next row would start on.
    std::int64_t line() const { return line_; }

private:
    void skip_blanks();
    bool take_quoted(table_row& row);
    void take_bare(table_row& row);
    void take_row(table_row& row);

    const char* at_;
    const char* end_;
    char separator_;
    bool markers_;
    std::int64_t line_;
    bool ends_cell_[256] = {};
};

/// "line 3, column 2", where `cell` counts from 0.
std::string cell_position(std::int64_t line, std::size_t cell);

} // namespace cleat::cli
