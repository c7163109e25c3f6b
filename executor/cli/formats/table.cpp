// Tables of text: CSV, TSV, and columns aligned with spaces.
#include "formats/convert.hpp"
#include "formats/table_layout.hpp"
#include "formats/table_numbers.hpp"
#include "formats/table_plain.hpp"
#include "formats/table_rows.hpp"
#include "formats/text.hpp"

#include <algorithm>
#include <utility>

namespace cleat::cli {
namespace {

void store_cell(const scalar_type& type, std::string_view cell, decimal_mark mark, char* to) {
    const bool as_written = mark == decimal_mark::point || cell.find('.') == cell.npos;
    if (as_written && store_text(type, cell, to)) return;
    if (cell.empty()) throw data_error("the cell is empty");
    if (const auto plain = delocalized(cell, mark); plain && store_text(type, *plain, to)) return;
    if (mark_shown_by(cell) != decimal_mark::unknown)
        throw data_error(quote(cell) + " does not fit the table's decimal " +
                         (mark == decimal_mark::point ? "point" : "comma"));
    throw data_error("expected " + expected_value(type) + ", but found " + quote(cell));
}

void check_width(const table_row& row, const table_layout& layout) {
    const auto margin = std::span(row.cells).first(std::min(layout.margin, row.cells.size()));
    const bool in_margin = !std::ranges::all_of(margin, &std::string_view::empty);
    if (row.filled <= layout.width && layout.width <= row.cells.size() && !in_margin) return;
    if (in_margin)
        throw data_error(cell_position(row.line, 0) + ": this column is empty in the rows above");
    throw data_error(cell_position(row.line, std::min(row.filled, layout.width)) +
                     ": the row has " + counted(std::int64_t(row.filled), "cell") +
                     ", but the table has " + counted(std::int64_t(layout.width), "column"));
}

/// One row or one column is a vector, unless a matrix is wanted.
shape grid_shape(std::int64_t rows, std::int64_t columns, const read_request& request) {
    const bool matrix = request.rank >= 2 || leaf_count(request.type) > 1;
    if (rows == 0) return shape(std::max(request.rank, 1), 0);
    if (!matrix && (rows == 1 || columns == 1)) return {rows * columns};
    return {rows, columns};
}

std::int64_t count_rows(const table_layout& layout) {
    std::int64_t rows = 0;
    row_reader reader(layout.body, layout.separator);
    for (table_row row; reader.next(row);) rows += !row.comment;
    return rows;
}

/// Fills the leaves of one element after another, and returns the number of rows.
std::int64_t read_rows(const table_layout& layout, const std::vector<leaf>& leaves,
                       const read_request& request, char* element) {
    plain_row_reader plain(layout, leaves, request.type.size);
    std::int64_t rows = 0;
    bool gap_noted = layout.columns.size() != 1;
    auto field = leaves.begin();
    row_reader reader(layout.body, layout.separator, layout.first_line);
    for (table_row row;; rows += !row.comment) {
        for (plain_run run; (run = plain.read(reader.rest(), element)).rows > 0; rows += run.rows) {
            reader.skip(run.characters, run.rows);
            element += run.bytes;
        }
        const std::int64_t line = reader.line();
        if (!reader.next(row)) return rows;
        if (row.comment) continue;
        if (row.line != line && !std::exchange(gap_noted, true))
            request.note("line " + std::to_string(line) +
                         ": took it for an empty row, not for a missing value");
        check_width(row, layout);
        for (const std::size_t column : layout.columns) {
            try {
                store_cell(field->type, row.cells[column], layout.decimal, element + field->offset);
            } catch (const data_error& problem) {
                throw data_error(cell_position(row.line, column) + ": " + problem.what());
            }
            if (++field != leaves.end()) continue;
            field = leaves.begin();
            element += request.type.size;
        }
    }
}

/// A name that stays one cell of text, to cleat and to a spreadsheet.
std::string header_cell(const std::string& path) {
    if (path.find_first_of(",\t \"\r\n") == path.npos && path.find_first_of("=+-@") != 0)
        return path;
    std::string cell = path.find_first_of("=+-@") == 0 ? "\"'" : "\"";
    for (const char c : path) cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

} // namespace

array read_table(const blob& file, const read_request& request) {
    std::string converted;
    const table_layout layout = find_layout(as_utf8(file.view(), converted), request);
    const std::int64_t columns = std::ssize(layout.columns);
    std::vector<leaf> leaves = leaves_of(request.type);
    if (leaves.empty())
        throw data_error("a table cannot give " + request.type.name + ", which holds no number");

    // The text is read in a single pass, into room for as many elements as it could hold: pages
    // that stay untouched cost nothing. Rows are counted first only where the grouping or the room
    // needs it.
    std::int64_t room = std::ssize(layout.body) / 2 / std::ssize(leaves) + 1;
    const bool row_is_element =
        layout.by_name || (columns == std::ssize(leaves) && request.rank == 1 && !request.extents);
    std::optional<shape> extents;
    if ((leaves.size() > 1 && !row_is_element) || room > (1 << 30) / request.type.size) {
        const std::int64_t rows = count_rows(layout);
        const grouping groups = row_is_element || rows == 0
                                    ? grouping{{rows}, std::ssize(leaves)}
                                    : group_numbers(grid_shape(rows, columns, request), request);
        extents = groups.extents;
        room = std::min(element_count(groups.extents), std::ssize(layout.body) / 2 + 1);
        leaves.resize(groups.numbers_each);
    }
    array result = zeros(request.type, {room + 1}); // One more, for a last row that is cut short.

    const std::int64_t rows = read_rows(layout, leaves, request, result.data.get());
    result.extents =
        extents.value_or(row_is_element ? shape{rows} : grid_shape(rows, columns, request));
    return result;
}

void write_table(const array& data, char separator, const destination& out) {
    const std::vector<leaf> leaves = leaves_of(data.type);
    std::string text;
    if (has_named_fields(data.type))
        for (const leaf& field : leaves)
            text += header_cell(field.path) + (&field == &leaves.back() ? '\n' : separator);

    // A struct takes a row. Plain numbers take a row for each run of the last axis.
    const bool matrix = data.type.form == type_form::scalar && data.extents.size() > 1;
    const std::int64_t per_row = matrix ? data.extents.back() : 1;
    const std::int64_t count = data.count();
    for (std::int64_t k = 0; k < count; ++k) {
        for (const leaf& field : leaves) {
            append_number(text, field.type, load(field.type, data.element(k) + field.offset));
            text += separator;
        }
        if ((k + 1) % per_row == 0 && !leaves.empty()) text.back() = '\n';
        out.drain(text);
    }
    out.write(text);
}

} // namespace cleat::cli
