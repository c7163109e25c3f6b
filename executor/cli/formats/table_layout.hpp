// Working out how a text table is laid out. docs/cli.md states the rules.
#pragma once

#include "formats/format.hpp"
#include "formats/table_rows.hpp"

namespace cleat::cli {

struct table_layout {
    char separator = ',';
    /// Point or comma.
    decimal_mark decimal = decimal_mark::point;
    /// What --comments said, if anything.
    std::optional<bool> comments;
    /// From the first row of data on, and that row's line.
    std::string_view body;
    std::int64_t first_line = 1;
    /// Every row has this many cells, besides empty ones at its end.
    std::size_t width = 0;
    /// The columns at the left that are empty in every row.
    std::size_t margin = 0;
    /// The columns to read, in the order of the numbers that they give.
    std::vector<std::size_t> columns;
    /// The header gave `columns`, so a row is one element.
    bool by_name = false;
    /// Something shows that the space in a cell such as 1 234 does not part two columns.
    bool spaces_group_digits = false;

    row_reader rows() const { return {body, separator, comments.value_or(true), first_line}; }

    /// Whether a row of the body is a comment. Throws data_error if it could as well be data.
    bool is_comment(const table_row& row) const;
    std::int64_t count_rows() const;
};

/// Throws data_error where the text can be read in two ways.
table_layout find_layout(std::string_view text, const read_request& request);

} // namespace cleat::cli
