#include "formats/table_top.hpp"

#include "formats/table_numbers.hpp"
#include "formats/text.hpp"

#include <algorithm>

namespace cleat::cli {
namespace {

/// Layout is judged by so much of the table. Every later row is held to it.
constexpr std::size_t sample_rows = 100;
constexpr std::size_t sample_bytes = 1 << 18;

class top_reader {
public:
    top_reader(char separator, const read_request& request)
        : top_{.separator = separator}, request_(request), leaves_(leaves_of(request.type)) {
        for (const leaf& field : leaves_)
            any_value_.enumerators.insert(field.type.enumerators.begin(),
                                          field.type.enumerators.end());
    }

    table_top read(std::string_view text) && {
        take_rows(text);
        const std::size_t first = find_data();
        top_.below.assign(rows_.begin() + std::ptrdiff_t(first), rows_.end());
        rows_.resize(first);
        top_.above = std::move(rows_);
        top_.rows_of_numbers = std::ranges::count_if(
            top_.below, [&](const table_row& row) { return is_all_values(row); });
        for (const table_row& row : top_.below) {
            if (top_.rows_of_numbers > 0 ? !is_all_values(row) : values_in(row) == 0) continue;
            top_.has_columns |= row.used() > 1;
            top_.header_fits |= top_.header && row.fits(top_.header->filled);
        }
        return std::move(top_);
    }

private:
    /// Between blanks, the comma of "1, 2" is the separator and no decimal mark.
    bool is_value(std::string_view cell) const {
        const bool stray_comma = (top_.separator == ' ' || top_.separator == '\t') &&
                                 (cell.starts_with(',') || cell.ends_with(','));
        return !stray_comma && (is_number(cell) || spells_value(any_value_, cell));
    }

    std::size_t values_in(const table_row& row) const {
        if (row.marker > 0) return 0;
        return std::ranges::count_if(row.cells, [this](auto cell) { return is_value(cell); });
    }

    bool is_all_values(const table_row& row) const { return values_in(row) == row.used(); }

    void take_rows(std::string_view text) {
        row_reader reader(text, top_.separator, request_.comments.value_or(true));
        std::size_t since_numbers = 0;
        std::size_t bytes = 0;
        for (table_row row; rows_.size() < max_title_rows && since_numbers < sample_rows &&
                            (bytes < sample_bytes || rows_.size() < 10) && reader.next(row);) {
            since_numbers += since_numbers > 0 || is_all_values(row);
            if (row.marker == 0) bytes += row.text.size();
            rows_.push_back(row);
        }
    }

    /// How many of the element's numbers the row has a name for. Fields may be called inf or nan,
    /// so a row of numbers counts where it has exactly their names.
    std::size_t fields_named(const table_row& row) const {
        if (!has_named_fields(request_.type) && request_.type.form != type_form::complex) return 0;
        const std::vector<std::string> names = row.names();
        if (std::ranges::equal(names, leaves_, {}, {}, &leaf::path)) return leaves_.size();
        const bool exactly = is_all_values(row);
        return in_context("line " + std::to_string(row.line), [&] {
            return std::ranges::count_if(leaves_, [&](const leaf& field) {
                return exactly ? std::ranges::count(names, field.path) > 0
                               : find_name(names, field.path).has_value();
            });
        });
    }

    /// A comment's words, which may be a header.
    table_row unmarked(table_row row) const {
        row.cells[0] = trimmed(row.cells[0].substr(row.marker));
        if (row.marker == 0 || top_.separator != ' ' || !row.cells[0].empty()) return row;
        row.cells.erase(row.cells.begin());
        --row.filled;
        return row;
    }

    /// The last row above the numbers that names every field and is as wide as they are.
    std::optional<std::size_t> find_named_header() const {
        std::optional<std::size_t> found;
        for (std::size_t k = 0; k < rows_.size(); ++k) {
            const table_row row = unmarked(rows_[k]);
            if (row.filled >= leaves_.size() && fields_named(row) == leaves_.size()) {
                if (found && is_all_values(row)) break;
                const auto next = std::find_if(rows_.begin() + std::ptrdiff_t(k) + 1, rows_.end(),
                                               [&](const auto& r) { return values_in(r) > 0; });
                const bool outranked = found && row.marker > 0 && rows_[*found].marker == 0;
                if (!outranked && (next == rows_.end() || next->fits(row.filled))) found = k;
            } else if (found
                           ? values_in(row) > 0 || (row.marker > 0 && rows_[k].marker_starts_word())
                           : is_all_values(row)) {
                break;
            }
        }
        return found;
    }

    /// The data starts at the first row of numbers, or at a faulty row above it. So a typo in the
    /// first row is reported, and "Run, 7" above a wider table or a header is a title.
    std::size_t first_data_row() const {
        auto anchor = std::ranges::find_if(rows_, [&](const auto& r) { return is_all_values(r); });
        if (anchor == rows_.end())
            anchor = std::ranges::find_if(rows_, [&](const auto& r) { return values_in(r) > 0; });
        auto first = anchor;
        bool above_header = false;
        for (auto row = anchor; anchor != rows_.end() && row != rows_.begin();) {
            if ((--row)->marker > 0) continue;
            const bool fits = anchor->fits(row->filled);
            const bool numeric = values_in(*row) > 0 || std::ranges::any_of(row->cells, is_spoilt);
            const bool is_data = above_header ? fits && is_value(row->cells[0])
                                              : (fits && numeric) || is_spoilt(row->cells[0]);
            if (is_data && !is_sentence(*row)) first = row;
            if (fits && row != rows_.begin() && is_qualified_number(*row, row[-1])) first = row;
            above_header |= fits && !numeric && row->filled > 1;
        }
        return first - rows_.begin();
    }

    /// "2024 results", as a title might be.
    static bool is_sentence(const table_row& row) {
        const std::string_view cell = row.cells[0];
        return row.filled == 1 && cell.find(' ') != cell.npos &&
               std::ranges::count_if(cell, [](char c) { return c >= 'a' && c <= 'z'; }) > 3;
    }

    /// "about 1.5", right below a single column's name.
    static bool is_qualified_number(const table_row& row, const table_row& before) {
        const std::string_view last_word = row.text.substr(row.text.rfind(' ') + 1);
        return row.filled == 1 && before.marker == 0 && before.line + 1 == row.line &&
               before.text.find(' ') == before.text.npos && is_number(last_word) &&
               last_word.find_first_of(".,") != last_word.npos;
    }

    /// Sets the header, and returns the position of the row after it.
    std::size_t find_data() {
        if (const auto named = find_named_header()) {
            top_.header = unmarked(rows_[*named]);
            top_.names_every_field = true;
            return *named + 1;
        }
        const std::size_t first = first_data_row();
        if (first == rows_.size()) return first;
        const table_row& data = rows_[first];
        for (std::size_t k = 0; k < first; ++k) {
            const table_row row = unmarked(rows_[k]);
            if (row.marker > 0 ? data.fits(row.filled) && fields_named(row) > 0
                               : row.used() >= std::min<std::size_t>(data.used(), 2))
                top_.header = row;
            else if (row.marker == 0 && top_.header && fields_named(*top_.header) == 0)
                top_.header.reset();
        }
        return first;
    }

    table_top top_;
    const read_request& request_;
    std::vector<leaf> leaves_;
    /// Knows the enumerators of every field.
    scalar_type any_value_;
    std::vector<table_row> rows_;
};

} // namespace

table_top read_top(std::string_view text, char separator, const read_request& request) {
    return top_reader(separator, request).read(text);
}

} // namespace cleat::cli
