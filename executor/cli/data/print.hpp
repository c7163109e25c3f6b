// Arrays for a person to read, laid out as NumPy does it.
#pragma once

#include "cli/data/array.hpp"

namespace cleat::cli {

/// In aligned columns. An array of over 1000 elements shows three at each end of each axis.
std::string array_text(const array& data, std::size_t line_width = 80);

} // namespace cleat::cli
