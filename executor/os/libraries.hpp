// The shared libraries that are loaded in this process.
#pragma once

#include <string>
#include <vector>

namespace cleat::os {

/// Their file names, without folders.
std::vector<std::string> loaded_libraries();

/// Whether one of those names passes the test. Allocates nothing, so a fork handler may call it.
bool any_loaded_library(bool (*test)(std::string_view name));

/// The name of the one that holds this address. Empty for the program itself, and for none.
std::string library_at(const void* address);

} // namespace cleat::os
