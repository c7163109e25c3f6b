// Which variants a kernel gets, and the passes that take each to OpenCL C.
#pragma once

#include "ir/kernel.hpp"
#include "legalize/address_spaces.hpp"

namespace cleat {

struct variant_maker {
    ir::program& program;
    const ir::pass_runner& run;
    std::vector<ir::entry> entries;
    passes::record_versions records;

    /// `item` is the call tree of the kernel with this number, and `flat` the same, inlined.
    void add_all(std::size_t number, ir::function& item, ir::function& flat);
};

} // namespace cleat
