#include "formats/table_layout.hpp"

#include "formats/table_numbers.hpp"
#include "formats/table_top.hpp"
#include "formats/text.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace cleat::cli {
namespace {

auto data_rows(const table_top& top) {
    return top.below | std::views::filter([](const table_row& row) { return row.marker == 0; });
}

bool is_rectangular(const table_top& top) {
    auto rows = data_rows(top);
    return std::ranges::all_of(rows,
                               [&](const auto& row) { return row.fits(rows.front().filled); });
}

/// On every line, "1,5" or "1 234" is two columns to one person and one number to another.
bool is_one_column(const table_top& top, const read_request& request) {
    const bool commas = top.separator == ',';
    if ((!commas && top.separator != ' ') || !top.has_columns || top.names_every_field)
        return false;
    const table_row* pair = nullptr;
    bool all_ambiguous = true;
    bool leading_zero = false;
    for (const table_row& row : data_rows(top)) {
        if (!(commas ? is_number(row.text, decimal_mark::comma) : is_number(row.text)))
            return false;
        if (commas && request.decimal != decimal_mark::comma && row.text.find('.') != row.text.npos)
            return false;
        if (row.filled < 2) continue;
        if (!pair) pair = &row;
        all_ambiguous &= is_ambiguous(row.text);
        leading_zero |= row.cells[1].size() > 1 && row.cells[1][0] == '0';
    }
    if (commas && request.decimal != decimal_mark::unknown)
        return request.decimal == decimal_mark::comma;
    const table_row* above = top.above.empty() ? nullptr : &top.above.back();
    const bool one_name = above && above->marker == 0 && above->line + 1 == top.below[0].line &&
                          (above->filled == 1 || above->cells[1].find_first_of("([") == 0);
    if (!pair || leaf_count(request.type) > 1) return false;

    const std::string place = cell_position(pair->line, 0) + ": ";
    const std::string shown = quote(pair->text);
    const std::string if_one = commas ? "--decimal comma" : "--separator none";
    const std::string if_two = commas ? "--decimal point" : "--separator space";
    const bool could_be_one = request.rank <= 1 && (one_name || !top.header_fits);
    const bool one = could_be_one && (one_name || leading_zero || request.rank == 0);
    // Columns are joined at a space only where they cannot be a table.
    if (commas ? could_be_one && all_ambiguous : request.rank > 0 && one == is_rectangular(top))
        throw data_error(place + shown + " is ambiguous; give " + if_one + " if it is " +
                         (commas ? "a fraction" : "one number") + ", or " + if_two +
                         " if it is two columns");
    if (!could_be_one || (commas && leaves_of(request.type)[0].type.kind != scalar_kind::floating))
        return false;
    request.note(place + "read " + shown +
                 (one ? " as one number; " + if_two + " makes it two"
                      : " as two numbers; " + if_one + " makes it one"));
    return one;
}

/// The first of the separators under which the table makes most sense.
table_top choose_separator(std::string_view text, const read_request& request,
                           decimal_mark& decimal) {
    if (request.separator) return read_top(text, *request.separator, request);
    std::vector<table_top> tops;
    for (const char separator : {',', ';', '\t', '|', ' '})
        if (separator == ',' || text.substr(0, 1 << 22).find(separator) != text.npos)
            tops.push_back(read_top(text, separator, request));
    auto best = std::ranges::max_element(tops, {}, &table_top::merit);
    for (; is_one_column(*best, request);
         best = std::ranges::max_element(tops, {}, &table_top::merit)) {
        if (best->separator == ',') decimal = decimal_mark::comma;
        *best = read_top(text, no_separator, request);
    }

    const table_top& by_spaces = tops.back();
    const auto spaced = std::ranges::find_if(best->below, &table_row::has_spaced_digits);
    if (spaced != best->below.end() && best->has_columns && by_spaces.separator == ' ' &&
        by_spaces.merit() == best->merit() && is_rectangular(by_spaces))
        throw data_error("line " + std::to_string(spaced->line) + ": " + quote(spaced->text) +
                         " is ambiguous; give --separator space if spaces part its columns, or "
                         "name the other separator if they group digits");
    return std::move(*best);
}

/// A table with no data may have a header, but nothing that might be data.
void check_empty(const table_top& top, const read_request& request) {
    if (top.above.size() == max_title_rows)
        throw data_error("has no data within the limit of " + counted(max_title_rows, "line") +
                         " from the top");
    int words = 0;
    for (const table_row& row : top.above) {
        if (top.names_every_field) break;
        const bool may_be_data = row.marker == 0
                                     ? ++words > 1
                                     : !request.comments && row.marker_starts_word() &&
                                           row.text.find_first_of("0123456789") != row.text.npos;
        if (may_be_data)
            throw data_error(cell_position(row.line, 0) + ": expected " +
                             expected_value(leaves_of(request.type)[0].type) + ", but found " +
                             quote(row.cells[0]));
    }
    request.note("has no rows of data");
}

/// The width that most rows can have, given that empty cells at a row's end may not count.
void measure(const table_top& top, table_layout& layout) {
    std::vector<const table_row*> rows;
    if (top.header) rows.push_back(&*top.header);
    for (const table_row& row : data_rows(top))
        if (rows.size() <= 100) rows.push_back(&row);
    const auto support = [&](const table_row* one) {
        return std::ranges::count_if(rows, [&](const auto* row) { return row->fits(one->filled); });
    };
    layout.width = (layout.by_name ? rows[0] : std::ranges::max(rows, {}, support))->filled;
    layout.margin = layout.width;
    for (const table_row* row : rows) {
        const auto used = std::ranges::find_if_not(row->cells, &std::string_view::empty);
        layout.margin = std::min<std::size_t>(layout.margin, used - row->cells.begin());
    }
    if (layout.by_name && top.header->marker > 0) layout.margin = 0;
}

void choose_columns(const table_top& top, const read_request& request, table_layout& layout) {
    for (const table_row& row : top.above)
        if (row.marker == 0 && !(top.header && top.header->line == row.line) &&
            row.used() == layout.width - layout.margin)
            request.note("line " + std::to_string(row.line) + ": took " + quote(row.text) +
                         " for a title, not for data");
    if (!layout.by_name) {
        layout.columns.resize(layout.width - layout.margin);
        std::iota(layout.columns.begin(), layout.columns.end(), layout.margin);
        return;
    }
    const std::vector<std::string> names = top.header->names();
    layout.columns = in_context("line " + std::to_string(top.header->line), [&] {
        return match_names(names, leaves_of(request.type), "column");
    });
    std::vector<std::string> unused;
    for (std::size_t k = layout.margin; k < names.size(); ++k)
        if (std::ranges::count(layout.columns, k) == 0) unused.push_back(quote(names[k]));
    if (!unused.empty())
        request.note("left out the columns that " + request.type.name +
                     " has no field for: " + joined(unused));
}

/// The first cell that can be read in only one way decides for the whole table.
decimal_mark find_decimal_mark(const table_layout& layout, const note_sink& note) {
    const auto has = [&](char c) { return layout.body.find(c) != layout.body.npos; };
    const bool commas_in_cells = layout.separator == ',' ? has('"') || has('\'') : has(',');
    if (!commas_in_cells && !(layout.separator == ';' && has('.'))) return decimal_mark::point;

    std::string doubt;
    bool has_comma = false;
    row_reader reader = layout.rows();
    for (table_row row; reader.next(row);) {
        if (layout.is_comment(row)) continue;
        for (const std::size_t column : layout.columns) {
            const std::string_view cell = row.cell(column);
            if (const auto mark = mark_shown_by(cell); mark != decimal_mark::unknown) return mark;
            if (has_comma || !is_ambiguous(cell)) continue;
            has_comma = cell.find(',') != cell.npos;
            if (has_comma || doubt.empty())
                doubt = cell_position(row.line, column) + ": " + quote(cell);
        }
    }
    if (has_comma)
        throw data_error(doubt + " is ambiguous; give --decimal comma if it is a fraction, or "
                                 "--decimal point if the comma groups thousands");
    if (!doubt.empty() && layout.separator == ';')
        note(doubt + " is read as a fraction; --decimal comma makes it thousands");
    return decimal_mark::point;
}

} // namespace

