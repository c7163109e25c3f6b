// Numbers as locales write them: 1,234.5 and 1.234,5 and 1 234,5.
#pragma once

#include "formats/format.hpp"

namespace cleat::cli {

/// Throws data_error unless the cell is a value of the type, with `mark` as its decimal point.
void store_cell(const scalar_type& type, std::string_view cell, decimal_mark mark, char* to);

/// Whether the cell is a number if read with that mark.
bool is_number(std::string_view cell, decimal_mark mark);

/// With either mark.
bool is_number(std::string_view cell);

/// Whether the cell stands where a number should, as 12kg, $5 and N/A do. No name looks so.
bool is_spoilt(std::string_view cell);

/// The only mark that the cell can be read with, as for 2,5; unknown for 1,234 and for 12.
decimal_mark mark_shown_by(std::string_view cell);

/// Whether the cell is a different number with each mark, as 1,234 is.
bool is_ambiguous(std::string_view cell);

} // namespace cleat::cli
