// The top of a table as one separator splits it: titles, then a header, then data.
#pragma once

#include "cli/data/request.hpp"
#include "cli/tables/rows.hpp"

namespace cleat::cli {

inline constexpr std::size_t max_title_rows = 10'000;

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

} // namespace cleat::cli
