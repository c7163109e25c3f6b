// Modules and kernels on one device, and the entries that are built from them.
#pragma once

#include "device/executor_state.hpp"
#include "module/modules.hpp"

#include <map>

namespace cleat::detail {

/// A module on one device, shared by its kernels.
struct loaded_module {
    std::shared_ptr<executor_state> owner;
    module_files files;
    load_options options;
    /// The same on each of the owner's siblings.
    std::vector<std::shared_ptr<loaded_module>> siblings;

    /// Hand-written code is built once, as a whole; null otherwise.
    cl::Program prebuilt;
    /// Its kernels that cannot be launched, with the reason.
    std::map<std::string, std::string, std::less<>> unsupported;

    std::mutex tables_mutex;
    std::map<int, cl::Buffer> tables;
};

/// Builds hand-written OpenCL C, and fills `loaded` with what its driver says of it.
void load_handwritten(loaded_module& loaded, const std::filesystem::path& file);

/// One built OpenCL kernel function.
struct entry {
    cl::Kernel kernel;
    entry_limits limits;
    /// What each argument was last set to, where eight bytes can tell.
    std::vector<std::optional<std::uint64_t>> arguments;
    std::optional<unsaved_binary> unsaved;
};

/// A launch that only has to be queued.
struct ready_launch {
    launch_plan plan;
    std::shared_ptr<entry> built;
    nd_range sizes;
};

/// Kept so that a call like the one before it, as in a loop, plans nothing.
struct last_launch {
    bound_call call;
    transfer_plan transfers;
    ready_launch ready;
    bool is_repeatable = false;
};

struct kernel_state {
    kernel_state(std::shared_ptr<loaded_module> loaded, const metadata::kernel& source,
                 const tuning& choice)
        : module(std::move(loaded)),
          prepared({*module->files.description, source, module->prebuilt() != nullptr},
                   module->owner->device, module->options, choice) {}

    const std::shared_ptr<loaded_module> module;
    const prepared_kernel prepared;
    /// The same kernel on each of the module's siblings.
    std::vector<std::shared_ptr<kernel_state>> siblings;

    /// Guards the rest, since an OpenCL kernel's arguments are shared state.
    std::mutex mutex;
    /// By variant, and then by the values of its specializations.
    std::map<const prepared_variant*, std::map<std::vector<std::uint64_t>, std::shared_ptr<entry>>>
        entries;
    /// Only submit() uses this.
    last_launch last;
};

/// The options that every build of a source starts with.
std::string base_options(const loaded_module& loaded, const std::string& source_digest);

/// Throws build_error, starting with `subject` and holding the driver's log.
cl::Program build_source(executor_state& owner, const std::string& source,
                         const std::string& options, const std::string& subject,
                         std::span<const metadata::line_mapping> lines = {});

/// Finds or builds the plan's entry, and chooses its groups. The kernel's mutex must be held.
ready_launch prepare_launch(kernel_state& kernel, const bound_call& call, launch_plan plan);

} // namespace cleat::detail