bool table_layout::is_comment(const table_row& row) const {
    if (row.marker == 0 || comments) return row.marker > 0;
    std::size_t numbers = 0;
    bool spoilt = false;
    for (const std::size_t column : columns) {
        if (column == 0) continue;
        numbers += is_number(row.cell(column));
        spoilt |= is_spoilt(row.cell(column));
    }
    const bool word =
        row.marker_starts_word() || (separator != ' ' && row.marker == row.cells[0].size());
    // Where a number belongs in the first cell, "#1,2" is a row that was commented out.
    if (margin > 0 || std::ranges::count(columns, 0) > 0)
        return !word || separator == ' ' || numbers == 0 || !row.fits(width) ||
               numbers + 1 < columns.size() || is_number(row.cells[0].substr(row.marker));
    if (word) return numbers == 0 && !spoilt;
    if (numbers < columns.size() || !row.fits(width)) return true;
    throw data_error("line " + std::to_string(row.line) + ": " + quote(row.text) +
                     " is ambiguous; give --comments on if it is a comment, or --comments off if "
                     "it is data");
}

std::int64_t table_layout::count_rows() const {
    std::int64_t count = 0;
    row_reader reader = rows();
    for (table_row row; reader.next(row);) count += !is_comment(row);
    return count;
}

table_layout find_layout(std::string_view text, const read_request& request) {
    table_layout layout{.decimal = request.decimal, .comments = request.comments};
    const table_top top = choose_separator(text, request, layout.decimal);
    if (top.below.empty()) {
        check_empty(top, request);
        return layout;
    }
    layout.separator = top.separator;
    layout.body = text.substr(top.below[0].start - text.data());
    layout.first_line = top.below[0].line;
    layout.by_name = top.names_every_field || (top.header && has_named_fields(request.type));
    measure(top, layout);
    choose_columns(top, request, layout);
    layout.spaces_group_digits = layout.width - layout.margin > 1 || top.header ||
                                 request.separator || top.separator == no_separator;
    if (layout.decimal == decimal_mark::unknown)
        layout.decimal = find_decimal_mark(layout, request.note);
    return layout;
}

} // namespace cleat::cli
