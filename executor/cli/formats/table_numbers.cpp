#include "formats/table_numbers.hpp"

#include "formats/text.hpp"

#include <algorithm>

namespace cleat::cli {
namespace {

/// The cell with `mark` as its decimal point and no thousands separators, or nothing if its
/// digits are not grouped in threes. Whether the rest is a number is for store_text() to say.
std::optional<std::string> delocalized(std::string_view cell, decimal_mark mark) {
    const bool comma = mark == decimal_mark::comma;
    // Then a space, an apostrophe, a no-break space, a narrow one, and a typographer's apostrophe.
    const std::string_view group_marks[] = {comma ? "." : ",", " ",           "'", "\xC2\xA0",
                                            "\xE2\x80\xAF",    "\xE2\x80\x99"};
    const auto digits_in = [](std::string_view text) {
        return std::min(text.find_first_not_of("0123456789"), text.size());
    };
    const std::size_t start = std::min(cell.find_first_of("0123456789.,"), cell.size());
    const std::size_t leading = digits_in(cell.substr(start));
    std::string result(cell.substr(0, start + leading));
    std::string_view rest = cell.substr(start + leading);

    const bool may_be_grouped = leading >= 1 && leading <= 3 && cell[start] != '0' &&
                                cell.find_first_of("eE") == std::string_view::npos;
    for (const std::string_view group_mark : group_marks) {
        if (!rest.starts_with(group_mark)) continue;
        while (rest.starts_with(group_mark)) {
            rest.remove_prefix(group_mark.size());
            if (!may_be_grouped || digits_in(rest) != 3) return std::nullopt;
            result += rest.substr(0, 3);
            rest.remove_prefix(3);
        }
        break;
    }
    if (comma && rest.starts_with(',')) {
        result += '.';
        rest.remove_prefix(1);
    }
    return result += rest;
}

} // namespace

void store_cell(const scalar_type& type, std::string_view cell, decimal_mark mark, char* to) {
    const bool as_written = mark == decimal_mark::point || cell.find('.') == cell.npos;
    if (as_written && store_text(type, cell, to)) return;
    if (cell.empty()) throw data_error("the cell is empty");
    if (const auto plain = delocalized(cell, mark); plain && store_text(type, *plain, to)) return;
    if (mark_shown_by(cell) != decimal_mark::unknown)
        throw data_error(quote(cell) + " does not fit the table's decimal " +
                         (mark == decimal_mark::point ? "point" : "comma"));
    throw data_error("expected " + expected_value(type) + ", but found " + quote(cell));
}

bool is_number(std::string_view cell, decimal_mark mark) {
    const auto plain = delocalized(cell, mark);
    return plain && spells_value({}, *plain);
}

bool is_number(std::string_view cell) {
    return is_number(cell, decimal_mark::point) || is_number(cell, decimal_mark::comma);
}

bool is_spoilt(std::string_view cell) {
    constexpr std::string_view missing[] = {"na", "n/a", "null", "none", "-", "--", "?"};
    if (cell.starts_with('#') && cell.size() > 1 && cell[1] != ' ') return true;
    if (std::ranges::count(missing, lowercase(cell)) > 0) return true;
    if (cell >= "\uFF10" && cell < "\uFF1A") return true; // It starts with a full-width digit.
    const std::size_t digit = cell.find_first_not_of("+-.($<>~=\"'");
    return digit != cell.npos && cell[digit] >= '0' && cell[digit] <= '9';
}

decimal_mark mark_shown_by(std::string_view cell) {
    if (cell.find_first_of(".,") == std::string_view::npos) return decimal_mark::unknown;
    const bool point = is_number(cell, decimal_mark::point);
    if (point == is_number(cell, decimal_mark::comma)) return decimal_mark::unknown;
    return point ? decimal_mark::point : decimal_mark::comma;
}

bool is_ambiguous(std::string_view cell) {
    return cell.find_first_of(".,") != std::string_view::npos &&
           is_number(cell, decimal_mark::point) && is_number(cell, decimal_mark::comma);
}

} // namespace cleat::cli
