#include "os/libraries.hpp"

#include <dlfcn.h>
#include <link.h>

namespace cleat::os {
namespace {

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

/// Stops at the first name for which `visit` is true.
template <class Visit>
bool find_library(Visit visit) {
    const auto call = [](dl_phdr_info* library, std::size_t, void* context) {
        return (*static_cast<Visit*>(context))(file_name(library->dlpi_name)) ? 1 : 0;
    };
    return ::dl_iterate_phdr(call, static_cast<void*>(&visit)) != 0;
}

} // namespace

std::vector<std::string> loaded_libraries() {
    std::vector<std::string> names;
    find_library([&](std::string_view name) {
        names.emplace_back(name);
        return false;
    });
    return names;
}

bool any_loaded_library(bool (*test)(std::string_view name)) { return find_library(test); }

std::string library_at(const void* address) {
    Dl_info symbol{};
    link_map* library = nullptr;
    ::dladdr1(address, &symbol, reinterpret_cast<void**>(&library), RTLD_DL_LINKMAP);
    return library ? std::string(file_name(library->l_name)) : std::string();
}

} // namespace cleat::os
