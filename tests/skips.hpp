// Leaves out what the device under test cannot run. Each omission prints a line, and
// docs/drivers.md lists them.
#pragma once

#include <cleat/executor.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace cleat::test {

inline const device_info& tested_device() {
    static const device_info device = executor().device();
    return device;
}

inline bool on_simulator() { return tested_device().name.starts_with("Oclgrind"); }

inline bool on_llvmpipe() { return tested_device().name.starts_with("llvmpipe"); }

inline bool skipped_if(bool condition, const std::string& reason) {
    if (condition)
        std::printf("SKIPPED %s: %s\n", doctest::getContextOptions()->currentTest->m_name,
                    reason.c_str());
    return condition;
}

inline bool on_old_rusticl() {
    const device_info& device = tested_device();
    return device.platform == "rusticl" && device.driver_version.starts_with("22.");
}

/// For the faults of Mesa 22 that docs/drivers.md lists.
inline bool skipped_on_old_rusticl(const std::string& fault) {
    return skipped_if(on_old_rusticl(), "rusticl 22 " + fault);
}

inline bool skipped_for_struct_casts() {
    const char* variant = std::getenv("CLEAT_VARIANT");
    return variant && std::string_view(variant) == "gpu" &&
           skipped_on_old_rusticl("misplaces a struct's members in GPU variants");
}

inline bool skipped_without(const std::string& extension) {
    return skipped_if(std::ranges::count(tested_device().extensions, extension) == 0,
                      "the part that needs " + extension);
}

} // namespace cleat::test
