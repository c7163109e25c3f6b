#include "drivers/workarounds.hpp"

#include "common/text.hpp"
#include "math/own_math.hpp"
#include "math/repairs.hpp"
#include "os/files.hpp"

#include <cleat/error.hpp>

#include <array>
#include <cstdio>
#include <functional>
#include <map>
#include <mutex>

namespace cleat::detail {
namespace {

namespace fs = std::filesystem;

fs::path default_pocl_cache() {
    if (const fs::path base = os::environment("XDG_CACHE_HOME"); !base.empty())
        return base / "pocl/kcache";
    const fs::path base = os::users_cache_folder();
    return (base.empty() ? "/tmp" : base) / "pocl/kcache";
}

// By trying, since permissions tell nothing of a full disk, or to root.
bool could_write_in(fs::path folder) try {
    std::error_code ignored;
    while (folder.has_relative_path() && !fs::exists(folder, ignored))
        folder = folder.parent_path();
    const os::temporary_directory trial(folder);
    return true;
} catch (const error&) {
    return false;
}

// PoCL offers no device without a cache folder, and services often have no home to write in.
std::optional<fs::path> spare_pocl_cache() {
    if (!os::environment("POCL_CACHE_DIR").empty() || could_write_in(default_pocl_cache()))
        return std::nullopt;
    return os::users_temporary_folder("cleat-pocl");
}

// PoCL 7.1 has faults that only the environment can avoid. Its own threads read the variables at
// any launch, so they have to stay set.
void choose_safe_pocl_passes() {
    constexpr std::array<std::pair<const char*, const char*>, 3> settings{{
        // It loads a value again after a barrier, and sees what other work-items have stored since.
        {"POCL_PREGION_VALUE_REMAT", "0"},
        // It adds barriers to a loop that a whole group enters or skips, and after them sends every
        // work-item down the branch that the first takes.
        {"POCL_FORCE_PARALLEL_OUTER_LOOP", "0"},
        // The same in a kernel that has barriers of its own.
        {"POCL_WORK_GROUP_METHOD", "cbs"},
    }};
    for (const auto& [name, value] : settings) os::set_variable(name, value);
}

// PoCL keeps a whole group's private arrays on the stack of one thread, of the default size.
// A quarter of it is left for scalars, and for the driver itself.
std::size_t room_on_a_stack() { return os::default_stack_size() / 4 * 3; }

// Mesa 22.3 and 25.0 drop a store if only a struct's copy reads it before the next, within one
// basic block. The translator avoids that within a pass of a loop, but Mesa unrolls loops whatever
// they ask for. A branch that never runs, and that it cannot remove, keeps the passes apart.
constexpr std::string_view separate_passes_of_loops =
    " -DCLEAT_END_BLOCK=(get_work_dim()>3?mem_fence(CLK_GLOBAL_MEM_FENCE):(void)0)"
    " -Dfor(...)=for(__VA_ARGS__)if(CLEAT_END_BLOCK,0){}else"
    " -Dwhile(...)=while(CLEAT_END_BLOCK,__VA_ARGS__)";

// Mesa 22's llvmpipe takes a fence for a barrier, and loses the work-items that pass more of them
// than the first do. Its atomics are sequentially consistent without one.
constexpr std::string_view without_fences = " -Dmem_fence(flags)=((void)(flags))"
                                            " -Dread_mem_fence=mem_fence"
                                            " -Dwrite_mem_fence=mem_fence";

// Mesa takes x * 0 for 0, and the like, unless the operation lists the liberties that may be taken.
// So each lists one, which Mesa does not use by itself. The pragma needs Clang 18.
constexpr std::string_view exact_arithmetic = R"(#if __clang_major__ >= 18
#pragma clang fp reciprocal(on)
#endif
)";

int major_version(const device_info& device) {
    const std::string& version = device.driver_version;
    return parse_integer<int>(version.substr(0, version.find('.'))).value_or(0);
}

bool is_old_llvmpipe(const device_info& device) {
    return device.name.starts_with("llvmpipe") && major_version(device) <= 22;
}

struct claim_table {
    std::mutex mutex;
    /// By source. A null is a place that has come free.
    std::map<std::string, std::vector<const source_claims*>> holders;
};

/// Never destroyed, since static executors may outlive it.
claim_table& claims() {
    static auto* const only = new claim_table;
    return *only;
}

math_faults math_faults_of(const device_info& device) {
    if (device.name.starts_with("Oclgrind")) return math_faults::oclgrind;
    if (device.platform == "rusticl") return math_faults::rusticl;
    if (device.type != device_type::cpu) return math_faults::none;
    if (device.platform == pocl_platform) return math_faults::pocl;
    return device.platform.starts_with("Intel") ? math_faults::intel : math_faults::none;
}

} // namespace

source_claims::~source_claims() {
    const std::scoped_lock lock(claims().mutex);
    for (auto& [source, holders] : claims().holders) std::ranges::replace(holders, this, nullptr);
    std::erase_if(claims().holders, [](const auto& each) {
        return std::ranges::all_of(each.second, std::logical_not());
    });
}

