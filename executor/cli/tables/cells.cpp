#include "cli/tables/cells.hpp"

namespace cleat::cli {
namespace {

/// The cell with a decimal point and no thousands separators, or nothing if its
/// digits are not grouped in threes. Whether the rest is a number is for parse_number() to say.
std::optional<std::string> delocalized(std::string_view cell, char decimal) {
    const bool comma = decimal == ',';
    // Digits are grouped by the other mark, a space, an apostrophe, a no-break space, a narrow one
    // or a typographer's apostrophe.
    const std::string_view marks[] = {comma ? "." : ",", " ", "'", "\u00A0", "\u202F", "\u2019"};
    const auto digits_in = [](std::string_view text) {
        return std::min(text.find_first_not_of("0123456789"), text.size());
    };
    const std::size_t start = std::min(cell.find_first_of("0123456789.,"), cell.size());
    const std::size_t leading = digits_in(cell.substr(start));
    std::string result(cell.substr(0, start + leading));
    std::string_view rest = cell.substr(start + leading);

    const bool may_be_grouped = leading >= 1 && leading <= 3 && cell[start] != '0' &&
                                cell.find_first_of("eE") == std::string_view::npos;
    for (const std::string_view mark : marks) {
        if (!rest.starts_with(mark)) continue;
        while (rest.starts_with(mark)) {
            rest.remove_prefix(mark.size());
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

void store_cell(const scalar_type& type, std::string_view cell, char decimal, char* to) {
    if (decimal == '.' && store_text(type, cell, to)) return;
    if (const auto plain = delocalized(cell, decimal); plain && store_text(type, *plain, to))
        return;
    if (cell.empty()) throw data_error("the cell is empty");
    if (is_number(cell))
        throw data_error(quote(cell) + " does not fit the table's decimal " +
                         (decimal == '.' ? "point" : "comma"));
    throw data_error("expected " + expected_value(type) + ", but found " + quote(cell));
}

bool is_number(std::string_view cell, char decimal) {
    const auto plain = delocalized(cell, decimal);
    return plain && parse_number({}, *plain);
}

bool is_number(std::string_view cell) { return is_number(cell, '.') || is_number(cell, ','); }

bool is_ambiguous(std::string_view cell) {
    return cell.find_first_of(".,") != cell.npos && is_number(cell, '.') && is_number(cell, ',');
}

bool is_spoilt(std::string_view cell) {
    constexpr std::string_view missing[] = {"na", "n/a", "null", "none", "-", "--", "?"};
    if (cell.starts_with('#') && cell.size() > 1 && cell[1] != ' ') return true;
    if (std::ranges::count(missing, lowercase(cell)) > 0) return true;
    if (cell >= "\uFF10" && cell < "\uFF1A") return true; // It starts with a full-width digit.
    const std::size_t digit = cell.find_first_not_of("+-.($<>~=\"'");
    return digit != cell.npos && cell[digit] >= '0' && cell[digit] <= '9';
}

} // namespace cleat::cli
