// The top of a table as one separator splits it: titles, then a header, then data.
#pragma once

#include "formats/format.hpp"
#include "formats/table_rows.hpp"

namespace cleat::cli {

inline constexpr std::size_t max_title_rows = 10'000;

struct table_top {
    char separator = ',';
    /// Titles and comments.
    std::vector<table_row> above;
    /// Without the marker, if it is a comment.
    std::optional<table_row> header;
    /// The first rows of data, and the comments among them.
    std::vector<table_row> below;

    // What speaks for this separator, the weightiest first.
    bool names_every_field = false;
    std::size_t rows_of_numbers = 0;
    bool has_columns = false;
    bool header_fits = false;

    auto merit() const {
        return std::tuple(names_every_field, rows_of_numbers, has_columns, header_fits);
    }
};

table_top read_top(std::string_view text, char separator, const read_request& request);

} // namespace cleat::cli