std::string source_claims::option_for(const std::string& source_digest,
                                      const driver_quirks& quirks) const {
    if (quirks.most_sharers == SIZE_MAX) return {};
    const std::scoped_lock lock(claims().mutex);
    std::vector<const source_claims*>& holders = claims().holders[source_digest];
    auto place = std::ranges::find(holders, this);
    if (place == holders.end()) place = std::ranges::find(holders, nullptr);
    if (place == holders.end()) place = holders.emplace(place);
    *place = this;
    const std::size_t copy =
        static_cast<std::size_t>(place - holders.begin()) / quirks.most_sharers;
    return copy == 0 ? "" : " -DCLEAT_COPY=" + std::to_string(copy);
}

// PoCL itself calls setenv for this variable. That is safe beside other threads' getenv only where
// the variable is there already, so that the list need not move.
startup_environment::startup_environment() : topology_plugins_("HWLOC_PLUGINS_PATH", "/dev/null") {
    if (const std::optional<fs::path> folder = spare_pocl_cache())
        pocl_cache_.emplace("POCL_CACHE_DIR", folder->string());
}

void prepare_build(const driver_quirks& quirks) {
    if (quirks.needs_safe_passes) choose_safe_pocl_passes();
}

driver_quirks quirks_of(const device_info& device) {
    driver_quirks quirks;
    if (device.platform == pocl_platform) {
        quirks.runs_on_host_memory = device.type == device_type::cpu;
        if (device.type == device_type::cpu) quirks.group_private_bytes = room_on_a_stack();
        quirks.builds_slowly = true;
        quirks.needs_safe_passes = major_version(device) >= 7;
        // PoCL caches binaries by their options, and other programs build them the default way.
        if (quirks.needs_safe_passes) quirks.more_options = " -DCLEAT_SAFE_PASSES";
        if (major_version(device) < 6) {
            // The threaded device counts each launch twice, which covers for one other queue.
            quirks.most_sharers = device.name.starts_with("pthread") ? 2 : 1;
            // Saving loads another copy for the required group, which a running launch then takes
            // for its own. The executor has that size from the metadata.
            quirks.options_for_saving = " -Dreqd_work_group_size=work_group_size_hint";
        }
    }
    quirks.starts_groups_slowly =
        device.type == device_type::cpu && device.platform.starts_with("Intel");
    // Oclgrind's optimiser makes instructions that its interpreter lacks or gets wrong. So does its
    // inliner, which would otherwise still run.
    if (device.name.starts_with("Oclgrind")) {
        quirks.more_options = " -cl-opt-disable -Dalways_inline=unused";
        quirks.follows_line_directives = false;
        quirks.allows_threads = false;
    }
    if (device.platform == "rusticl") {
        // Rusticl 22.3 refuses to unmap host memory that was mapped without blocking.
        quirks.maps_host_memory = false;
        // It miscompiles many vector variants. Like a GPU, it runs work-items in lanes by itself.
        quirks.runs_cpu_variants = false;
        // It says 32 for every kernel, and runs whatever the device allows.
        quirks.knows_kernel_limits = major_version(device) > 22;
        // It lays local variables out twice. llvmpipe allocates whatever that comes to.
        if (is_old_llvmpipe(device)) quirks.local_memory_counted = 2;
        quirks.more_options = is_old_llvmpipe(device) ? without_fences : separate_passes_of_loops;
        // As `exact_arithmetic`, for an older Clang. Later versions refuse such an option.
        if (major_version(device) == 25) quirks.more_options += " -freciprocal-math";
    }
    return quirks;
}

// Mesa 25 is the first that was seen to heed `exact_arithmetic`. After that, llvmpipe still takes
// x / 0 and 0 / x for 0 wherever it can tell that the operand is zero.
bool is_unsound(const device_info& device) {
    return device.platform == "rusticl" &&
           (major_version(device) < 25 || contains(device.name, "llvmpipe"));
}

void warn_if_unsound(const device_info& device) {
    if (!is_unsound(device)) return;
    static std::once_flag warned;
    std::call_once(warned, [&] {
        std::fprintf(stderr,
                     "cleat: warning: results may be wrong on rusticl %s with %s, which "
                     "miscompiles ordinary code\n",
                     device.driver_version.c_str(), device.name.c_str());
    });
}

// Mesa 22's llvmpipe silently ends a work-item's loops after 65,535 turns in all, and miscompares
// the CPU form's bounds. Every version runs work-items in lanes, so the GPU form suits it anyway.
bool mishandles_long_loops(const device_info& device) {
    return device.name.starts_with("llvmpipe");
}

bool is_driver_library(std::string_view name) {
    constexpr std::array drivers{"libpocl",          "libintelocl", "libigdrcl",
                                 "libRusticlOpenCL", "libamdocl",   "libnvidia-opencl",
                                 "libMesaOpenCL"};
    return std::ranges::any_of(drivers, [&](const char* each) { return name.starts_with(each); });
}

// Intel's CPU runtime has faster ones of its own.
bool takes_own_math(const device_info& device) {
    return device.type == device_type::cpu && device.platform == pocl_platform &&
           host_suits_own_math();
}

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
    if (device.platform == "rusticl") text += exact_arithmetic;
    text += math_repairs_for(math_faults_of(device), source);
    if (takes_own_math(device)) {
        if (contains(source, "cl_khr_fp64"))
            text += "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n";
        text += own_math_for(source);
    }
    return text + "#line 1\n";
}

} // namespace cleat::detail
