// The quick path through a table: runs of rows that hold plain numbers and nothing else.
#pragma once

#include "formats/table_layout.hpp"

#include <deque>
#include <future>

namespace cleat::cli {

/// Rows of one line each, and the room that they took in the text and in the result.
struct plain_run {
    std::int64_t rows = 0;
    std::size_t characters = 0;
    std::size_t bytes = 0;
};

/// It only ever saves time: a row that it has any doubt of is left to the caller. In a large table
/// other threads read ahead, each from a line in its own part of the text.
class plain_row_reader {
public:
    plain_row_reader(const table_layout& layout, const std::vector<leaf>& leaves,
                     std::int64_t element_size);

    /// Reads the plain rows, if any, that `rest` starts with. That is a tail of the table's body.
    plain_run read(std::string_view rest, char* to);

private:
    struct column {
        const scalar_type* type = nullptr;
        /// From the row's first element.
        std::int64_t offset = 0;
    };

    struct part {
        std::string_view text;
        blob elements;
        std::future<plain_run> run;
    };

    bool read_row(std::string_view line, char* to) const;
    plain_run read_rows(std::string_view text, char* to) const;

    char separator_;
    bool decimal_comma_;
    /// Empty where the layout allows no quick path.
    std::vector<column> columns_;
    std::size_t row_bytes_;
    std::deque<part> ahead_;
};

} // namespace cleat::cli
