// Arrays for a person to read.
#include "cli/data/array.hpp"

#include <ranges>

namespace cleat::cli {
namespace {

constexpr std::int64_t summary_threshold = 1000;
constexpr std::int64_t edge_items = 3;

std::string scalar_text(const scalar_type& type, number value) {
    if (type.kind == scalar_kind::boolean) return value != 0 ? "true" : "false";
    for (const auto& [name, enumerator] : type.enumerators)
        if (value == enumerator || value == static_cast<std::uint64_t>(enumerator)) return name;
    std::string text = number_text(type, value);
    constexpr int precision = 8;
    if (type.is_real() && text.size() > precision + 3) {
        char rounded[32];
        text.assign(rounded, std::to_chars(rounded, std::end(rounded), double(value),
                                           std::chars_format::general, precision)
                                 .ptr);
        if (text.find_first_of(".e") == text.npos) text += ".0";
    }
    return text;
}

/// "2.5", "red", "1+2i", "{x=1, y=2}".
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

/// An element that is shown, or the gap where some are left out.
struct cell {
    std::string text;
    bool is_gap = false;
    /// The lists that begin before it and end after it.
    std::size_t opens = 0;
    std::size_t closes = 0;
};

void collect(const array& data, std::size_t axis, std::int64_t flat, std::vector<cell>& cells) {
    if (axis == data.extents.size())
        return cells.push_back({element_text(data.type, data.element(flat))});
    const std::size_t first = cells.size();
    const std::int64_t extent = data.extents[axis];
    for (std::int64_t k = 0; k < extent; ++k) {
        if (k == edge_items && extent > 2 * edge_items && data.count() > summary_threshold) {
            cells.push_back({"...", true});
            k = extent - edge_items;
        }
        collect(data, axis + 1, flat * extent + k, cells);
    }
    ++cells[first].opens;
    ++cells.back().closes;
}

/// Real numbers line up at their points, and other scalars at their ends.
void align(std::vector<cell>& cells, bool are_real) {
    const auto head = [are_real](const std::string& text) {
        return are_real ? std::min(text.find_first_of(".e"), text.size()) : text.size();
    };
    auto numbers = cells | std::views::filter(std::not_fn(&cell::is_gap));
    std::size_t before = 0;
    std::size_t after = 0;
    for (const cell& each : numbers) {
        before = std::max(before, head(each.text));
        after = std::max(after, each.text.size() - head(each.text));
    }
    for (cell& each : numbers)
        each.text.insert(0, before - head(each.text), ' ').resize(before + after, ' ');
}

} // namespace

std::string array_text(const array& data, std::size_t line_width) {
    if (data.count() == 0) return "[]";
    std::vector<cell> cells;
    collect(data, 0, 0, cells);
    if (data.type.form != type_form::record)
        align(cells, data.type.form == type_form::scalar && data.type.scalar.is_real());

    const std::size_t rank = data.extents.size();
    std::string text;
    std::size_t ended = 0; // The lists that have just ended, each of which takes a line break.
    for (const cell& each : cells) {
        const std::size_t column = text.size() - (text.rfind('\n') + 1);
        if (ended > 0 || (column > 0 && column + each.text.size() + 1 + rank > line_width))
            text.erase(text.find_last_not_of(' ') + 1)
                .append(std::max<std::size_t>(ended, 1), '\n')
                .append(rank - ended, ' ');
        else if (column > 0)
            text += ' ';
        text.append(each.opens, '[').append(each.text).append(each.closes, ']');
        if (!each.is_gap) ended = each.closes;
    }
    return text;
}

} // namespace cleat::cli
