#include "formats/print.hpp"

#include <algorithm>
#include <charconv>

namespace cleat::cli {
namespace {

constexpr std::int64_t summary_threshold = 1000;
constexpr std::int64_t edge_items = 3;

std::string scalar_text(const scalar_type& type, number value) {
    if (type.kind == scalar_kind::boolean) return to_double(value) != 0 ? "true" : "false";
    for (const auto& [name, enumerator] : type.enumerators)
        if (value == number(enumerator) || value == number(static_cast<std::uint64_t>(enumerator)))
            return name;
    std::string text;
    append_number(text, type, value);
    constexpr int precision = 8;
    if (type.kind == scalar_kind::floating && text.size() > precision + 3) {
        char rounded[32];
        text.assign(rounded, std::to_chars(rounded, std::end(rounded), to_double(value),
                                           std::chars_format::general, precision)
                                 .ptr);
        if (text.find_first_of(".e") == text.npos) text += ".0";
    }
    return text;
}

class array_printer {
public:
    array_printer(const array& data, std::size_t line_width)
        : data_(data), line_width_(line_width), summarized_(data.count() > summary_threshold) {}

    std::string print() {
        collect(0, 0);
        align();
        lay_out(0);
        return text_;
    }

private:
    /// The positions shown along an axis, with -1 for the gap.
    std::vector<std::int64_t> shown(std::size_t axis) const {
        std::vector<std::int64_t> positions;
        const std::int64_t extent = data_.extents[axis];
        for (std::int64_t k = 0; k < extent; ++k) {
            if (summarized_ && k == edge_items && extent > 2 * edge_items) {
                positions.push_back(-1);
                k = extent - edge_items;
            }
            positions.push_back(k);
        }
        return positions;
    }

    void collect(std::size_t axis, std::int64_t flat) {
        if (axis == data_.extents.size())
            return cells_.push_back(element_text(data_.type, data_.element(flat)));
        for (const std::int64_t k : shown(axis))
            if (k >= 0) collect(axis + 1, flat * data_.extents[axis] + k);
    }

    /// Real numbers line up at their points, and other scalars at their ends.
    void align() {
        if (data_.type.form == type_form::record) return;
        const bool real =
            data_.type.form == type_form::scalar && data_.type.scalar.kind == scalar_kind::floating;
        const auto head = [real](const std::string& cell) {
            return real ? std::min(cell.find_first_of(".e"), cell.size()) : cell.size();
        };
        std::size_t before = 0;
        std::size_t after = 0;
        for (const std::string& cell : cells_) {
            before = std::max(before, head(cell));
            after = std::max(after, cell.size() - head(cell));
        }
        for (std::string& cell : cells_) {
            cell.insert(0, before - head(cell), ' ');
            cell.resize(before + after, ' ');
        }
    }

    void break_line(std::size_t breaks, std::size_t indent) {
        text_.erase(text_.find_last_not_of(' ') + 1);
        text_.append(breaks, '\n').append(indent, ' ');
    }

    void lay_out(std::size_t axis) {
        const std::size_t rank = data_.extents.size();
        if (axis == rank) {
            text_ += cells_[next_++];
            return;
        }
        text_ += '[';
        for (const std::int64_t k : shown(axis)) {
            const std::size_t column = text_.size() - (text_.rfind('\n') + 1);
            const std::size_t needed = (k < 0 ? 3 : cells_[next_].size()) + 1 + rank;
            if (k != 0 && axis + 1 < rank)
                break_line(rank - axis - 1, axis + 1);
            else if (k != 0 && column + needed > line_width_)
                break_line(1, rank);
            else if (k != 0)
                text_ += ' ';
            if (k < 0)
                text_ += "...";
            else
                lay_out(axis + 1);
        }
        text_ += ']';
    }

    const array& data_;
    std::size_t line_width_;
    bool summarized_;
    std::vector<std::string> cells_;
    std::size_t next_ = 0;
    std::string text_;
};

} // namespace

std::string element_text(const element_type& type, const char* from) {
    if (type.form == type_form::scalar) return scalar_text(type.scalar, load(type.scalar, from));
    const auto part = [&](std::int64_t k) {
        return element_text(part_type(type, k), from + part_offset(type, k));
    };
    if (type.form == type_form::complex)
        return part(0) + (part(1).starts_with('-') ? "" : "+") + part(1) + "i";
    const bool record = type.form == type_form::record;
    std::string text;
    for (std::int64_t k = 0; k < part_count(type); ++k)
        text += (k > 0 ? ", " : "") + (record ? type.members[k].name + "=" : "") + part(k);
    return record ? "{" + text + "}" : "(" + text + ")";
}

std::string array_text(const array& data, std::size_t line_width) {
    return data.count() == 0 ? "[]" : array_printer(data, line_width).print();
}

} // namespace cleat::cli
