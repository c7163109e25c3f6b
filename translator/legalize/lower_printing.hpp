// printf as ordinary code.
#pragma once

#include "ir/kernel.hpp"
#include "ir/validate.hpp"

namespace cleat::passes {

/// Makes each printf append a record to an output buffer, which becomes an argument of the entry:
/// the format's number, the work-item's place in the host's order, and the values. Formats and
/// other texts go to `tables`. The host does the formatting, since drivers' own printf rounds
/// doubles to floats, gets flags wrong, and drops what its buffer cannot hold.
void lower_printing(ir::entry& entry, metadata::kernel_style style,
                    std::vector<std::string>& tables);
inline constexpr ir::contract lower_printing_contract{"lower_printing", ir::form::direct_calls,
                                                      ir::form::no_printing};

} // namespace cleat::passes
