// What the executor puts before a translated module's source, to hold a driver to cleat's numeric
// guarantees. It is the executor's, and not the module's, so that stored modules gain from it too.
#pragma once

#include <cleat/device.hpp>

#include <string>
#include <string_view>

namespace cleat::detail {

/// OpenCL C, after which `source` keeps its line numbers.
std::string preamble_for(const device_info& device, std::string_view source);

} // namespace cleat::detail
