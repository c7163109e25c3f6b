// Splitting a table into rows and cells. Cells are views of the text, so that an update can replace
// some and keep every other byte. Debian's CSV libraries give only copies, and none of them splits
// at runs of spaces.
#pragma once

#include "cli/data/text.hpp"

namespace cleat::cli {

/// As a separator, it makes each line one cell.
inline constexpr char no_separator = '\n';

struct table_row {
    /// The line that the row starts on, from 1, and the number of empty rows just above it.
    std::int64_t line = 0;
    std::int64_t gap = 0;
    /// Without the blanks around it.
    std::string_view text;
    /// Without their quotes and the blanks around them.
    std::vector<std::string_view> cells;
    /// The cells up to the last one that is not empty.
    std::size_t filled = 0;
    /// The length of the #, % or // that the row starts with.
    std::size_t marker = 0;

    std::string_view cell(std::size_t column) const { return column < filled ? cells[column] : ""; }
    std::size_t used() const { return cells.size() - std::ranges::count(cells, ""); }
    bool fits(std::size_t width) const { return filled <= width && width <= cells.size(); }
    std::vector<std::string> names() const { return {cells.data(), cells.data() + filled}; }
    /// As in #ff0000.
    bool marker_starts_word() const { return cells[0].size() > marker && cells[0][marker] > ' '; }

    /// "line 3", or "line 3, column 2", where `column` counts from 0.
    std::string place(std::optional<std::size_t> column = {}) const;
};

/// A position in a table.
struct row_reader {
    std::string_view rest;
    /// A space stands for any run of spaces and tabs.
    char separator = ',';
    bool finds_markers = true;
    std::int64_t line = 1;

    /// Reads the next row that has anything in it. At the end it sets only the gap, and is false.
    bool next(table_row& row);

    /// The quick way past a line that is surely one row of data, and long enough for `width` cells.
    bool skip_plain_row(std::size_t width);
};

} // namespace cleat::cli
