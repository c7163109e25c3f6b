// Writing tables of text, anew or into the cells that an array was read from.
#include "cli/tables/cells.hpp"
#include "cli/tables/table.hpp"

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
    std::string cell = number_text(type, value);
    const bool comma = layout.decimal == ',';
    if ((comma || layout.body.separator == ';') && is_ambiguous(cell)) cell += '0';
    if (comma) std::ranges::replace(cell, '.', ',');
    const std::string_view before = trimmed(text);
    const bool in_quotes = before.ends_with('"') || before.ends_with('\'');
    text += comma && layout.body.separator == ',' && !in_quotes ? '"' + cell + '"' : cell;
}

/// Cells whose value is unchanged keep their spelling, and with it any digits that the type lacks.
std::string updated_text(const table_layout& layout, const array& data) {
    const std::vector<leaf> leaves = leaves_of(data.type);
    std::map<std::size_t, std::size_t> positions;
    for (const std::size_t column : layout.columns) positions.emplace(column, positions.size());

    std::string text;
    const char* copied = layout.file.text.view().begin();
    std::size_t numbers_above = 0;
    row_reader reader = layout.body;
    for (table_row row; layout.next_row(reader, row); numbers_above += positions.size()) {
        for (const auto& [column, position] : positions) {
            const std::size_t flat = numbers_above + position;
            const leaf& field = leaves[flat % leaves.size()];
            const number value = data.get(std::int64_t(flat / leaves.size()), field);
            const std::string_view cell = row.cells[column];
            char stored[16] = {};
            store_cell(field.type, cell, layout.decimal, stored);
            if (is_same(value, load(field.type, stored))) continue;
            text.append(copied, cell.begin());
            append_cell(text, field.type, value, layout);
            copied = cell.end();
        }
    }
    return text.append(copied, layout.file.text.view().end());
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
        for (const leaf& field : leaves)
            text.append(number_text(field.type, data.get(k - 1, field))) += separator;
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
    const table_layout layout = find_layout(file, request);
    std::int64_t numbers = 0;
    row_reader reader = layout.body;
    for (table_row row; layout.next_row(reader, row);) numbers += std::ssize(layout.columns);
    if (numbers == data.count() * leaf_count(data.type))
        return [layout, data](const destination& out) {
            out.write(layout.file.encode(updated_text(layout, data)));
        };
    if (layout.columns.size() == layout.width - layout.margin) return {};
    throw data_error("has other columns, and not as many rows as the result");
}

} // namespace cleat::cli
