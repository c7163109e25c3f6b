// Writing tables of text, anew or into the cells that an array was read from.
#include "formats/table_layout.hpp"
#include "formats/table_numbers.hpp"
#include "formats/text.hpp"

namespace cleat::cli {
namespace {

/// A name that stays one cell of text, to cleat and to a spreadsheet.
std::string header_cell(const std::string& path) {
    if (path.find_first_of(",\t \"\r\n") == path.npos && path.find_first_of("=+-@") != 0)
        return path;
    std::string cell = path.find_first_of("=+-@") == 0 ? "\"'" : "\"";
    for (const char c : path) cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

/// Appends a number to the text above it, so that it is read as the table's others are.
void append_cell(std::string& text, const scalar_type& type, number value,
                 const table_layout& layout) {
    std::string cell;
    append_number(cell, type, value);
    const bool comma = layout.decimal == decimal_mark::comma;
    if ((comma || layout.separator == ';') && is_ambiguous(cell)) cell += '0';
    if (comma) std::ranges::replace(cell, '.', ',');
    const std::string_view before = trimmed(text);
    const bool in_quotes = before.ends_with('"') || before.ends_with('\'');
    text += comma && layout.separator == ',' && !in_quotes ? '"' + cell + '"' : cell;
}

/// Cells whose value is unchanged keep their spelling, and with it any digits that the type lacks.
std::string updated_text(std::string_view old, const table_layout& layout, const array& data) {
    const std::vector<leaf> leaves = leaves_of(data.type);
    std::vector<std::pair<std::size_t, std::size_t>> columns_in_order;
    for (const std::size_t column : layout.columns)
        columns_in_order.emplace_back(column, columns_in_order.size());
    std::ranges::sort(columns_in_order);

    std::string text;
    const char* copied = old.data();
    std::size_t numbers_above = 0;
    row_reader reader = layout.rows();
    for (table_row row; reader.next(row);) {
        if (layout.is_comment(row)) continue;
        for (const auto& [column, position] : columns_in_order) {
            const std::size_t flat = numbers_above + position;
            const leaf& field = leaves[flat % leaves.size()];
            const number value =
                load(field.type, data.element(std::int64_t(flat / leaves.size())) + field.offset);
            const std::string_view cell = row.cell(column);
            char stored[16] = {};
            store_cell(field.type, cell, layout.decimal, stored);
            if (is_same(value, load(field.type, stored))) continue;
            text.append(copied, cell.data());
            append_cell(text, field.type, value, layout);
            copied = cell.data() + cell.size();
        }
        numbers_above += layout.columns.size();
    }
    return text.append(copied, old.data() + old.size());
}

} // namespace

void check_table(const element_type& type, const shape&) {
    if (leaf_count(type) == 0)
        throw data_error("a table cannot hold " + type.name + ", which has no number");
}

void write_table(const array& data, char separator, const destination& out) {
    const std::vector<leaf> leaves = leaves_of(data.type);
    std::string text;
    // Without their names, the parts of complex numbers would pass for a matrix of reals.
    const bool named = has_named_fields(data.type);
    if (named || (data.type.form == type_form::complex && out.rank > 1))
        for (const leaf& field : leaves)
            text += header_cell(field.path) + (&field == &leaves.back() ? '\n' : separator);

    // A struct takes a row. Plain numbers take a row for each run of the last axis. Where the
    // parameter has more axes than that shows, an empty line ends each run of each.
    const bool plain =
        data.type.form == type_form::scalar || (leaves.size() == 1 && !named && out.rank > 1);
    const bool matrix = plain && data.extents.size() > 1;
    shape runs = {matrix ? data.extents.back() : 1};
    for (auto axis = std::ssize(data.extents) - matrix - 1; axis > 0 && out.rank > 1; --axis)
        runs.push_back(runs.back() * data.extents[axis]);

    const std::int64_t count = data.count();
    for (std::int64_t k = 1; k <= count; ++k) {
        for (const leaf& field : leaves) {
            append_number(text, field.type, load(field.type, data.element(k - 1) + field.offset));
            text += separator;
        }
        if (k % runs[0] == 0) text.pop_back();
        // With the space, nobody takes the two integers 1,234 for one number.
        if (k == 2 && runs[0] == 2 && separator == ',' && is_ambiguous(text))
            text.insert(text.find(',') + 1, " ");
        for (const std::int64_t run : runs) text.append(k % run == 0 ? 1 : 0, '\n');
        out.drain(text);
    }
    out.write(text);
}

updater prepare_table_update(const blob& file, const read_request& request, const array& data) {
    const auto converted = std::make_shared<std::string>();
    const std::string_view old = as_utf8(file.view(), *converted);
    const table_layout layout = find_layout(old, request);
    if (layout.count_rows() * std::ssize(layout.columns) != data.count() * leaf_count(data.type)) {
        if (layout.columns.size() == layout.width - layout.margin) return {};
        throw data_error("has other columns, and not as many rows as the result");
    }
    return [file, converted, old, layout, data](const destination& out) {
        out.write(encoded_like(file.view(), updated_text(old, layout, data)));
    };
}

} // namespace cleat::cli
