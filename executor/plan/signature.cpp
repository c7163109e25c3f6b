// Binding arguments to parameters. range.cpp has the launch range and the requirements.
#include "plan/signature.hpp"

#include "common/text.hpp"
#include "plan/type_match.hpp"

#include <bit>
#include <cstring>
#include <utility>

namespace cleat::detail {
namespace {

using metadata::access_mode;
using metadata::parameter_kind;

bool is_array(const argument& given) {
    return given.kind == argument_kind::host_array || given.kind == argument_kind::device_array;
}

std::string name_of(const element_type* type) {
    return type ? std::string(type->name) : "the right type";
}

/// Says what differs where the names alone do not.
std::string layout_note(const signature::parameter_type& wanted, const element_type* given) {
    if (!given || given->is_scalar || wanted.scalar) return {};
    return "the kernel's type has size " + std::to_string(wanted.size) + " and alignment " +
           std::to_string(wanted.alignment) + ", the caller's " + std::to_string(given->size) +
           " and " + std::to_string(given->alignment);
}

/// False if a size overflows.
bool measure_dense(bound_argument& array) {
    array.strides = array.extents;
    std::int64_t step = 1;
    bool overflows = false;
    bool has_zero = false;
    for (int axis = array.extents.rank(); axis-- > 0;) {
        array.strides[axis] = step;
        overflows |= __builtin_mul_overflow(step, array.extents[axis], &step);
        has_zero |= array.extents[axis] == 0;
    }
    array.count = step;
    array.low = 0;
    return !__builtin_mul_overflow(step, array.element_size, &array.high) &&
           (has_zero || !overflows);
}

/// For an array that has been measured as if it were dense.
bool measure_strided(bound_argument& array, const shape& strides) {
    for (int axis = 0; axis < strides.rank(); ++axis)
        if (array.count > 0 && array.extents[axis] > 1 && strides[axis] != array.strides[axis])
            array.contiguous = false;
    array.strides = strides;
    if (array.contiguous) return true;
    array.high = array.element_size;
    for (int axis = 0; axis < strides.rank(); ++axis) {
        std::int64_t reach = 0;
        if (__builtin_mul_overflow(strides[axis], (array.extents[axis] - 1) * array.element_size,
                                   &reach))
            return false;
        std::int64_t& end = reach < 0 ? array.low : array.high;
        if (__builtin_add_overflow(end, reach, &end)) return false;
    }
    std::int64_t span = 0;
    return !__builtin_sub_overflow(array.high, array.low, &span);
}

bool is_required(const metadata::kernel& kernel, const std::string& value) {
    return std::ranges::any_of(kernel.requirements, [&](const metadata::requirement& each) {
        return mentions(each.condition, "value", value);
    });
}

std::string_view bytes_of(const bound_argument& value) {
    if (value.is_in_buffer) return {};
    return {static_cast<const char*>(value.data), static_cast<std::size_t>(value.element_size)};
}

} // namespace

std::string describe_parameter(const metadata::parameter& wanted) {
    if (wanted.kind == parameter_kind::value) return "a value of type " + wanted.type;
    const std::string rank = " of rank " + std::to_string(wanted.rank);
    if (wanted.kind == parameter_kind::local)
        return "the size of a local array of " + wanted.type + rank + " (cleat::local)";
    const std::string writable = wanted.mode == access_mode::in ? "" : "writable ";
    if (wanted.rank == 0) return "one " + writable + wanted.type;
    return (writable.empty() ? "an " : "a ") + writable + "array of " + wanted.type + rank;
}

std::string describe_given(const argument& given) {
    if (given.kind == argument_kind::object) return "a value of type " + name_of(given.object_type);
    const char* what = given.kind == argument_kind::local          ? "a local array"
                       : given.kind == argument_kind::device_array ? "a buffer"
                                                                   : "an array";
    return what + (given.element ? " of " + name_of(given.element) : "") + " of rank " +
           std::to_string(given.extents.rank()) + " (shape " + to_string(given.extents) + ")";
}

bool needs_value(const metadata::variant& variant, std::string_view parameter) {
    const auto reads = [&](const metadata::expression& source) {
        return mentions(source, "value", parameter);
    };
    return (variant.guard && reads(*variant.guard)) ||
           mentions(variant.arguments, "value", parameter) ||
           std::ranges::any_of(variant.geometry.items, reads) ||
           std::ranges::any_of(variant.specializations, [&](const metadata::specialization& macro) {
               return !macro.at_most && reads(macro.value);
           });
}

std::string to_string(const metadata::kernel& kernel) {
    std::vector<std::string> parameters;
    for (const metadata::parameter& each : kernel.parameters) {
        std::string text = each.type;
        if (each.kind != parameter_kind::value) {
            const char* mode = each.kind == parameter_kind::local ? "local" : name_of(each.mode);
            text = mode + (" " + text) + (each.rank == 0 ? "&" : "");
        }
        for (int axis = 0; axis < each.rank; ++axis) text += "[]";
        parameters.push_back(text + " " + each.name);
    }
    return kernel.name + "(" + join(parameters, ", ") + ")";
}

signature::signature(const metadata::module& owner, const metadata::kernel& kernel,
                     bool described_by_driver)
    : module_(&owner), kernel_(&kernel), described_by_driver_(described_by_driver),
      range_parameter_(kernel.range_from.empty() ? -1 : find_parameter(kernel, kernel.range_from)),
      declared_(declared_parts(kernel)),
      agreed_types_(kernel.parameters.size() + kernel.structs.size() + 1) {
    for (const metadata::parameter& each : kernel.parameters) {
        const bool is_checked = is_required(kernel, each.name);
        const auto is_last_resort = [&](const metadata::variant& variant) {
            return (variant.checks || &variant == kernel.variants.data()) &&
                   needs_value(variant, each.name);
        };
        types_.push_back({&describe_type(owner, each.type, described_), scalar_named(each.type),
                          size_of(owner, each.type), alignment_of(owner, each.type), is_checked,
                          is_checked || std::ranges::any_of(kernel.variants, is_last_resort),
                          host_size(owner, each)});
    }
    for (const metadata::requirement& each : kernel.requirements)
        requirements_.emplace_back(each.condition, kernel);
}

void signature::plan_for(const metadata::variant& variant) {
    for (std::size_t at = 0; at < types_.size(); ++at) {
        const std::string& name = kernel_->parameters[at].name;
        types_[at].affects_plan |=
            needs_value(variant, name) ||
            std::ranges::any_of(variant.specializations,
                                [&](const metadata::specialization& macro) {
                                    return mentions(macro.value, "value", name);
                                });
    }
}

void signature::refuse(const std::string& reason) const {
    throw argument_error("kernel '" + kernel_->name + "': " + reason);
}

void signature::refuse(std::size_t parameter, const std::string& reason) const {
    refuse("parameter '" + kernel_->parameters[parameter].name + "': " + reason);
}

void signature::refuse(std::size_t parameter, const argument& given,
                       const std::string& note) const {
    refuse(parameter, "expected " + describe_parameter(kernel_->parameters[parameter]) +
                          ", given " + describe_given(given) + (note.empty() ? "" : "; " + note));
}

bool signature::accepts(std::size_t parameter, const element_type* given) const {
    const parameter_type& wanted = types_[parameter];
    if (!given) return true;
    if (wanted.scalar && given->is_scalar) return wanted.scalar->name == given->name;
    if (described_by_driver_ && !given->is_scalar && !wanted.scalar)
        return wanted.size == 0 || std::cmp_equal(wanted.size, given->size);
    return wanted.size == 0 || same_type(*wanted.described, *given);
}

void signature::check_fields(std::size_t parameter, const argument& given,
                             const element_type* type) const {
    if (!type || described_by_driver_ || !shows_fields(*type) || agreed_types_[parameter] == type)
        return;
    const std::string difference =
        field_difference(*module_, kernel_->parameters[parameter].type, *type);
    if (!difference.empty()) refuse(parameter, given, difference);
    agreed_types_[parameter] = type;
}

bool signature::holds_value(std::size_t parameter, const argument& given) const {
    if (!is_array(given) || (given.object && accepts(parameter, given.object_type))) return false;
    if (kernel_->parameters[parameter].buffer_macro.empty())
        refuse(parameter, given,
               accepts(parameter, given.element) ? "only a const T& takes its value from an array"
                                                 : "");
    if (!accepts(parameter, given.element))
        refuse(parameter, given, layout_note(types_[parameter], given.element));
    if (std::ranges::count(given.extents, 1) != given.extents.rank())
        refuse(parameter, given, "an array that holds a value has one element");
    if (given.kind == argument_kind::host_array && !given.data)
        refuse(parameter, given, "its data pointer is null");
    check_fields(parameter, given, given.element);
    return true;
}

void signature::bind_value(std::size_t parameter, const argument& given,
                           bound_argument& bound) const {
    const parameter_type& wanted = types_[parameter];
    bound.is_in_buffer = false;
    bound.memory = nullptr;
    if (holds_value(parameter, given)) {
        bound.is_in_buffer = given.kind == argument_kind::device_array;
        bound.data = given.data;
        bound.memory = bound.is_in_buffer ? given.memory : nullptr;
        bound.high = bound.element_size = wanted.size;
        bound.count = 1;
        return;
    }
    if (!given.object || !given.is_plain) refuse(parameter, given);
    bound.data = given.object;
    bound.element_size = given.object_type && wanted.size == 0
                             ? static_cast<std::int64_t>(given.object_type->size)
                             : wanted.size;
    if (accepts(parameter, given.object_type))
        return check_fields(parameter, given, given.object_type);

    const metadata::scalar_type* source = scalar_named(given.object_type->name);
    if (!source || !wanted.scalar)
        refuse(parameter, given, is_array(given) ? "" : layout_note(wanted, given.object_type));
    const metadata::number value = load_scalar(*source, given.object);
    const std::optional<std::uint64_t> converted = convert_number(value, *wanted.scalar);
    if (!converted) refuse(parameter, given, to_string(value) + " does not fit");
    bound.converted = *converted;
    bound.data = &bound.converted;
}

void signature::bind_array(std::size_t parameter, const argument& given,
                           bound_argument& bound) const {
    const metadata::parameter& wanted = kernel_->parameters[parameter];
    const bool is_local = wanted.kind == parameter_kind::local;
    const bool is_whole_object = !is_local && wanted.rank == 0 && given.object && given.is_plain &&
                                 accepts(parameter, given.object_type);
    if (!is_whole_object && (is_local ? given.kind != argument_kind::local : !is_array(given)))
        refuse(parameter, given);
    if (!is_local && wanted.mode != access_mode::in && !given.writable)
        refuse(parameter, given, "the argument is const or a temporary");
    bound.on_host = is_whole_object || given.kind == argument_kind::host_array;
    if (is_whole_object) {
        check_fields(parameter, given, given.object_type);
        bound.data = given.object;
        bound.extents = {};
        bound.element_size = types_[parameter].size;
        measure_dense(bound);
        return;
    }
    if (!accepts(parameter, given.element))
        refuse(parameter, given, layout_note(types_[parameter], given.element));
    check_fields(parameter, given, given.element);
    bound.data = given.data;
    bound.memory = given.memory;
    bound.element_size =
        given.element ? static_cast<std::int64_t>(given.element->size) : types_[parameter].size;
    bind_layout(parameter, given, bound);
    if (wanted.untouched) {
        bound.is_left_out = true;
        bound.on_host = false;
        bound.memory = nullptr;
    } else if (bound.on_host && bound.count > 0) {
        if (!bound.data) refuse(parameter, given, "its data pointer is null");
        if (std::bit_cast<std::uintptr_t>(bound.data) % types_[parameter].alignment != 0 &&
            !described_by_driver_)
            refuse(parameter, given, "its data is not aligned for that type");
    }
}

void signature::bind_layout(std::size_t parameter, const argument& given,
                            bound_argument& bound) const {
    const metadata::parameter& wanted = kernel_->parameters[parameter];
    if (std::ranges::any_of(given.extents, [](std::int64_t extent) { return extent < 0; }))
        refuse(parameter, given, "an extent is negative");
    bound.extents = given.extents;
    if (!measure_dense(bound) ||
        (given.strides.rank() != 0 && !measure_strided(bound, given.strides)))
        refuse(parameter, given, "its size overflows 64 bits");
    if (!bound.contiguous && !wanted.strided)
        refuse(parameter, given,
               "it is not contiguous, so the parameter must be a cleat::strided_view");
    if (given.extents.rank() == wanted.rank) return;

    if (wanted.rank > 1 || !bound.contiguous || (wanted.rank == 0 && bound.count != 1))
        refuse(parameter, given);
    bound.extents = wanted.rank == 0 ? shape() : shape(bound.count);
    bound.strides = wanted.rank == 0 ? shape() : shape(1);
}

void signature::bind(const launch& overrides, std::span<const argument> arguments,
                     bound_call& call) const {
    std::vector<argument> fields;
    arguments = flatten(arguments, fields);
    const std::size_t count = arguments.size();
    call.arguments.resize(count);
    call.arrays_separate = true;
    for (std::size_t at = 0; at < count; ++at) {
        bound_argument& bound = call.arguments[at];
        bound.memory = nullptr;
        bound.on_host = bound.is_left_out = false;
        bound.contiguous = true;
        bound.buffer_size = 0;
        bound.byte_offset = bound.misalignment = 0;
        if (kernel_->parameters[at].kind == parameter_kind::value) {
            bind_value(at, arguments[at], bound);
            if (types_[at].affects_plan) bound.planned_bytes = bytes_of(bound);
        } else {
            bind_array(at, arguments[at], bound);
            bound.given = arguments[at];
        }
    }
    call.overrides = overrides;
    bind_range(overrides, arguments, call);
    bind_group(overrides.group, call);
    check_requirements(call);
}

bool signature::rebind(const launch& overrides, std::span<const argument> arguments,
                       bound_call& call) const {
    const launch& last = call.overrides;
    if (arguments.size() != call.arguments.size() || overrides.range != last.range ||
        overrides.group != last.group || overrides.offset != last.offset)
        return false;
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const argument& given = arguments[at];
        bound_argument& bound = call.arguments[at];
        if (kernel_->parameters[at].kind == parameter_kind::value) {
            const bool was_in_buffer = bound.is_in_buffer;
            bind_value(at, given, bound);
            if (bound.is_in_buffer != was_in_buffer ||
                (types_[at].affects_plan && bound.planned_bytes != bytes_of(bound)))
                return false;
            continue;
        }
        const argument& before = bound.given;
        if (given.kind != before.kind || given.element != before.element ||
            given.writable != before.writable || given.extents != before.extents ||
            given.strides != before.strides || given.data != before.data ||
            given.object != before.object || given.object_type != before.object_type)
            return false;
        if (!bound.is_left_out) bound.memory = given.memory;
    }
    return true;
}

} // namespace cleat::detail
