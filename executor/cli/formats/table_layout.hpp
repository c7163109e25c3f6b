// Working out how a text table is laid out: its separator, title, header and decimal mark.
#pragma once

#include "formats/format.hpp"

namespace cleat::cli {

struct table_layout {
    char separator = ',';
    /// Point or comma.
    decimal_mark decimal = decimal_mark::point;
    /// From the first row of data on, and that row's line.
    std::string_view body;
    std::int64_t first_line = 1;
    /// Every row has this many cells, besides empty ones at its end.
    std::size_t width = 0;
    /// The columns at the left that are empty in every row.
    std::size_t margin = 0;
    /// The columns to read, in the order of the numbers that they give.
    std::vector<std::size_t> columns;
    /// The header gave `columns`, so a row is one struct.
    bool by_name = false;
};

/// Throws data_error where the text can be read in two ways.
table_layout find_layout(std::string_view text, const read_request& request);

} // namespace cleat::cli
