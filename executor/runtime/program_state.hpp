// What programs and kernels point to.
#pragma once

#include "runtime/executor_state.hpp"

#include <map>

namespace cleat::detail {

/// Hand-written OpenCL C, built, and described by its driver.
struct handwritten_program {
    module_files files;
    cl::Program program;
    /// Kernels that cannot be launched, with the reason.
    std::map<std::string, std::string, std::less<>> unsupported;
};

handwritten_program load_handwritten(executor_state& owner, const std::filesystem::path& file,
                                     const load_options& options);

/// A module on one device, shared by its kernels.
struct loaded_module {
    std::shared_ptr<executor_state> owner;
    module_files files;
    load_options options;
    /// Hand-written code is built once, as a whole; null otherwise.
    cl::Program prebuilt;
    /// The same on each of the owner's siblings.
    std::vector<std::shared_ptr<loaded_module>> siblings;

    std::mutex tables_mutex;
    std::map<int, cl::Buffer> tables;
};

/// One built OpenCL kernel function.
struct entry {
    cl::Kernel kernel;
    group_limits limits;
    /// From reqd_work_group_size, or zeros.
    work_size required_group{};
    std::int64_t local_bytes = 0;
    /// What each argument was last set to, where eight bytes can tell.
    std::vector<std::optional<std::uint64_t>> arguments;
    std::optional<unsaved_binary> unsaved;
};

/// A metadata::argument with its names looked up.
struct argument_slot {
    const metadata::argument* source = nullptr;
    std::size_t parameter = 0;
    metadata::formula value;
    /// For a buffer: whether the entry is told where in it the array starts.
    bool takes_offset = false;
    std::vector<argument_slot> members;
};

/// A metadata::variant with its names looked up, and what has been built from it.
struct variant_state {
    const metadata::variant* source = nullptr;
    std::optional<metadata::formula> guard;
    std::vector<metadata::formula> items;
    std::vector<metadata::formula> specializations;
    std::vector<argument_slot> slots;
    bool may_fail = false;
    bool uses_constant_memory = false;
    /// The first that the device lacks.
    const metadata::feature* missing_feature = nullptr;
    /// By the values of the specializations.
    std::map<std::vector<std::uint64_t>, entry> entries;
};

/// How a call is launched.
struct launch_plan {
    variant_state* variant = nullptr;
    entry* built = nullptr;
    work_size global{1, 1, 1};
    /// All zeros where the driver chooses.
    work_size group{};
    bool arrays_separate = true;
};

struct kernel_state {
    kernel_state(std::shared_ptr<loaded_module> loaded, const metadata::kernel& source,
                 std::optional<tuning> forced);

    const std::shared_ptr<loaded_module> module;
    const signature callee;
    tuning tuned;
    /// Indices of the variants to try, in order. The last is the one that must do.
    std::vector<std::size_t> preference;
    /// The same kernel on each of the module's siblings.
    std::vector<std::unique_ptr<kernel_state>> siblings;

    /// Guards the rest, since an OpenCL kernel's arguments are shared state.
    std::mutex mutex;
    std::vector<variant_state> variants;
    /// Reused, so that a launch allocates nothing.
    bound_call call;
    launch_plan chosen;
    /// `call` and `chosen` are those of the last launch, whose arguments the entry still holds.
    bool repeatable = false;
    transfer_plan plan;
    std::vector<block> blocks;
    std::vector<std::uint64_t> specialized_values;
};

struct program_state {
    std::shared_ptr<loaded_module> module;
    std::map<std::string, std::string, std::less<>> unsupported;

    std::mutex mutex;
    /// Under every name that each has been asked for by.
    std::map<std::string, std::shared_ptr<kernel_state>, std::less<>> kernels;
};

/// The options that every build of a source starts with.
std::string base_options(const executor_state& owner, const std::string& source_digest,
                         const load_options& options);

/// Throws build_error, starting with `subject` and holding the driver's log.
cl::Program build_source(executor_state& owner, const std::string& source,
                         const std::string& options, const std::string& subject,
                         std::span<const metadata::line_mapping> lines = {});

/// Finds or builds the entry for kernel.call. The kernel's mutex must be held.
entry& entry_for(kernel_state& kernel, variant_state& variant);

} // namespace cleat::detail
