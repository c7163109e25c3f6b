// Reading tables of text: CSV, TSV, and columns aligned with spaces.
#include "formats/convert.hpp"
#include "formats/table_layout.hpp"
#include "formats/table_numbers.hpp"
#include "formats/table_plain.hpp"
#include "formats/table_rows.hpp"
#include "formats/text.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cleat::cli {
namespace {

void check_row(const table_row& row, const table_layout& layout) {
    const auto margin = std::span(row.cells).first(std::min(layout.margin, row.cells.size()));
    const bool in_margin = !std::ranges::all_of(margin, &std::string_view::empty);
    if (row.has_spaced_digits && !layout.spaces_group_digits && is_number(row.cell(layout.margin)))
        throw data_error(cell_position(row.line, layout.margin) + ": " +
                         quote(row.cell(layout.margin)) +
                         " is ambiguous; give --separator if it is one number");
    if (row.fits(layout.width) && !in_margin) return;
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

/// The axes that runs of empty lines mark among the rows: a run of k ends k axes. Nothing unless
/// they mark a regular grid.
std::optional<shape> block_shape(const table_layout& layout, std::size_t axes) {
    std::vector<std::size_t> gaps;
    row_reader reader = layout.rows();
    table_row row;
    for (bool more = true; more;) {
        const std::int64_t line = reader.line();
        more = reader.next(row);
        if (!gaps.empty()) gaps.back() += (more ? row.line : reader.line()) - line;
        if (more && !layout.is_comment(row)) gaps.push_back(0);
    }
    if (gaps.empty() || std::ranges::max(gaps) == 0) return std::nullopt;
    gaps.back() = axes; // Editors trim the end of a file.

    shape extents(axes);
    std::int64_t inner = 1;
    for (std::size_t gap = 1; gap <= axes; ++gap) {
        const auto ends_block = [&](std::size_t k) {
            return gap < axes ? gaps[k] >= gap : k + 1 == gaps.size();
        };
        std::size_t block = 1;
        while (!ends_block(block - 1)) ++block;
        for (std::size_t k = 0; k < gaps.size(); ++k)
            if (ends_block(k) != ((k + 1) % block == 0)) return std::nullopt;
        extents[axes - gap] = std::int64_t(block) / std::exchange(inner, block);
    }
    return extents;
}

/// A last row that is labelled as the total of those above, and is, would pass for data.
void refuse_total(const table_row& row, const array& data) {
    const auto label = std::ranges::find_if(row.cells, [](std::string_view cell) {
        const std::string word = lowercase(cell);
        return word.find("total") != word.npos || word.starts_with("sum");
    });
    const std::int64_t last = data.count() - 1;
    if (label == row.cells.end() || last < 2) return;
    for (const leaf& field : leaves_of(data.type)) {
        const auto at = [&](std::int64_t k) {
            return to_double(load(field.type, data.element(k) + field.offset));
        };
        double sum = 0;
        for (std::int64_t k = 0; k < last; ++k) sum += at(k);
        if (std::abs(sum - at(last)) < 1e-6 * std::abs(sum))
            throw data_error("line " + std::to_string(row.line) + ": " + quote(*label) +
                             " is the sum of the rows above; remove the row, or give it another "
                             "label if it is data");
    }
}

/// Fills the leaves of one element after another, and returns the number of rows. `last` gets the
/// last row that was not plain.
std::int64_t read_rows(const table_layout& layout, const std::vector<leaf>& leaves,
                       const read_request& request, char* element, table_row& last) {
    plain_row_reader plain(layout, leaves, request.type.size);
    std::int64_t rows = 0;
    bool gap_noted = layout.columns.size() != 1 || request.rank > 1 + !layout.by_name;
    auto field = leaves.begin();
    row_reader reader = layout.rows();
    for (table_row row;;) {
        for (plain_run run; (run = plain.read(reader.rest(), element)).rows > 0; rows += run.rows) {
            reader.skip(run.characters, run.rows);
            element += run.bytes;
        }
        const std::int64_t line = reader.line();
        if (!reader.next(row)) return rows;
        if (layout.is_comment(row)) continue;
        if (row.line != line && !std::exchange(gap_noted, true))
            request.note("line " + std::to_string(line) +
                         ": took it for an empty row, not for a missing value");
        check_row(row, layout);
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
        ++rows;
        std::swap(row, last);
    }
}

} // namespace

array read_table(const blob& file, const read_request& request) {
    check_table(request.type, {});
    std::string converted;
    const table_layout layout = find_layout(as_utf8(file.view(), converted), request);
    if (layout.body.empty()) return zeros(request.type, grid_shape(0, 0, request));
    const std::int64_t columns = std::ssize(layout.columns);
    std::vector<leaf> leaves = leaves_of(request.type);

    // The text is read in a single pass, into room for as many elements as it could hold: pages
    // that stay untouched cost nothing. Rows are counted first only where the grouping or the room
    // needs it.
    std::int64_t room = std::ssize(layout.body) / 2 / std::ssize(leaves) + 1;
    const bool fits_row = columns == std::ssize(leaves) && !request.extents;
    const bool row_is_element = layout.by_name || (fits_row && request.rank == 1);
    std::optional<shape> extents;
    if (layout.by_name || (fits_row && columns > 1 && request.type.form != type_form::complex)) {
        if (request.rank > 1 && !request.extents) extents = block_shape(layout, request.rank);
    } else if (leaves.size() == 1 && request.rank > 2 && !request.extents) {
        if ((extents = block_shape(layout, request.rank - 1))) extents->push_back(columns);
    }
    if (extents) {
        room = element_count(*extents);
    } else if ((leaves.size() > 1 && !row_is_element) || room > (1 << 30) / request.type.size) {
        const std::int64_t rows = layout.count_rows();
        const grouping groups = row_is_element || rows == 0
                                    ? grouping{{rows}, std::ssize(leaves)}
                                    : group_numbers(grid_shape(rows, columns, request), request);
        extents = groups.extents;
        room = element_count(groups.extents);
        leaves.resize(groups.numbers_each);
    }
    room = std::min(room, std::ssize(layout.body) / 2 + 1);
    array result = zeros(request.type, {room + 1}); // One more, for a last row that is cut short.

    table_row last;
    const std::int64_t rows = read_rows(layout, leaves, request, result.data.get(), last);
    result.extents =
        extents.value_or(row_is_element ? shape{rows} : grid_shape(rows, columns, request));
    if (layout.by_name) refuse_total(last, result);
    return result;
}

} // namespace cleat::cli
