#include "device/workarounds.hpp"

#include "common/text.hpp"

namespace cleat::detail {
namespace {

constexpr const char* math_repairs_text =
#include "math_repairs.inc"
    ;

/// The macros that pick parts of math_repairs.cl.
std::string repairs_for(const device_info& device, std::string_view source) {
    std::string macros;
    const auto repair = [&](const std::string& function, const std::string& fault = "") {
        if (contains(source, function + "("))
            macros += "#define CLEAT_REPAIR_" + fault + function + "\n";
    };
    if (device.type != device_type::cpu) return macros;
    if (device.platform == pocl_platform)
        for (const char* function : {"sin", "cos", "tan", "pow", "pown", "fmod", "remainder", "exp",
                                     "sinh", "cosh", "tgamma"})
            repair(function);
    if (device.platform.starts_with("Intel")) {
        repair("fmod", "subnormal_");
        repair("pown");
    }
    return macros;
}

} // namespace

std::string preamble_for(const device_info& device, std::string_view source) {
    // NVIDIA's compiler would fuse a product that the source has stored, and its own fence orders
    // memory only within a group.
    std::string text = R"(#ifndef __FAST_RELAXED_MATH__
#pragma OPENCL FP_CONTRACT OFF
#endif
#ifdef __NV_CL_C_VERSION
#undef mem_fence
#define mem_fence(flags) asm volatile("membar.gl;" ::: "memory")
#endif
)";
    if (device.type != device_type::cpu) text += "#define CLEAT_INCOHERENT\n";
    if (const std::string macros = repairs_for(device, source); !macros.empty())
        text += macros + math_repairs_text;
    return text + "#line 1\n";
}

} // namespace cleat::detail
