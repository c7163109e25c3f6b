#include "drivers/host_process.hpp"

#include "drivers/workarounds.hpp"

#include <cleat/error.hpp>

#include <algorithm>
#include <atomic>

namespace cleat::detail {
namespace {

std::atomic<bool> has_called_driver = false;
std::atomic<bool> is_forked = false;

// As the library loads, since the program may start a driver by itself and fork before it calls us.
[[gnu::constructor]] void watch_forks() {
    os::watch_forks([] { return has_called_driver || os::any_loaded_library(is_driver_library); },
                    [] { is_forked = true; });
}

/// Never destroyed, since static destructors may build.
const std::vector<std::string>& libraries_before_drivers() {
    static const auto* const names = new std::vector(os::loaded_libraries());
    return *names;
}

bool is_drivers(const void* handler) {
    const std::string library = os::library_at(handler).filename().string();
    return is_driver_library(library) || library.starts_with("libLLVM") ||
           std::ranges::count(libraries_before_drivers(), library) == 0;
}

} // namespace

bool is_forked_from_driver() { return is_forked.load(std::memory_order_relaxed); }

void refuse_if_forked() {
    if (is_forked_from_driver())
        throw device_error("this process was forked after OpenCL had started, and drivers do not "
                           "survive that; fork before the first use of OpenCL, or exec afterwards");
}

driver_call::driver_call() : guard_(os::guard_signals(is_drivers)) {
    refuse_if_forked();
    has_called_driver = true;
    libraries_before_drivers();
}

} // namespace cleat::detail
