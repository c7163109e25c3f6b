#pragma once

#include "emit/symbols.hpp"
#include "ir/kernel.hpp"

namespace cleat::emit {

/// A line of output, and the C++ that it came from.
struct line {
    std::string text;
    ir::location where;
};

/// A function's definition. `entry` is null for a helper.
std::vector<line> write_function(const ir::function& code, const ir::entry* entry, const metadata::kernel& kernel, symbols& shared);

} // namespace cleat::emit
