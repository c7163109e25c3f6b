// Builds entries, from a cached binary where there is one.
#include "runtime/cache.hpp"
#include "runtime/preamble.hpp"
#include "runtime/program_state.hpp"
#include "runtime/text.hpp"

#include <chrono>
#include <cstring>

namespace cleat::detail {
namespace {

using clock = std::chrono::steady_clock;

double seconds_since(clock::time_point start) {
    return std::chrono::duration<double>(clock::now() - start).count();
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
    return call_watched(owner.context(), [=, device = owner.device.handle()] {
        return clBuildProgram(program(), 1, &device, options.c_str(), nullptr, nullptr);
    });
}

/// Null if there is no binary or the driver rejects it.
cl::Kernel from_binary(executor_state& owner, const std::string& key, const std::string& options,
                       const std::string& name) {
    const clock::time_point start = clock::now();
    const auto parts = cache_read("binaries", key);
    if (!parts || parts->size() != 1) return {};
    cl_device_id device = owner.device.handle();
    const std::size_t size = parts->front().size();
    const auto* bytes = reinterpret_cast<const unsigned char*>(parts->front().data());
    cl_int status = CL_SUCCESS;
    const cl::Program program(
        clCreateProgramWithBinary(owner.context(), 1, &device, &size, &bytes, nullptr, &status));
    if (status != CL_SUCCESS || build(owner, program, options) != CL_SUCCESS) return {};
    cl::Kernel kernel(program, name.c_str(), &status);
    if (status != CL_SUCCESS) return {};
    owner.usage.count_build(true, seconds_since(start));
    return kernel;
}

cl::Kernel create_kernel(const cl::Program& program, const std::string& name) {
    cl_int status = CL_SUCCESS;
    cl::Kernel kernel(program, name.c_str(), &status);
    check(status, "clCreateKernel");
    return kernel;
}

template <cl_uint Name>
auto ask(const entry& built, const device_traits& device) {
    cl_int status = CL_SUCCESS;
    const auto value = built.kernel.getWorkGroupInfo<Name>(device.handle, &status);
    check(status, "clGetKernelWorkGroupInfo");
    return value;
}

std::string options_for(const kernel_state& kernel, const metadata::variant& variant) {
    const loaded_module& loaded = *kernel.module;
    // A warning about generated code is nothing that the user could act on.
    std::string options =
        base_options(*loaded.owner, loaded.files.description->source_digest, loaded.options) +
        std::string(loaded.owner->device.quirks.options_for_saving) + " -w " +
        variant.build_options;
    for (std::size_t at = 0; at < variant.specializations.size(); ++at) {
        std::array<char, 16> digits{};
        char* end =
            std::to_chars(digits.begin(), digits.end(), kernel.specialized_values[at], 16).ptr;
        options += " -D" + variant.specializations[at].name + "=0x" +
                   std::string(digits.data(), end) + "UL";
    }
    return options;
}

entry build_entry(const kernel_state& kernel, const variant_state& variant) {
    const loaded_module& loaded = *kernel.module;
    executor_state& owner = *loaded.owner;
    const device_traits& device = owner.device;
    const std::string& name = variant.source->entry;
    warn_if_unsound(device.info);
    entry built;
    if (loaded.prebuilt()) {
        built.kernel = create_kernel(loaded.prebuilt, name);
    } else {
        const metadata::module& description = *loaded.files.description;
        const std::string options = options_for(kernel, *variant.source);
        const std::string preamble = preamble_for(device.info, loaded.files.source);
        std::string key =
            cache_key({device.identity, preamble, description.source_digest, options, name});
        built.kernel = from_binary(owner, key, options, name);
        if (!built.kernel()) {
            const std::string subject = "kernel '" + kernel.callee.kernel().name + "' (" +
                                        variant.source->name + " variant)";
            cl::Program program = build_source(owner, preamble + loaded.files.source, options,
                                               subject, description.lines);
            built.kernel = create_kernel(program, name);
            built.unsaved = {std::move(program), std::move(key)};
        }
    }
    const std::size_t largest_group = device.quirks.knows_kernel_limits
                                          ? ask<CL_KERNEL_WORK_GROUP_SIZE>(built, device)
                                          : SIZE_MAX;
    built.limits = {.is_cpu = device.info.type == device_type::cpu,
                    .compute_units = static_cast<std::size_t>(device.info.compute_units),
                    .total = std::clamp<std::size_t>(largest_group, 1, device.info.max_group_size),
                    .each = device.max_group};
    // NVIDIA's driver says 256 for kernels that run in groups of 1,024.
    built.limits.worth_trying = built.limits.is_cpu
                                    ? built.limits.total
                                    : static_cast<std::size_t>(device.info.max_group_size);
    const std::size_t on_stack = device.quirks.most_items_with(variant.source->private_bytes);
    built.limits.is_short_of_stack = on_stack < built.limits.total;
    built.limits.total = std::min(built.limits.total, on_stack);
    built.limits.worth_trying = std::min(built.limits.worth_trying, on_stack);
    built.required_group = ask<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(built, device);
    built.local_bytes = static_cast<std::int64_t>(ask<CL_KERNEL_LOCAL_MEM_SIZE>(built, device)) /
                        device.quirks.local_memory_counted;
    built.arguments.resize(variant.slots.size());
    return built;
}

std::uint64_t specialized_bits(const kernel_state& kernel, const metadata::expression& source,
                               const metadata::formula& value) {
    if (source.op != "value")
        return static_cast<std::uint64_t>(value.evaluate(kernel.call).integer);
    const void* whole = kernel.call.value(find_parameter(kernel.callee.kernel(), source.parameter));
    std::uint64_t bits = 0;
    std::memcpy(&bits, static_cast<const char*>(whole) + source.integer,
                metadata::find_scalar(source.type)->size);
    return bits;
}

} // namespace

std::string base_options(const executor_state& owner, const std::string& source_digest,
                         const load_options& options) {
    const device_traits& device = owner.device;
    const std::string always = "-cl-std=CL1.2" + std::string(device.quirks.more_options) +
                               owner.sources.option_for(source_digest, device.quirks);
    if (options.fast_math) return always + " -cl-fast-relaxed-math";
    return always + (device.rounds_correctly ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
}

cl::Program build_source(executor_state& owner, const std::string& source,
                         const std::string& options, const std::string& subject,
                         std::span<const metadata::line_mapping> lines) {
    const clock::time_point start = clock::now();
    cl_int status = CL_SUCCESS;
    cl::Program program(owner.context, source, false, &status);
    check(status, "clCreateProgramWithSource");
    status = build(owner, program, options);
    // NVIDIA reports its assembler's errors as an invalid binary.
    if (status == CL_BUILD_PROGRAM_FAILURE || status == CL_INVALID_BUILD_OPTIONS ||
        status == CL_INVALID_BINARY) {
        const std::string log = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(owner.device.handle);
        throw build_error(subject + " does not build on " + owner.device.info.name +
                          " with options " + options + ":\n" + map_log(log, lines));
    }
    check(status, "clBuildProgram");
    owner.usage.count_build(false, seconds_since(start));
    return program;
}

entry& entry_for(kernel_state& kernel, variant_state& variant) {
    std::vector<std::uint64_t>& values = kernel.specialized_values;
    values.clear();
    for (std::size_t at = 0; at < variant.specializations.size(); ++at)
        values.push_back(specialized_bits(kernel, variant.source->specializations[at].value,
                                          variant.specializations[at]));
    if (const auto found = variant.entries.find(values); found != variant.entries.end())
        return found->second;
    // The disk cache still has the ones that make room.
    constexpr std::size_t max_entries = 128;
    if (variant.entries.size() == max_entries) variant.entries.erase(variant.entries.begin());
    return variant.entries.emplace(values, build_entry(kernel, variant)).first->second;
}

} // namespace cleat::detail
