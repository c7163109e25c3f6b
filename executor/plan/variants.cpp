// Orders a kernel's variants for a device, and picks one for a call.
#include "plan/launch_plan.hpp"

#include <algorithm>
#include <cstring>

namespace cleat::detail {
namespace {

using metadata::argument_role;

std::vector<argument_slot> prepare_slots(const std::vector<metadata::argument>& arguments,
                                         const metadata::kernel& kernel) {
    std::vector<argument_slot> slots;
    slots.reserve(arguments.size());
    for (const metadata::argument& source : arguments)
        slots.push_back(
            {.source = &source,
             .parameter = static_cast<std::size_t>(find_parameter(kernel, source.parameter)),
             .value = {source.value, kernel},
             .takes_offset = mentions(arguments, "byte_offset", source.parameter),
             .members = prepare_slots(source.members, kernel)});
    return slots;
}

prepared_variant prepare(const metadata::variant& source, const metadata::kernel& kernel,
                         const device_info& device) {
    prepared_variant variant{.source = &source, .slots = prepare_slots(source.arguments, kernel)};
    variant.may_fail = std::ranges::count(source.arguments, argument_role::failure,
                                          &metadata::argument::role) != 0;
    if (source.guard) variant.guard.emplace(*source.guard, kernel);
    for (const metadata::expression& count : source.geometry.items)
        variant.items.emplace_back(count, kernel);
    for (const metadata::specialization& macro : source.specializations)
        variant.specializations.emplace_back(macro.value, kernel);
    for (const metadata::feature& needed : source.features)
        if (!variant.missing_feature && std::ranges::count(device.extensions, needed.name) == 0)
            variant.missing_feature = &needed;
    return variant;
}

bool is_candidate(const metadata::variant& variant, const device_limits& device,
                  const load_options& options) {
    using enum metadata::device_kind;
    if (options.checked) return variant.checks;
    if (variant.native_width > device.native_width ||
        (variant.device_class == cpu && !device.runs_cpu_variants))
        return false;
    if (!options.variant.empty()) return variant.name == options.variant;
    const metadata::device_kind own = device.info.type == device_type::cpu ? cpu : gpu;
    return !variant.checks && (variant.device_class == any || variant.device_class == own);
}

/// Empty if they fit.
std::string why_constants_do_not_fit(const prepared_variant& variant, const bound_call& call,
                                     const device_limits& device) {
    auto count = static_cast<std::size_t>(variant.source->constant_variables);
    auto bytes = static_cast<std::size_t>(variant.source->constant_bytes);
    for (const argument_slot& slot : variant.slots) {
        if (slot.source->role != argument_role::constant) continue;
        const bound_argument& array = call.arguments[slot.parameter];
        count += 1;
        bytes += array.count > 0 ? array.buffer_size : 0;
    }
    if (std::cmp_less_equal(bytes, device.info.constant_memory) &&
        count <= device.max_constant_arguments)
        return {};
    return "its constant arrays take " + std::to_string(bytes) + " bytes in " +
           std::to_string(count) + " buffers, but " + device.info.name + " allows " +
           std::to_string(device.info.constant_memory) + " bytes in " +
           std::to_string(device.max_constant_arguments);
}

/// A chunk is computed just as the whole launch would be.
bool guard_holds(const prepared_variant& variant, const bound_call& call) try {
    return !variant.guard || (variant.guard->evaluate(call).is_true() &&
                              (!call.whole || guard_holds(variant, *call.whole)));
} catch (const metadata::formula_error&) {
    return false;
}

bool suits(const prepared_variant& variant, const bound_call& call, const device_limits& device) {
    std::size_t given_items = 1;
    for (const std::int64_t size : call.geometry.group)
        given_items *= static_cast<std::size_t>(size);
    return !variant.missing_feature && guard_holds(variant, call) &&
           given_items <= max_items_on_stack(device, *variant.source) &&
           (!variant.source->uses_constant_memory ||
            (call.arrays_separate && why_constants_do_not_fit(variant, call, device).empty()));
}

const prepared_variant& choose_variant(const prepared_kernel& kernel, const bound_call& call,
                                       bool with_checks) {
    for (const prepared_variant& variant : kernel.variants)
        if (with_checks && variant.source->checks) return variant;
    for (const std::size_t index : std::span(kernel.preference).first(kernel.preference.size() - 1))
        if (suits(kernel.variants[index], call, kernel.device)) return kernel.variants[index];
    return kernel.variants[kernel.preference.back()];
}

std::uint64_t specialized_bits(const metadata::kernel& kernel, const bound_call& call,
                               const metadata::expression& source, const metadata::formula& value) {
    if (source.op != "value") return static_cast<std::uint64_t>(value.evaluate(call).integer);
    const void* whole = call.arguments[find_parameter(kernel, source.parameter)].data;
    std::uint64_t bits = 0;
    std::memcpy(&bits, static_cast<const char*>(whole) + source.integer,
                metadata::find_scalar(source.type)->size);
    return bits;
}

} // namespace

prepared_kernel::prepared_kernel(signature checks, const device_limits& limits,
                                 const load_options& options, const tuning& choice)
    : callee(std::move(checks)), device(limits), tuned(choice) {
    const std::vector<metadata::variant>& all = source().variants;
    for (std::size_t at = 0; at < all.size(); ++at) {
        variants.push_back(prepare(all[at], source(), device.info));
        if (is_candidate(all[at], device, options)) preference.push_back(at);
    }
    std::ranges::stable_sort(preference, std::greater(),
                             [&](std::size_t at) { return all[at].priority; });
    // Nothing may stand in for the checks that were asked for.
    if (!preference.empty() && all[preference.front()].checks) return;
    if (tuned.variant >= 0 && !options.checked)
        preference.insert(preference.begin(), tuned.variant);
    preference.push_back(0);
}

launch_plan plan_launch(const prepared_kernel& kernel, const bound_call& call, bool with_checks) {
    const prepared_variant& variant = choose_variant(kernel, call, with_checks);
    if (const metadata::feature* missing = variant.missing_feature)
        throw build_error(to_string(missing->where) + ": kernel '" + kernel.source().name +
                          "' needs " + missing->name +
                          (missing->name == "cl_khr_fp64" ? " (double precision)" : "") +
                          ", which " + kernel.device.info.name + " does not have");
    if (variant.source->uses_constant_memory)
        if (const std::string reason = why_constants_do_not_fit(variant, call, kernel.device);
            !reason.empty())
            kernel.callee.refuse(reason);
    // Already now, since some drivers fail to build a kernel that has too much.
    check_local_memory(kernel, call, variant, kernel.source().local_bytes);

    launch_plan plan{.variant = &variant};
    plan.integers.reserve(variant.slots.size());
    for (const argument_slot& slot : variant.slots)
        plan.integers.push_back(
            slot.source->role == argument_role::integer ? slot.value.evaluate_integer(call) : 0);
    for (std::size_t at = 0; at < variant.specializations.size(); ++at)
        plan.specialized_values.push_back(
            specialized_bits(kernel.source(), call, variant.source->specializations[at].value,
                             variant.specializations[at]));
    return plan;
}

} // namespace cleat::detail
