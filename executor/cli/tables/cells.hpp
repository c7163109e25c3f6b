// Numbers as locales write them: 1,234.5 and 1.234,5 and 1 234,5. `decimal` is a point or a comma.
#pragma once

#include "cli/data/number.hpp"

namespace cleat::cli {

/// Throws data_error unless the cell is a value of the type.
void store_cell(const scalar_type& type, std::string_view cell, char decimal, char* to);

bool is_number(std::string_view cell, char decimal);

/// With either decimal mark.
bool is_number(std::string_view cell);

/// Whether the cell is a different number with each mark, as 1,234 is.
bool is_ambiguous(std::string_view cell);

/// Whether the cell stands where a number should, as 12kg, $5 and N/A do. No name looks so.
bool is_spoilt(std::string_view cell);

} // namespace cleat::cli
