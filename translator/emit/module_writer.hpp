#pragma once

#include "ir/kernel.hpp"

namespace cleat::emit {

struct module_text {
    std::string opencl;
    std::string json;
};

/// The two files of a module called `name`.
module_text write_module(const ir::program& program, const std::vector<ir::entry>& entries,
                         const std::string& name);

} // namespace cleat::emit
