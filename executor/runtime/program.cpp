// Loads modules, looks kernels up, and orders each kernel's variants for the device.
#include "runtime/cache.hpp"
#include "runtime/process.hpp"
#include "runtime/program_state.hpp"
#include "runtime/text.hpp"

namespace cleat {
namespace detail {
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

variant_state prepare(const metadata::variant& source, const metadata::kernel& kernel,
                      const device_info& device) {
    const auto has_role = [&](argument_role role) {
        return std::ranges::count(source.arguments, role, &metadata::argument::role) != 0;
    };
    variant_state variant{.source = &source,
                          .slots = prepare_slots(source.arguments, kernel),
                          .may_fail = has_role(argument_role::failure),
                          .uses_constant_memory = has_role(argument_role::constant)};
    if (source.guard) variant.guard.emplace(*source.guard, kernel);
    for (const metadata::expression& count : source.geometry.items)
        variant.items.emplace_back(count, kernel);
    for (const metadata::specialization& macro : source.specializations)
        variant.specializations.emplace_back(macro.value, kernel);
    const auto missing =
        std::ranges::find_if(source.features, [&](const metadata::feature& needed) {
            return std::ranges::count(device.extensions, needed.name) == 0;
        });
    if (missing != source.features.end()) variant.missing_feature = &*missing;
    return variant;
}

std::vector<std::size_t> order_variants(const metadata::kernel& kernel, const loaded_module& loaded,
                                        int tuned) {
    std::vector<std::size_t> order;
    const auto add = [&](std::string_view name) {
        if (name == "vector" && !loaded.owner->device.quirks.runs_vector_variants) return;
        for (std::size_t at = 0; at < kernel.variants.size(); ++at)
            if (kernel.variants[at].name == name &&
                kernel.variants[at].native_width <= loaded.owner->device.native_width)
                order.push_back(at);
    };
    const std::string& wanted = loaded.options.variant;
    if (loaded.options.checked || wanted == "checked") {
        add("checked");
        return order.empty() ? std::vector<std::size_t>{0} : order;
    }
    if (tuned >= 0) order.push_back(static_cast<std::size_t>(tuned));
    if (!wanted.empty()) {
        add(wanted);
    } else {
        if (loaded.owner->device.info.type == device_type::cpu) add("vector");
        add("constant");
    }
    order.push_back(0);
    return order;
}

std::string tuning_key(const loaded_module& loaded, const metadata::kernel& kernel) {
    return cache_key({loaded.owner->device.identity, loaded.files.description->source_digest,
                      kernel.name, loaded.options.fast_math ? "fast" : "exact"});
}

bool is_valid(const tuning& choice, const metadata::kernel& kernel) {
    return choice.variant >= -1 && choice.variant < std::ssize(kernel.variants) &&
           std::ranges::all_of(choice.group, [](std::int64_t size) { return size > 0; });
}

std::optional<tuning> read_tuning(const loaded_module& loaded, const metadata::kernel& kernel) {
    const auto parts = cache_read("tuning", tuning_key(loaded, kernel));
    if (!parts || parts->size() != 2) return std::nullopt;
    tuning choice{parse_integer<int>(parts->front()).value_or(-1)};
    for (const std::string& size : split(parts->back(), "x"))
        choice.group.push_back(parse_integer<std::int64_t>(size).value_or(0));
    return is_valid(choice, kernel) ? std::optional(choice) : std::nullopt;
}

void check_target(const metadata::module& description) {
#if defined(__x86_64__)
    constexpr std::string_view host = "x86_64";
#elif defined(__aarch64__)
    constexpr std::string_view host = "aarch64";
#else
    constexpr std::string_view host;
#endif
    // Sizes are checked for each argument, but the sign of char and a field's offset cannot be.
    if (!description.target.empty() && !description.target.starts_with(host))
        throw error("the module of '" + description.source + "' was translated for " +
                    description.target + ", but this program runs on " + std::string(host) +
                    "; translate it again");
}

std::shared_ptr<loaded_module> place_module(const std::shared_ptr<executor_state>& owner,
                                            module_files files, const load_options& options) {
    auto loaded = make_driver_state<loaded_module>();
    for (const auto& sibling : owner->siblings)
        loaded->siblings.push_back(place_module(sibling, files, options));
    loaded->owner = owner;
    loaded->files = std::move(files);
    loaded->options = options;
    return loaded;
}

std::shared_ptr<program_state> make_program(const executor& owner, module_files files,
                                            load_options options) {
    check_target(*files.description);
    if (options.variant.empty()) options.variant = environment("CLEAT_VARIANT");
    if (options.variant == "auto") options.variant.clear();
    if (!options.variant.empty() &&
        std::ranges::count(metadata::variant_names, options.variant) == 0)
        throw argument_error(
            "unknown variant '" + options.variant + "': expected auto, " +
            join({metadata::variant_names.begin(), metadata::variant_names.end()}, ", "));
    auto program = std::make_shared<program_state>();
    program->module = place_module(access::state(owner), std::move(files), options);
    return program;
}

} // namespace

kernel_state::kernel_state(std::shared_ptr<loaded_module> loaded, const metadata::kernel& source,
                           std::optional<tuning> forced)
    : module(std::move(loaded)),
      callee(*module->files.description, source, module->prebuilt() != nullptr) {
    for (const auto& sibling : module->siblings)
        siblings.push_back(std::make_unique<kernel_state>(sibling, source, forced));
    if (!forced && module->options.variant.empty()) forced = read_tuning(*module, source);
    tuned = forced.value_or(tuning());
    preference = order_variants(source, *module, tuned.variant);
    for (const metadata::variant& variant : source.variants)
        variants.push_back(prepare(variant, source, module->owner->device.info));
}

program load(const executor& owner, module_files files, const load_options& options) {
    return access::make<program>(make_program(owner, std::move(files), options));
}

program load_embedded(const executor& owner, std::string_view json, std::string_view source,
                      const load_options& options) {
    return load(owner, parse_module(std::string(json), std::string(source), "embedded module"),
                options);
}

const metadata::module& description(const program& loaded) {
    return *access::state(loaded)->module->files.description;
}

const metadata::kernel& description(const kernel& target) {
    return access::state(target)->callee.kernel();
}

kernel tuned(const kernel& target, const tuning& choice) {
    const kernel_state& state = *access::state(target);
    if (!is_valid(choice, state.callee.kernel())) state.callee.refuse("no such variant or group");
    return access::make<kernel>(
        make_driver_state<kernel_state>(state.module, state.callee.kernel(), choice));
}

bool store_tuning(const kernel& target, const tuning& choice) {
    return cache_write("tuning", tuning_key(*access::state(target)->module, description(target)),
                       {std::to_string(choice.variant), to_string(choice.group)});
}

std::optional<tuning> stored_tuning(const kernel& target) {
    return read_tuning(*access::state(target)->module, description(target));
}

} // namespace detail

