// Numbers as locales write them: 1,234.5 and 1.234,5 and 1 234,5.
#pragma once

#include "formats/format.hpp"

namespace cleat::cli {

/// The cell with `mark` as its decimal point and no thousands separators, or nothing if its
/// digits are not grouped in threes. Whether the rest is a number is for store_text() to say.
std::optional<std::string> delocalized(std::string_view cell, decimal_mark mark);

/// Whether the cell is a number if read with that mark.
bool is_number(std::string_view cell, decimal_mark mark);

/// The only mark that the cell can be read with, as for 2,5; unknown for 1,234 and for 12.
decimal_mark mark_shown_by(std::string_view cell);

/// Whether the cell is a different number with each mark, as 1,234 is.
bool is_ambiguous(std::string_view cell);

} // namespace cleat::cli
