#pragma once

#include "emit/symbols.hpp"
#include "ir/kernel.hpp"

namespace cleat::emit {

/// A line of output, and the C++ that it came from.
struct line {
    std::string text;
    ir::location where;
};

/// The definition of an entry of `kernel`.
std::vector<line> write_entry(const ir::entry& entry, const metadata::kernel& kernel,
                              symbols& shared);

/// The definition of any other function.
std::vector<line> write_helper(const ir::function& code, bool must_be_inlined, symbols& shared);

} // namespace cleat::emit
