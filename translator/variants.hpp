// Which variants a kernel gets, and the passes that take each to OpenCL C.
#pragma once

#include "ir/kernel.hpp"
#include "legalize/address_spaces.hpp"
#include "sharing/forms.hpp"

namespace cleat {

struct variant_maker {
    ir::program& program;
    const ir::pass_runner& run;
    std::vector<ir::entry> entries;
    passes::record_versions records;

    /// For the kernel with this number.
    void add_all(std::size_t number, const std::vector<sharing::form>& forms);
};

} // namespace cleat
