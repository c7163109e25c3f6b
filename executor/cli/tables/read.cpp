// A table is read twice: once to count its rows, and then in parts, by a thread each.
#include "cli/tables/cells.hpp"
#include "cli/tables/table.hpp"

#include <cmath>
#include <future>
#include <list>
#include <utility>

namespace cleat::cli {
namespace {

struct table_part {
    row_reader start;
    std::int64_t first_row = 0;
    std::int64_t rows = 0;
};

struct row_index {
    std::int64_t rows = 0;
    std::vector<table_part> parts;
    /// The length of each run of empty lines, by the number of rows above it.
    std::map<std::int64_t, std::int64_t> gaps;
};

row_index index_rows(const table_layout& layout, const read_request& request) {
    row_index index{.parts = {{layout.body}}};
    row_reader reader = layout.body;
    const std::size_t threads = std::max(std::thread::hardware_concurrency(), 1U);
    const std::size_t part_size = std::max<std::size_t>(reader.rest.size() / threads, 1 << 20);
    const bool is_vector = layout.columns.size() == 1 && request.rank <= 1 + !layout.by_name;
    for (table_row row;;) {
        const row_reader before = reader;
        if (!reader.skip_plain_row(layout.width)) {
            const bool found = layout.next_row(reader, row);
            if (row.gap > 0 && index.rows > 0) index.gaps[index.rows] = row.gap;
            if (!found) return index;
            if (row.gap > 0 && index.rows > 0 && is_vector && index.gaps.size() == 1)
                request.note("line " + std::to_string(row.line - row.gap) +
                             ": took it for an empty row, not for a missing value");
        }
        if (index.parts.back().start.rest.size() - before.rest.size() > part_size)
            index.parts.push_back({before, index.rows});
        ++index.rows;
        ++index.parts.back().rows;
    }
}

/// The axes that runs of empty lines mark among the rows: a run of k ends k axes. Nothing unless
/// they mark a regular grid.
std::optional<shape> block_shape(const row_index& index, int axes) {
    if (index.gaps.empty()) return std::nullopt;
    shape extents(axes);
    std::int64_t inner = 1;
    for (int axis = axes - 1; axis >= 0; --axis) {
        shape ends;
        for (const auto& [above, length] : index.gaps)
            if (axis > 0 && length >= axes - axis && above < index.rows) ends.push_back(above);
        ends.push_back(index.rows); // Editors trim the end of a file.
        for (std::int64_t k = 0; k < std::ssize(ends); ++k)
            if (ends[k] != (k + 1) * ends[0]) return std::nullopt;
        extents[axis] = ends[0] / std::exchange(inner, ends[0]);
    }
    return extents;
}

grouping group_cells(const table_layout& layout, const row_index& index,
                     const read_request& request) {
    const std::int64_t rows = index.rows;
    const std::int64_t columns = std::ssize(layout.columns);
    const std::int64_t leaves = leaf_count(request.type);
    if (rows == 0) return {shape(std::max(request.rank, 1), 0), leaves};
    // Without a header, two columns are a matrix of reals to a complex parameter of rank 2.
    if (layout.by_name || (leaves > 1 && columns == leaves && !request.extents &&
                           request.type.form != type_form::complex))
        return {block_shape(index, std::max(request.rank, 1)).value_or(shape{rows}), leaves};
    if (leaves > 1) return group_numbers({rows, columns}, request);
    // One row or one column is a vector, unless a matrix is wanted.
    if (request.rank < 2 && (rows == 1 || columns == 1)) return {{rows * columns}};
    shape extents = block_shape(index, std::max(request.rank - 1, 1)).value_or(shape{rows});
    extents.push_back(columns);
    return {extents};
}

/// The quick way through a line that is nothing but plain reals, in order. Otherwise it is false.
bool read_plain_row(row_reader& reader, std::size_t width, const std::vector<leaf>& leaves,
                    char* element, std::int64_t element_size) {
    std::string_view rest = reader.rest;
    for (std::size_t left = width; left > 0; element += element_size) {
        for (const leaf& field : leaves) {
            std::size_t length = store_plain_real(field.type, rest, element + field.offset);
            if (--left == 0 && length > 0 && rest.substr(length).starts_with('\r')) ++length;
            if (length == 0 || !rest.substr(length).starts_with(left > 0 ? reader.separator : '\n'))
                return false;
            rest.remove_prefix(length + 1);
        }
    }
    reader = {rest, reader.separator, reader.finds_markers, reader.line + 1};
    return true;
}

/// Returns the last row that was not plain.
table_row read_part(const table_layout& layout, table_part part, const std::vector<leaf>& leaves,
                    const array& result) {
    const std::size_t width = layout.columns.size();
    const bool may_be_plain = width == layout.width && width % leaves.size() == 0 &&
                              layout.decimal == '.' && std::ranges::is_sorted(layout.columns);
    table_row row;
    for (std::size_t next = part.first_row * width; part.rows-- > 0; next += width) {
        const auto element = [&](std::size_t k) {
            return result.element((next + k) / leaves.size());
        };
        if (may_be_plain && read_plain_row(part.start, width, leaves, element(0), result.type.size))
            continue;
        layout.next_row(part.start, row);
        for (std::size_t k = 0; k < width; ++k) {
            try {
                const leaf& field = leaves[(next + k) % leaves.size()];
                store_cell(field.type, row.cells[layout.columns[k]], layout.decimal,
                           element(k) + field.offset);
            } catch (const data_error& problem) {
                throw data_error(row.place(layout.columns[k]) + ": " + problem.what());
            }
        }
    }
    return row;
}

/// A last row that is labelled as the total of those above, and is, would pass for data.
void refuse_total(const table_row& row, const array& data) {
    const auto label = std::ranges::find_if(row.cells, [](std::string_view cell) {
        return contains(lowercase(cell), "total") || lowercase(cell).starts_with("sum");
    });
    const std::int64_t last = data.count() - 1;
    if (label == row.cells.end() || last < 2) return;
    for (const leaf& field : leaves_of(data.type)) {
        number sum = 0;
        for (std::int64_t k = 0; k < last; ++k) sum += data.get(k, field);
        if (std::abs(sum - data.get(last, field)) < 1e-6 * std::abs(sum))
            throw data_error(row.place() + ": " + quote(*label) +
                             " is the sum of the rows above; remove the row, or give it another "
                             "label if it is data");
    }
}

} // namespace

array read_table(const blob& file, const read_request& request) {
    check_table(request.type, {});
    const table_layout layout = find_layout(file, request);
    const row_index index = index_rows(layout, request);
    if (index.rows == 0) request.note("has no rows of data");
    const grouping groups = group_cells(layout, index, request);
    std::vector<leaf> leaves = leaves_of(request.type);
    leaves.resize(groups.numbers_each);

    array result = zeros(request.type, groups.extents);
    // Bit-fields share their bytes, so an element that spans rows is never left to two threads.
    const bool is_parallel = index.parts.size() > 1 && layout.columns.size() % leaves.size() == 0;
    std::list<std::future<table_row>> readers;
    for (const table_part& part : index.parts)
        readers.push_back(
            std::async(is_parallel ? std::launch::async : std::launch::deferred,
                       [&, part] { return read_part(layout, part, leaves, result); }));
    table_row last;
    for (std::future<table_row>& reader : readers) last = reader.get();
    if (layout.by_name) refuse_total(last, result);
    return result;
}

} // namespace cleat::cli
