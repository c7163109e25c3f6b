// Working out where a table's numbers are, and how they are written.
#include "cli/tables/cells.hpp"
#include "cli/tables/table.hpp"

namespace cleat::cli {
namespace {

[[noreturn]] void refuse_ambiguous(const std::string& place, std::string_view text,
                                   const std::string& remedy) {
    throw data_error(place + ": " + quote(text) + " is ambiguous; give " + remedy);
}

bool is_rectangular(const table_top& top) {
    return std::ranges::all_of(
        top.sample, [&](const table_row& row) { return row.fits(top.sample[0].filled); });
}

/// On every line, "1,5" or "1 234" is two columns to one person and one number to another.
bool is_one_column(const table_top& top, const read_request& request) {
    const bool commas = top.body.separator == ',';
    const auto is_one_number = [&](const table_row& row) {
        if (!commas) return top.body.separator == ' ' && is_number(row.text);
        return is_number(row.text, ',') &&
               (request.table.decimal == ',' || !contains(row.text, "."));
    };
    if (!top.has_columns || top.names_every_field ||
        !std::ranges::all_of(top.sample, is_one_number))
        return false;
    if (commas && request.table.decimal) return request.table.decimal == ',';
    std::vector<table_row> pairs = top.sample;
    std::erase_if(pairs, [](const table_row& row) { return row.filled < 2; });
    if (pairs.empty() || leaf_count(request.type) > 1) return false;

    const table_row* above = top.above.empty() ? nullptr : &top.above.back();
    const bool has_one_name = above && above->marker == 0 && top.sample[0].gap == 0 &&
                              (above->filled == 1 || above->cells[1].find_first_of("([") == 0);
    const bool has_leading_zero = std::ranges::any_of(pairs, [](const table_row& row) {
        return row.cells[1].size() > 1 && row.cells[1][0] == '0';
    });
    const bool is_table = is_rectangular(top);
    const bool may_be_one =
        (request.rank <= 1 || (!commas && !is_table)) && (has_one_name || !top.header_fits);
    const bool is_one = may_be_one && (has_one_name || has_leading_zero || request.rank == 0);
    const std::string if_one = commas ? "--decimal comma" : "--separator none";
    const std::string if_two = commas ? "--decimal point" : "--separator space";
    // Columns are joined at a space only where they cannot be a table.
    if (commas ? may_be_one && std::ranges::all_of(pairs, is_ambiguous, &table_row::text)
               : request.rank > 0 && is_one == is_table)
        refuse_ambiguous(pairs[0].place(0), pairs[0].text,
                         if_one + " if it is one number, or " + if_two + " if it is two columns");
    if (!(may_be_one || has_one_name) || (commas && !leaves_of(request.type)[0].type.is_real()))
        return false;
    request.note(pairs[0].place(0) + ": read " + quote(pairs[0].text) +
                 (is_one ? " as one number; " + if_two + " makes it two"
                         : " as two numbers; " + if_one + " makes it one"));
    return is_one;
}

/// The first of the separators under which the table makes most sense.
table_top choose_separator(std::string_view text, const read_request& request,
                           std::optional<char>& decimal) {
    if (request.table.separator) return read_top(text, *request.table.separator, request);
    std::vector<table_top> tops;
    for (const char separator : {',', ';', '\t', '|', ' '})
        if (separator == ',' || text.substr(0, 1 << 22).find(separator) != text.npos)
            tops.push_back(read_top(text, separator, request));
    const auto best = [&] { return std::ranges::max_element(tops, {}, &table_top::merit); };
    while (is_one_column(*best(), request)) {
        if (best()->body.separator == ',') decimal = ',';
        *best() = read_top(text, no_separator, request);
    }

    table_top& chosen = *best();
    const table_top& by_spaces = tops.back();
    if (chosen.has_columns && by_spaces.body.separator == ' ' &&
        by_spaces.merit() == chosen.merit() && is_rectangular(by_spaces) &&
        by_spaces.sample[0].used() != chosen.sample[0].used() && !chosen.names_every_field)
        refuse_ambiguous(chosen.sample[0].place(), chosen.sample[0].text,
                         "--separator space if spaces part its columns, or name the other "
                         "separator if they group digits");
    return std::move(chosen);
}

/// A table with no data may have a header, but nothing that might be data.
void check_empty(const table_top& top, const read_request& request) {
    if (top.above.size() == max_title_rows)
        throw data_error("has no data within the limit of " + counted(max_title_rows, "line") +
                         " from the top");
    int words = 0;
    for (const table_row& row : top.above)
        if (row.marker == 0 ? ++words > 1
                            : !request.table.comments && row.marker_starts_word() &&
                                  row.text.find_first_of("0123456789") != row.text.npos)
            throw data_error(row.place(0) + ": expected " +
                             expected_value(leaves_of(request.type)[0].type) + ", but found " +
                             quote(row.cells[0]));
}

/// The header says how wide the table is, or else the first row does.
void measure(const table_top& top, table_layout& layout) {
    const bool by_header = layout.by_name || (top.header && top.sample[0].fits(top.header->filled));
    layout.margin = layout.width = (by_header ? *top.header : top.sample[0]).filled;
    const auto narrow_margin = [&](const table_row& row) {
        const auto used = std::ranges::find_if_not(row.cells, &std::string_view::empty);
        layout.margin = std::min<std::size_t>(layout.margin, used - row.cells.begin());
    };
    std::ranges::for_each(top.sample, narrow_margin);
    if (by_header) narrow_margin(*top.header);
    if (layout.by_name && top.header->marker > 0) layout.margin = 0;
}

void choose_columns(const table_top& top, const read_request& request, table_layout& layout) {
    for (const table_row& row : top.above)
        if (row.marker == 0 && !(top.header && top.header->line == row.line) &&
            row.used() == layout.width - layout.margin)
            request.note(row.place() + ": took " + quote(row.text) + " for a title, not for data");
    if (layout.by_name)
        layout.columns = in_context(top.header->place(), [&] {
            return match_names(top.header->names(), leaves_of(request.type), "column");
        });
    std::vector<std::string> unused;
    for (std::size_t column = layout.margin; column < layout.width; ++column)
        if (!layout.by_name)
            layout.columns.push_back(column);
        else if (std::ranges::count(layout.columns, column) == 0)
            unused.push_back(quote(top.header->cells[column]));
    if (!unused.empty())
        request.note("left out the columns that " + request.type.name +
                     " has no field for: " + join(unused));
}

/// The first cell that can be read in only one way decides for the whole table.
char find_decimal_mark(const table_layout& layout, const note_sink& note) {
    row_reader reader = layout.body;
    const auto has = [&](char c) { return reader.rest.find(c) != reader.rest.npos; };
    const bool commas_in_cells = reader.separator == ',' ? has('"') || has('\'') : has(',');
    if (!commas_in_cells && !(reader.separator == ';' && has('.'))) return '.';

    std::string place;
    std::string_view doubtful;
    for (table_row row; layout.next_row(reader, row);) {
        for (const std::size_t column : layout.columns) {
            const std::string_view cell = row.cells[column];
            if (cell.find_first_of(".,") == cell.npos || !is_number(cell)) continue;
            if (!is_ambiguous(cell)) return is_number(cell, '.') ? '.' : ',';
            if (doubtful.empty() || (contains(cell, ",") && !contains(doubtful, ",")))
                std::tie(place, doubtful) = std::pair(row.place(column), cell);
        }
    }
    if (contains(doubtful, ","))
        refuse_ambiguous(place, doubtful,
                         "--decimal comma if it is a fraction, or --decimal point if the comma "
                         "groups thousands");
    if (!doubtful.empty() && reader.separator == ';')
        note(place + ": " + quote(doubtful) +
             " is read as a fraction; --decimal comma makes it thousands");
    return '.';
}

/// A row that starts with a marker is data where that belongs to a first cell of text, as in
/// "#ff0000,1,2".
bool is_comment(const table_row& row, const table_layout& layout) {
    if (row.marker == 0 || layout.comments) return row.marker > 0;
    std::size_t numbers = 0;
    bool has_spoilt = false;
    for (const std::size_t column : layout.columns) {
        numbers += column > 0 && is_number(row.cell(column));
        has_spoilt |= column > 0 && is_spoilt(row.cell(column));
    }
    const std::string_view first = row.cells[0].substr(row.marker);
    const bool by_spaces = layout.body.separator == ' ';
    const bool is_word =
        row.marker_starts_word() || (!by_spaces && layout.margin == 0 && first.empty());
    // Where a number belongs in the first cell, "#1,2" was commented out, and "####,2" is faulty.
    if (layout.margin > 0 || std::ranges::count(layout.columns, 0) > 0)
        return !is_word || by_spaces || numbers == 0 || !row.fits(layout.width) ||
               numbers + 1 < layout.columns.size() || is_number(first) || is_spoilt(first);
    if (is_word) return numbers == 0 && !has_spoilt;
    if (numbers < layout.columns.size() || !row.fits(layout.width)) return true;
    refuse_ambiguous(row.place(), row.text,
                     "--comments on if it is a comment, or --comments off if it is data");
}

} // namespace

bool table_layout::next_row(row_reader& reader, table_row& row) const {
    for (std::int64_t gap = 0;; gap = row.gap) {
        const bool found = reader.next(row);
        row.gap += gap;
        if (!found) return false;
        if (!is_comment(row, *this)) break;
    }
    for (std::size_t column = 0; column < margin; ++column)
        if (!row.cell(column).empty())
            throw data_error(row.place(column) + ": this column is empty in the rows above");
    if (!row.fits(width))
        throw data_error(row.place(std::min(row.filled, width)) + ": the row has " +
                         counted(std::int64_t(row.filled), "cell") + ", but the table has " +
                         counted(std::int64_t(width), "column"));
    const std::string_view first = row.cell(margin);
    if (!spaces_group_digits && contains(first, " ") && is_number(first) &&
        row.text.find_first_of("\"'") == row.text.npos)
        refuse_ambiguous(row.place(margin), first, "--separator if it is one number");
    return true;
}

table_layout find_layout(const blob& file, const read_request& request) {
    table_layout layout{.file = decode(file), .comments = request.table.comments};
    std::optional<char> decimal = request.table.decimal;
    const table_top top = choose_separator(layout.file.text.view(), request, decimal);
    if (!top.names_every_field && top.sample.empty()) {
        check_empty(top, request);
        return layout;
    }
    layout.body = top.body;
    layout.by_name = top.names_every_field || (top.header && has_named_fields(request.type));
    measure(top, layout);
    choose_columns(top, request, layout);
    layout.spaces_group_digits = layout.width - layout.margin > 1 || top.header ||
                                 request.table.separator || top.body.separator == no_separator;
    layout.decimal = decimal ? *decimal : find_decimal_mark(layout, request.note);
    return layout;
}

} // namespace cleat::cli
