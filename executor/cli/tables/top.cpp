// Telling a table's titles and header from its data.
#include "cli/tables/cells.hpp"
#include "cli/tables/table.hpp"

#include <span>

namespace cleat::cli {
namespace {

/// The layout is judged by so much of the table. Every later row is held to it.
constexpr std::size_t sample_rows = 100;
constexpr std::size_t sample_bytes = 1 << 18;

struct judged_row : table_row {
    /// The cells that are numbers or enumerators. A comment has none.
    std::size_t values = 0;

    bool is_all_values() const { return values == used(); }
};

using judged_rows = std::vector<judged_row>;

judged_rows take_rows(row_reader reader, const std::vector<leaf>& leaves) {
    scalar_type any_field;
    for (const leaf& field : leaves)
        any_field.enumerators.insert(field.type.enumerators.begin(), field.type.enumerators.end());
    const auto is_value = [&](std::string_view cell) {
        // Between blanks, the comma of "1, 2" is the separator and no decimal mark.
        const bool stray_comma = (reader.separator == ' ' || reader.separator == '\t') &&
                                 (cell.starts_with(',') || cell.ends_with(','));
        return !stray_comma && (is_number(cell) || parse_number(any_field, cell));
    };
    judged_rows rows;
    std::size_t since_numbers = 0;
    std::size_t bytes = 0;
    for (judged_row row; rows.size() < max_title_rows && since_numbers < sample_rows &&
                         (bytes < sample_bytes || rows.size() < 10) && reader.next(row);) {
        row.values = row.marker > 0 ? 0 : std::ranges::count_if(row.cells, is_value);
        since_numbers += since_numbers > 0 || row.is_all_values();
        if (row.marker == 0) bytes += row.text.size();
        rows.push_back(row);
    }
    return rows;
}

/// A comment's words, which may be a header.
table_row unmarked(table_row row, char separator) {
    row.cells[0] = trimmed(row.cells[0].substr(row.marker));
    if (row.marker > 0 && separator == ' ' && row.cells[0].empty()) {
        row.cells.erase(row.cells.begin());
        --row.filled;
    }
    return row;
}

/// How many of the element's numbers the row has a name for. Fields may be called inf or nan, so a
/// row of numbers counts too, where it has exactly their names.
std::size_t fields_named(const table_row& row, const std::vector<leaf>& fields, bool exactly) {
    const std::vector<std::string> names = row.names();
    if (std::ranges::equal(names, fields, {}, {}, &leaf::path)) return fields.size();
    return in_context(row.place(), [&] {
        return std::ranges::count_if(fields, [&](const leaf& field) {
            return exactly ? std::ranges::count(names, field.path) > 0
                           : find_name(names, field.path).has_value();
        });
    });
}

/// "2024 results", as a title might be.
bool is_sentence(const table_row& row) {
    return contains(row.text, " ") &&
           std::ranges::count_if(row.text, [](char c) { return c >= 'a' && c <= 'z'; }) > 3;
}

/// The last row above the numbers that names every field and is as wide as they are. A comment
/// counts only above all data, and where no other row does.
std::optional<std::size_t> find_named_header(const judged_rows& rows, char separator,
                                             const std::vector<leaf>& fields) {
    std::optional<std::size_t> found;
    bool is_too_late_for_comment = false;
    for (std::size_t k = 0; k < rows.size() && !fields.empty(); ++k) {
        const bool is_numbers = rows[k].is_all_values();
        const table_row row = unmarked(rows[k], separator);
        is_too_late_for_comment |= row.marker == 0 && is_spoilt(row.cells[0]) && !is_sentence(row);
        if (row.filled < fields.size() || fields_named(row, fields, is_numbers) < fields.size()) {
            if (found ? rows[k].values > 0 || (row.marker > 0 && rows[k].marker_starts_word())
                      : is_numbers)
                break;
            continue;
        }
        if (found && is_numbers) break;
        if (row.marker > 0 && is_too_late_for_comment) continue;
        const std::span below = std::span(rows).subspan(k + 1);
        const auto next = std::ranges::find_if(below, &judged_row::values);
        if (next == below.end() || next->fits(row.filled)) found = k;
        is_too_late_for_comment |= found && row.marker == 0;
    }
    return found;
}

/// The data starts at the first row of numbers, or at a faulty row above it. So a typo in the
/// first row is reported, and "Run, 7" above a wider table or a header is a title.
std::size_t first_data_row(const judged_rows& rows) {
    auto numbers = std::ranges::find_if(rows, &judged_row::is_all_values);
    if (numbers == rows.end()) numbers = std::ranges::find_if(rows, &judged_row::values);
    auto first = numbers;
    bool above_header = false;
    for (auto row = numbers; numbers != rows.end() && row != rows.begin();) {
        if ((--row)->marker > 0) continue;
        const bool fits = numbers->fits(row->filled);
        const bool is_numeric = row->values > 0 || std::ranges::any_of(row->cells, is_spoilt);
        const bool is_data = above_header ? fits && is_number(row->cells[0])
                                          : (fits && is_numeric) || is_spoilt(row->cells[0]);
        if (is_data && !((row->filled == 1 || above_header) && is_sentence(*row))) first = row;
        // Right below a single column's name, "about 1.5" is data, and "Version 1.5" a title.
        const std::string_view last_word = row->text.substr(row->text.rfind(' ') + 1);
        if (fits && row + 1 == first && row->filled == 1 && row != rows.begin() && row->gap == 0 &&
            !(row->text[0] >= 'A' && row->text[0] <= 'Z') && is_number(last_word) &&
            last_word.find_first_of(".,") != last_word.npos)
            first = row;
        above_header |= fits && !is_numeric && row->filled > 1;
    }
    return first - rows.begin();
}

/// The last row above the data that has columns too. A comment must name a field, and a title
/// below a header that names none shows that it was a title as well.
std::optional<table_row> find_other_header(const std::vector<table_row>& above,
                                           const table_row& data, char separator,
                                           const std::vector<leaf>& fields) {
    std::optional<table_row> header;
    for (const table_row& written : above) {
        const table_row row = unmarked(written, separator);
        if (row.marker > 0 ? data.fits(row.filled) && fields_named(row, fields, false) > 0
                           : row.used() >= std::min<std::size_t>(data.used(), 2))
            header = row;
        else if (row.marker == 0 && header && fields_named(*header, fields, false) == 0)
            header.reset();
    }
    return header;
}

} // namespace

table_top read_top(std::string_view text, char separator, const read_request& request) {
    table_top top{.body = {text, separator, request.table.comments.value_or(true)}};
    std::vector<leaf> fields = leaves_of(request.type);
    const judged_rows rows = take_rows(top.body, fields);
    if (!has_named_fields(request.type) && request.type.form != type_form::complex) fields.clear();

    const std::optional<std::size_t> named = find_named_header(rows, separator, fields);
    const std::size_t first = named ? *named + 1 : first_data_row(rows);
    while (top.above.size() < first) top.body.next(top.above.emplace_back());
    top.names_every_field = named.has_value();
    if (named)
        top.header = unmarked(rows[*named], separator);
    else if (first < rows.size())
        top.header = find_other_header(top.above, rows[first], separator, fields);

    const std::span below = std::span(rows).subspan(first);
    top.rows_of_numbers = std::ranges::count_if(below, &judged_row::is_all_values);
    for (const judged_row& row : below) {
        if (row.marker == 0) top.sample.push_back(row);
        if (top.rows_of_numbers > 0 ? !row.is_all_values() : row.values == 0) continue;
        top.has_columns |= row.used() > 1;
        top.header_fits |= top.header && row.fits(top.header->filled);
    }
    return top;
}

} // namespace cleat::cli
