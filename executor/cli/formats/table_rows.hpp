// Splitting a text table into rows and cells.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cleat::cli {

struct table_row {
    /// The line that the row starts on, from 1.
    std::int64_t line = 0;
    /// The row and everything after it.
    std::string_view onwards;
    /// Without their quotes and the spaces around them.
    std::vector<std::string_view> cells;
    /// The cells up to the last one that is not empty.
    std::size_t filled = 0;
    bool comment = false;
};

class row_reader {
public:
    /// A space as the separator stands for any run of spaces and tabs.
    row_reader(std::string_view text, char separator, std::int64_t first_line = 1);

    /// Reads the next row that has anything in it. A comment's cells follow its marker.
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
    bool skip_comment_marker();
    bool take_quoted(std::string_view& cell);
    std::string_view take_bare();
    void take_row(table_row& row);

    const char* at_;
    const char* end_;
    char separator_;
    std::int64_t line_;
    bool ends_cell_[256] = {};
};

/// "line 3, column 2", where `cell` counts from 0.
std::string cell_position(std::int64_t line, std::size_t cell);

} // namespace cleat::cli
