#include "formats/table_layout.hpp"

#include "formats/table_numbers.hpp"
#include "formats/table_rows.hpp"
#include "formats/text.hpp"

#include <algorithm>
#include <numeric>

namespace cleat::cli {
namespace {

/// Layout is judged by the table's top. Every later row is held to it.
constexpr std::size_t sample_rows = 100;
constexpr std::size_t max_title_rows = 10'000;

/// The top of a table, as one separator splits it.
struct sample {
    char separator = ',';
    /// Titles, comments and the header.
    std::vector<table_row> above;
    std::vector<table_row> data;
    /// The cells of `data` that are values, and those that are something else.
    std::size_t values = 0;
    std::size_t words = 0;
};

std::span<const std::string_view> filled_cells(const table_row& row) {
    return std::span(row.cells).first(row.filled);
}

std::string_view line_of(const table_row& row) {
    return trimmed(row.onwards.substr(0, row.onwards.find_first_of("\r\n")));
}

std::vector<std::string> names_in(const table_row& row) {
    return {filled_cells(row).begin(), filled_cells(row).end()};
}

/// A cell that stands where a number should: "12kg", "$5", "N/A". It never belongs to a header.
bool is_failed_number(std::string_view cell) {
    constexpr std::string_view missing[] = {"na", "n/a", "null", "none", "-", "--", "?"};
    if (cell.starts_with('#') && cell.size() > 1 && cell[1] != ' ') return true;
    if (std::ranges::count(missing, lowercase(cell)) > 0) return true;
    if (cell >= "\uFF10" && cell < "\uFF1A") return true; // It starts with a full-width digit.
    const std::size_t digit = cell.find_first_not_of("+-.($<>~=\"'");
    return digit != cell.npos && cell[digit] >= '0' && cell[digit] <= '9';
}

class layout_finder {
public:
    layout_finder(std::string_view text, const read_request& request)
        : text_(text), request_(request), leaves_(leaves_of(request.type)) {
        for (const leaf& field : leaves_)
            any_value_.enumerators.insert(field.type.enumerators.begin(),
                                          field.type.enumerators.end());
    }

    table_layout find() const {
        sample top = best_sample();
        table_layout layout{.separator = top.separator};
        if (top.data.empty()) {
            refuse_if_only_words(top);
            return layout;
        }
        layout.body = top.data[0].onwards;
        layout.first_line = top.data[0].line;
        layout.decimal = request_.decimal;
        if (top.separator == ',' && is_column_with_decimal_commas(top)) {
            top = take_sample(';');
            layout.separator = ';';
            layout.decimal = decimal_mark::comma;
        }
        choose_columns(top, layout);
        if (layout.decimal == decimal_mark::unknown) layout.decimal = find_decimal_mark(layout);
        return layout;
    }

private:
    bool is_value(std::string_view cell) const {
        return spells_value(any_value_, cell) || is_number(cell, decimal_mark::point) ||
               is_number(cell, decimal_mark::comma);
    }

    std::size_t values_in(const table_row& row) const {
        return std::ranges::count_if(row.cells, [this](auto cell) { return is_value(cell); });
    }

    static std::size_t used_cells(const table_row& row) {
        return row.cells.size() - std::ranges::count(row.cells, std::string_view());
    }

