// Tables of text: CSV, TSV, and columns aligned with spaces. docs/cli.md states the rules.
#pragma once

#include "cli/data/request.hpp"
#include "cli/tables/rows.hpp"

namespace cleat::cli {

array read_table(const blob& file, const read_request& request);
void write_table(const array& data, char separator, const destination& out);
void check_table(const element_type& type, const shape& extents);
updater prepare_table_update(const blob& file, const read_request& request, const array& data);

inline constexpr std::size_t max_title_rows = 10'000;

/// The top of a table as one separator splits it: titles, then a header, then data.
struct table_top {
    /// Titles and comments, and the header as it was written.
    std::vector<table_row> above;
    /// Without the marker, if it is a comment.
    std::optional<table_row> header;
    bool names_every_field = false;
    /// Stands at the first row of data.
    row_reader body;
    /// The first rows from there on, without those that start as comments do.
    std::vector<table_row> sample;
    std::size_t rows_of_numbers = 0;
    bool has_columns = false;
    bool header_fits = false;

    /// What speaks for this separator, the weightiest first.
    auto merit() const {
        return std::tuple(names_every_field, rows_of_numbers, has_columns, header_fits);
    }
};

table_top read_top(std::string_view text, char separator, const read_request& request);

struct table_layout {
    decoded_text file;
    /// Stands at the first row of data.
    row_reader body;
    char decimal = '.';
    /// What --comments said, if anything.
    std::optional<bool> comments;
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

    /// As row_reader::next(), but passes over comments. Throws data_error for a row that does not
    /// fit, or that could as well be a comment.
    bool next_row(row_reader& reader, table_row& row) const;
};

/// Throws data_error where the text can be read in two ways.
table_layout find_layout(const blob& file, const read_request& request);

} // namespace cleat::cli
