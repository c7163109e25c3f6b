// From the element type that a file has to the one that a kernel wants.
#pragma once

#include "cli/data/request.hpp"

namespace cleat::cli {

/// How a grid of plain numbers divides into elements.
struct grouping {
    shape extents;
    /// The element's leaves that are filled: all of them, or only a complex number's real part.
    std::int64_t numbers_each = 1;
};

/// An element made of several numbers takes in the last axes.
grouping group_numbers(const shape& numbers, const read_request& request);

/// Fields are matched by name where both types have names, else by position. The result shares the
/// source's bytes where the layouts agree.
array convert(array source, const read_request& request);

/// Stores the numbers of `data` that have changed in the `records` that it was converted from.
void convert_back(const array& data, array records, const read_request& request);

} // namespace cleat::cli