    /// The first row of data is the first that is all values, or else that is as wide as the rows
    /// that follow and holds some value. So a typo in it is reported, and "Run, 7" is a title.
    sample take_sample(char separator) const {
        sample top{.separator = separator};
        row_reader reader(text_, separator);
        std::vector<table_row> rows;
        std::size_t with_values = 0;
        std::size_t cells = 0;
        for (table_row row; with_values < sample_rows && (with_values < 3 || cells < 10'000) &&
                            rows.size() < max_title_rows && reader.next(row);) {
            if (!row.comment && values_in(row) > 0) ++with_values;
            cells += row.cells.size();
            rows.push_back(row);
        }
        const std::size_t first = first_data_row(rows);
        for (std::size_t k = 0; k < rows.size(); ++k) {
            if (k >= first && rows[k].comment) continue;
            if (k >= first) {
                const std::size_t values = values_in(rows[k]);
                top.values += values;
                top.words += used_cells(rows[k]) - values;
            }
            (k < first ? top.above : top.data).push_back(std::move(rows[k]));
        }
        return top;
    }

    std::size_t first_data_row(const std::vector<table_row>& rows) const {
        std::vector<const table_row*> candidates;
        for (const table_row& row : rows)
            if (!row.comment && values_in(row) > 0) candidates.push_back(&row);
        const std::size_t width = usual_width(candidates);
        std::size_t first = rows.size();
        for (std::size_t k = 0; k < rows.size(); ++k) {
            const table_row& row = rows[k];
            if (row.comment) continue;
            const std::size_t values = values_in(row);
            const bool fits = row.filled == width || width == 0;
            const bool numeric = values > 0 || std::ranges::any_of(row.cells, is_failed_number);
            if (values == used_cells(row)) return std::min(first, k);
            if (fits && !numeric && width > 1 && first + 3 > k) first = rows.size(); // A header.
            const bool starts_numeric = is_value(row.cells[0]) || is_failed_number(row.cells[0]);
            if (numeric && !is_sentence(row) && (fits || starts_numeric))
                first = std::min(first, k);
        }
        return first;
    }

    /// "2024 results", as a title might be.
    static bool is_sentence(const table_row& row) {
        const std::string_view cell = row.cells[0];
        return row.filled == 1 && cell.find(' ') != cell.npos &&
               std::ranges::count_if(cell, [](char c) { return c >= 'a' && c <= 'z'; }) > 3;
    }

    /// The width that most rows can have, given that empty cells at a row's end may not count.
    static std::size_t usual_width(const std::vector<const table_row*>& rows) {
        std::size_t best = 0;
        std::ptrdiff_t most = 0;
        for (const table_row* candidate : rows) {
            const std::size_t width = candidate->filled;
            const auto support = std::ranges::count_if(rows, [width](const table_row* row) {
                return row->filled <= width && width <= row->cells.size();
            });
            if (support <= most) continue;
            most = support;
            best = width;
        }
        return best;
    }

    /// Commas and spaces also occur within numbers, so another separator that gives values wins.
    sample best_sample() const {
        sample best = take_sample(',');
        if (best.words == 0 && !best.data.empty()) return best;
        bool settled = false;
        for (const char separator : {';', '\t', '|', ' '}) {
            if (text_.substr(0, 1 << 22).find(separator) == text_.npos && separator != ' ')
                continue;
            sample other = take_sample(separator);
            const auto split = [](const table_row& row) { return row.cells.size() > 1; };
            if (std::ranges::count_if(other.data, split) * 2 <= std::ssize(other.data)) continue;
            const bool better = separator == ' ' || settled
                                    ? other.words < best.words || best.data.empty()
                                    : other.words <= best.words || other.values >= other.words;
            if (!better || (separator == ' ' && splits_into_values(best))) continue;
            best = std::move(other);
            settled = true;
        }
        return best;
    }

    /// Then a space within one cell is that cell's fault, or groups its digits.
    static bool splits_into_values(const sample& top) {
        return top.values > top.words && top.values > top.data.size();
    }

    void refuse_if_only_words(const sample& top) const {
        const table_row* last = nullptr;
        std::size_t rows = 0;
        for (const table_row& row : top.above) {
            if (row.comment) continue;
            last = &row;
            ++rows;
        }
        if (rows > 1)
            throw data_error(cell_position(last->line, 0) + ": expected " +
                             expected_value(any_value_) + ", but found " + quote(last->cells[0]));
        if (top.above.size() == max_title_rows)
            throw data_error("has no data within the limit of " + counted(max_title_rows, "line") +
                             " from the top");
        request_.note("has no rows of data");
    }

    /// "1,5" on each line is two columns to one person and one to another.
    bool is_column_with_decimal_commas(const sample& top) const {
        const table_row* pair = nullptr;
        bool all_ambiguous = true;
        bool leading_zero = false;
        for (const table_row& row : top.data) {
            const std::string_view line = line_of(row);
            if (line.find_first_of(". ") != line.npos || !is_number(line, decimal_mark::comma))
                return false;
            if (row.filled != 2) continue;
            if (!pair) pair = &row;
            all_ambiguous = all_ambiguous && is_ambiguous(line);
            leading_zero = leading_zero || (row.cells[1].size() > 1 && row.cells[1][0] == '0');
        }
        if (!pair || request_.decimal != decimal_mark::unknown)
            return pair && request_.decimal == decimal_mark::comma;
        const table_row* header = top.above.empty() ? nullptr : &top.above.back();
        if (request_.rank > 1 || leaves_.size() > 1 || (header && header->filled == 2))
            return false;

        const std::string shown = std::string(pair->cells[0]) + "," + std::string(pair->cells[1]);
        const std::string place = cell_position(pair->line, 0) + ": ";
        if (all_ambiguous)
            throw data_error(place + quote(shown) +
                             " is ambiguous; give --decimal comma if it is "
                             "a fraction, or --decimal point if it is two columns");
        if (leaves_.empty() || leaves_[0].type.kind != scalar_kind::floating) return false;
        const bool one_name = header && !header->comment && header->filled == 1 &&
                              header->line + 1 == top.data[0].line;
        const bool one_column = one_name || leading_zero || request_.rank == 0;
        request_.note(place + "read " + quote(shown) +
                      (one_column ? " as one number; --decimal point makes it two"
                                  : " as two numbers; --decimal comma makes it one"));
        return one_column;
    }

    /// The row above the data that names most fields, or else the last one that is wide enough.
    const table_row* find_header(const sample& top, std::size_t width) const {
        const table_row* header = nullptr;
        std::ptrdiff_t most = 0;
        for (const table_row& row : top.above) {
            if (!has_named_fields(request_.type)) break;
            if (row.filled < std::min(width, leaves_.size())) continue;
            const std::vector<std::string> names = names_in(row);
            const auto named = in_context("line " + std::to_string(row.line), [&] {
                return std::ranges::count_if(leaves_, [&](const leaf& field) {
                    return find_name(names, field.path).has_value();
                });
            });
            // A comment that merely mentions a field is not a header.
            if (named == 0 || named < most || (row.comment && row.filled != width)) continue;
            most = named;
            header = &row;
        }
        if (header) return header;
        for (const table_row& row : top.above)
            if (!row.comment) header = &row;
        return header && used_cells(*header) >= std::min<std::size_t>(width, 2) ? header : nullptr;
    }

    void choose_columns(const sample& top, table_layout& layout) const {
        std::vector<const table_row*> rows;
        rows.reserve(top.data.size() + 1);
        for (const table_row& row : top.data) rows.push_back(&row);
        const table_row* header = find_header(top, usual_width(rows));
        if (header) rows.insert(rows.begin(), header);
        layout.width = usual_width(rows);
        layout.margin = layout.width;
        for (const table_row* row : rows) {
            const auto used = std::ranges::find_if_not(row->cells, &std::string_view::empty);
            layout.margin = std::min<std::size_t>(layout.margin, used - row->cells.begin());
        }
        layout.by_name = header && has_named_fields(request_.type);
        for (const table_row& row : top.above) {
            if (row.comment || &row == header) continue;
            if (layout.by_name && &row > header) { // Whatever follows the names is data.
                layout.body = row.onwards;
                layout.first_line = row.line;
                break;
            }
            if (used_cells(row) == layout.width - layout.margin ||
                values_in(row) * 2 > used_cells(row))
                request_.note("line " + std::to_string(row.line) + ": took " + quote(line_of(row)) +
                              " for a title, not for data");
        }
        if (!layout.by_name) {
            layout.columns.resize(layout.width - layout.margin);
            std::iota(layout.columns.begin(), layout.columns.end(), layout.margin);
            return;
        }
        const std::vector<std::string> names = names_in(*header);
        layout.width = names.size();
        layout.columns = in_context("line " + std::to_string(header->line),
                                    [&] { return match_names(names, leaves_, "column"); });
        std::vector<std::string> unused;
        for (std::size_t k = layout.margin; k < names.size(); ++k)
            if (std::ranges::count(layout.columns, k) == 0) unused.push_back(quote(names[k]));
        if (!unused.empty())
            request_.note("left out the columns that " + request_.type.name +
                          " has no field for: " + joined(unused));
    }

    /// The first cell that can be read in only one way decides for the whole table.
    decimal_mark find_decimal_mark(const table_layout& layout) const {
        const auto has = [&](char c) { return layout.body.find(c) != layout.body.npos; };
        const bool commas_in_cells = layout.separator == ',' ? has('"') || has('\'') : has(',');
        if (!commas_in_cells && !(layout.separator == ';' && has('.'))) return decimal_mark::point;

        std::string doubt;
        bool has_comma = false;
        row_reader reader(layout.body, layout.separator, layout.first_line);
        for (table_row row; reader.next(row);) {
            for (const std::size_t column : layout.columns) {
                if (row.comment || column >= row.filled) continue;
                const std::string_view cell = row.cells[column];
                if (const auto mark = mark_shown_by(cell); mark != decimal_mark::unknown)
                    return mark;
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
            request_.note(doubt + " is read as a fraction; --decimal comma makes it thousands");
        return decimal_mark::point;
    }

    std::string_view text_;
    const read_request& request_;
    std::vector<leaf> leaves_;
    /// Knows the enumerators of every field.
    scalar_type any_value_;
};

} // namespace

table_layout find_layout(std::string_view text, const read_request& request) {
    return layout_finder(text, request).find();
}

} // namespace cleat::cli
