#include "launch/not_tuned.hpp"

#include "metadata/types.hpp"

namespace cleat::detail {
namespace {

using metadata::device_kind;

std::string why_not_measured(const kernel_state& kernel, const bound_call& call,
                             const ready_launch& ready) {
    const loaded_module& loaded = *kernel.module;
    if (loaded.candidate >= 0) return "CLEAT_CANDIDATE chose its form";
    if (!loaded.options.tune) return "tuning is turned off";
    if (loaded.options.fast_math)
        return "with fast math, its candidates could differ in their bits";
    if (!ready.measured || ready.measured->rivalry.is_over()) return {};
    const contest& rivalry = ready.measured->rivalry;
    if (call.whole) return "a split launch is not measured";
    if (!rivalry.has_run_long())
        return "launches of this size have taken less time than building another candidate would";
    return "only " + std::to_string(rivalry.ranking().challenger) + " of its " +
           std::to_string(ready.measured->candidates.size()) + " candidates have been measured";
}

/// For a kernel that runs one point in each work-item.
std::string why_scalar(const kernel_state& kernel, const metadata::variant& used) {
    const prepared_kernel& prepared = kernel.prepared;
    const metadata::kernel& source = prepared.source();
    const std::string& asked = kernel.module->options.variant;
    if (used.name == asked) return "the " + asked + " variant was asked for";
    const bool is_cpu = prepared.device.info.type == device_type::cpu && asked != "gpu";
    const device_kind wanted = is_cpu ? device_kind::cpu : device_kind::gpu;
    const std::string name = is_cpu ? "vector" : "gpu";
    if (is_cpu && !source.not_vectorized.empty())
        return "not vectorised: " + source.not_vectorized + " (" +
               metadata::to_string(source.not_vectorized_at) + ")";
    if (std::ranges::count(source.variants, wanted, &metadata::variant::device_class) == 0)
        return "its module has no " + name + " variant";
    if (std::ranges::none_of(prepared.preference, [&](std::size_t at) {
            return source.variants[at].device_class == wanted;
        }))
        return asked.empty() ? "no " + name + " variant suits this device"
                             : "the " + asked + " variant was asked for";
    if (std::ranges::all_of(source.variants, [&](const metadata::variant& each) {
            return each.device_class != wanted || each.saving == metadata::expression{.integer = 0};
        }))
        return "its vector variant may be no faster, and cannot be measured";
    return "no " + name + " variant suits the sizes, group or overlap of its arguments";
}

} // namespace

std::string why_not_tuned(const kernel_state& kernel, const bound_call& call,
                          const ready_launch& ready) {
    const prepared_kernel& prepared = kernel.prepared;
    const prepared_variant& used = *ready.plan.variant;
    if (kernel.module->prebuilt()) return "hand-written OpenCL C runs as written";
    if (used.source->checks) return "its subscripts are checked";
    const bool is_cpu = prepared.device.info.type == device_type::cpu;
    const metadata::kernel_style style = prepared.source().style;
    if (style == metadata::kernel_style::plain ||
        (style == metadata::kernel_style::grouped && !is_cpu))
        return "only indexed kernels are tuned";
    // This is the choice that `cleat bench --tune` stored.
    if (&used - prepared.variants.data() == prepared.tuned.variant) return {};
    if (ready.plan.is_rival && !used.is_interchangeable)
        return why_not_measured(kernel, call, ready);
    return used.source->device_class == device_kind::cpu ? "" : why_scalar(kernel, *used.source);
}

} // namespace cleat::detail
