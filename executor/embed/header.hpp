#pragma once

#include "module/modules.hpp"

namespace cleat::embed {

/// The text of STEM.cleat.hpp.
std::string write_header(const detail::module_files& files, const std::string& stem);

} // namespace cleat::embed