program executor::load(const std::string& path, const load_options& options) const {
    if (std::optional<detail::module_files> files = detail::read_module(path, {options.flags}))
        return detail::load(*this, std::move(*files), options);
    if (options.checked)
        throw argument_error("'" + path +
                             "' is hand-written OpenCL C, which has no extents to check");
    detail::handwritten_program built =
        detail::load_handwritten(*detail::access::state(*this), path, options);
    // OpenCL C, unlike C++, promises that a division by zero does not trap.
    if (device().platform == detail::pocl_platform) os::return_arithmetic_signal();
    auto state = detail::make_program(*this, std::move(built.files), options);
    state->module->prebuilt = std::move(built.program);
    state->unsupported = std::move(built.unsupported);
    return detail::access::make<program>(std::move(state));
}

kernel program::kernel(std::string_view name) const {
    detail::program_state& state = *detail::access::state(*this);
    const std::scoped_lock lock(state.mutex);
    auto found = state.kernels.find(name);
    if (found == state.kernels.end()) {
        if (const auto reason = state.unsupported.find(name); reason != state.unsupported.end())
            throw argument_error(reason->second);
        const metadata::kernel& source = detail::find_kernel(detail::description(*this), name);
        found = state.kernels.find(source.name);
        auto prepared = found != state.kernels.end()
                            ? found->second
                            : detail::make_driver_state<detail::kernel_state>(state.module, source,
                                                                              std::nullopt);
        state.kernels.emplace(source.name, prepared);
        found = state.kernels.emplace(name, std::move(prepared)).first;
    }
    return detail::access::make<cleat::kernel>(found->second);
}

std::vector<std::string> program::kernel_names() const {
    std::vector<std::string> names;
    for (const metadata::kernel& each : detail::description(*this).kernels)
        names.push_back(each.name);
    return names;
}

const std::string& kernel::name() const { return detail::description(*this).name; }

} // namespace cleat
