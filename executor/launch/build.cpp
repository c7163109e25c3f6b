// Builds entries, from a cached binary where there is one.
#include "common/text.hpp"
#include "drivers/workarounds.hpp"
#include "launch/kernel_state.hpp"
#include "module/cache.hpp"

#include <chrono>

namespace cleat::detail {
namespace {

using clock = std::chrono::steady_clock;

void count_build(meter& usage, std::uint64_t statistics::* builds, clock::time_point start) {
    usage.add(builds, 1);
    usage.add(&statistics::build_seconds,
              std::chrono::duration<double>(clock::now() - start).count());
}

/// The line that a message of the form "...FILE:LINE:COLUMN: ..." is about. FILE may be a number.
std::optional<int> line_named_in(const std::string& message) {
    const std::vector<std::string> fields = split(message, ":");
    for (std::size_t at = message.starts_with(':') ? 0 : 1; at + 1 < fields.size(); ++at) {
        const std::optional<int> line = parse_integer<int>(fields[at]);
        if (line && parse_integer<int>(fields[at + 1].substr(0, fields[at + 1].find(' '))))
            return line;
    }
    return std::nullopt;
}

/// Puts the C++ file and line before each of the driver's messages.
std::string map_log(const std::string& log, std::span<const metadata::line_mapping> lines) {
    std::vector<std::string> messages = split(log, "\n");
    for (std::string& message : messages) {
        const std::optional<int> line = line_named_in(message);
        if (!line) continue;
        const auto after =
            std::ranges::upper_bound(lines, *line, {}, &metadata::line_mapping::generated_line);
        if (after == lines.begin()) continue;
        const metadata::location& where = std::prev(after)->where;
        if (where.line != 0)
            message.insert(0, where.file + ":" + std::to_string(where.line) + ": ");
    }
    return join(messages, "\n");
}

cl_int build(const executor_state& owner, const cl::Program& program, const std::string& options) {
    const driver_call guarded;
    prepare_build(owner.device.quirks);
    return owner.queue->call([=, device = owner.device.handle()] {
        return clBuildProgram(program(), 1, &device, options.c_str(), nullptr, nullptr);
    });
}

/// Null if there is no binary or the driver rejects it.
cl::Kernel from_binary(executor_state& owner, const std::string& key, const std::string& options,
                       const std::string& name) {
    const clock::time_point start = clock::now();
    const auto parts = cache_read("binaries", key);
    if (!parts || parts->size() != 1) return {};
    const profile::activity loading(owner.usage.timeline.get(), profile::kind::build,
                                    "load binary");
    cl_device_id device = owner.device.handle();
    const std::size_t size = parts->front().size();
    const auto* bytes = reinterpret_cast<const unsigned char*>(parts->front().data());
    cl_int status = CL_SUCCESS;
    const cl::Program program(
        clCreateProgramWithBinary(owner.context(), 1, &device, &size, &bytes, nullptr, &status));
    if (status != CL_SUCCESS || build(owner, program, options) != CL_SUCCESS) return {};
    cl::Kernel kernel(program, name.c_str(), &status);
    if (status != CL_SUCCESS) return {};
    count_build(owner.usage, &statistics::binary_builds, start);
    return kernel;
}

template <cl_uint Name>
auto ask(const cl::Kernel& kernel, const device_traits& device) {
    return checked("clGetKernelWorkGroupInfo", [&](cl_int* status) {
        return kernel.getWorkGroupInfo<Name>(device.handle, status);
    });
}

entry_limits limits_of(const cl::Kernel& kernel, const device_traits& device) {
    const std::size_t largest_group = device.quirks.knows_kernel_limits
                                          ? ask<CL_KERNEL_WORK_GROUP_SIZE>(kernel, device)
                                          : SIZE_MAX;
    return {std::clamp<std::size_t>(largest_group, 1, device.info.max_group_size),
            ask<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(kernel, device),
            static_cast<std::int64_t>(ask<CL_KERNEL_LOCAL_MEM_SIZE>(kernel, device)) /
                device.quirks.local_memory_counted};
}

std::string options_for(const kernel_state& kernel, const launch_plan& plan) {
    const loaded_module& loaded = *kernel.module;
    const metadata::variant& variant = *plan.variant->source;
    // A warning about generated code is nothing that the user could act on.
    std::string options = base_options(loaded, loaded.files.description->source_digest) +
                          std::string(loaded.owner->device.quirks.options_for_saving) + " -w " +
                          variant.build_options;
    for (std::size_t at = 0; at < variant.specializations.size(); ++at) {
        const std::optional<std::uint64_t>& bits = plan.macros[at];
        if (!bits) continue;
        std::array<char, 16> digits{};
        char* end = std::to_chars(digits.begin(), digits.end(), *bits, 16).ptr;
        options += " -D" + variant.specializations[at].name + "=0x" +
                   std::string(digits.data(), end) + "UL";
    }
    std::size_t next = variant.specializations.size();
    for (const std::size_t at : plan.variant->reference_slots)
        if (plan.macros[next++])
            options +=
                " -D" +
                kernel.prepared.source().parameters[plan.variant->slots[at].parameter].buffer_macro;
    return options;
}

/// Which instructions a module may use on NVIDIA's GPUs, whose compiler does not say.
std::string architecture_macro(const device_traits& device) {
    if (std::ranges::count(device.info.extensions, "cl_nv_device_attribute_query") == 0) return "";
    // If the driver does not answer, 0 allows none.
    cl_uint major = 0;
    device.handle.getInfo(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, &major);
    return "#define CLEAT_CUDA_ARCH " + std::to_string(100 * major) + "\n";
}

/// The code takes ids for 64 bits wide. Modules of cleat 0.1 do not widen them themselves.
std::string address_macros(const device_traits& device) {
    if (device.address_bits >= 64) return "";
    std::string text;
    for (const std::string name :
         {"get_global_id", "get_global_size", "get_global_offset", "get_local_id", "get_local_size",
          "get_group_id", "get_num_groups"})
        text += "#ifndef " + name + "\n#define " + name + "(d) ((ulong)" + name + "(d))\n#endif\n";
    return text;
}

std::string device_macros(const device_traits& device) {
    return (device.is_embedded ? "#pragma OPENCL EXTENSION cles_khr_int64 : enable\n" : "") +
           address_macros(device) + architecture_macro(device);
}

} // namespace

std::string base_options(const loaded_module& loaded, const std::string& source_digest) {
    const device_traits& device = loaded.owner->device;
    const std::string always = "-cl-std=CL1.2" + device.quirks.more_options +
                               loaded.owner->sources.option_for(source_digest, device.quirks);
    if (loaded.options.fast_math) return always + " -cl-fast-relaxed-math";
    return always + (device.rounds_correctly ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
}

cl::Program build_source(executor_state& owner, const std::string& source,
                         const std::string& options, const std::string& subject,
                         std::span<const metadata::line_mapping> lines) {
    const clock::time_point start = clock::now();
    const profile::activity building(owner.usage.timeline.get(), profile::kind::build, "build");
    auto program = create<cl::Program>("clCreateProgramWithSource", owner.context, source, false);
    const cl_int status = build(owner, program, options);
    // NVIDIA reports its assembler's errors as an invalid binary.
    if (status == CL_BUILD_PROGRAM_FAILURE || status == CL_INVALID_BUILD_OPTIONS ||
        status == CL_INVALID_BINARY) {
        const std::string log = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(owner.device.handle);
        throw build_error(subject + " does not build on " + owner.device.info.name +
                          " with options " + options + ":\n" + map_log(log, lines));
    }
    check(status, "clBuildProgram");
    count_build(owner.usage, &statistics::source_builds, start);
    return program;
}

std::future<void> start_compiler(const std::shared_ptr<executor_state>& owner) {
    if (!owner->device.quirks.builds_slowly || owner->device.is_remote) return {};
    // It may set variables, which no other thread must do.
    prepare_build(owner->device.quirks);
    return std::async(std::launch::async, [owner] {
        // It fails to link, so it is never in the driver's cache. The macro skips the built-ins.
        const cl::Program unlinked(owner->context,
                                   "void absent(void); kernel void start(void) { absent(); }");
        const driver_call guarded;
        clBuildProgram(unlinked(), 0, nullptr, "-w -D_OPENCL_H_", nullptr, nullptr);
    });
}

entry build_entry(const kernel_state& kernel, const launch_plan& plan) {
    const loaded_module& loaded = *kernel.module;
    executor_state& owner = *loaded.owner;
    const device_traits& device = owner.device;
    const metadata::variant& variant = *plan.variant->source;
    warn_if_unsound(device.info);
    entry built;
    cl::Program program = loaded.prebuilt;
    if (!program()) {
        const metadata::module& description = *loaded.files.description;
        const std::string options = options_for(kernel, plan);
        const std::string preamble =
            device_macros(device) + preamble_for(device.info, loaded.files.source);
        const std::string key = cache_key(
            {device.identity, preamble, description.source_digest, options, variant.entry});
        built.kernel = from_binary(owner, key, options, variant.entry);
        if (!built.kernel()) {
            const std::string subject =
                "kernel '" + kernel.prepared.source().name + "' (" + variant.name + " variant)";
            std::vector<metadata::line_mapping> lines = description.lines;
            if (!device.quirks.follows_line_directives)
                for (metadata::line_mapping& each : lines)
                    each.generated_line += static_cast<int>(std::ranges::count(preamble, '\n'));
            program = build_source(owner, preamble + loaded.files.source, options, subject, lines);
            // That waits for a second run, since the file may well change again before one.
            if (!loaded.files.is_edited || !device.quirks.builds_slowly)
                built.unsaved = {program, key};
        }
    }
    if (!built.kernel())
        built.kernel = create<cl::Kernel>("clCreateKernel", program, variant.entry.c_str());
    built.limits = limits_of(built.kernel, device);
    built.arguments.resize(variant.arguments.size() + 2 * plan.variant->reference_slots.size());
    return built;
}

} // namespace cleat::detail
