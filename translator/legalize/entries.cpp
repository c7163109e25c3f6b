#include "legalize/entries.hpp"

#include "analysis/usage.hpp"
#include "ir/layout.hpp"
#include "simplify/inline_calls.hpp"

#include <bit>

namespace cleat::passes {
namespace {

using namespace ir;
using metadata::argument_role;
using metadata::kernel_style;
using role = launch_input::role;

expr group_input(role what, int dimension) {
    switch (what) {
    case role::local_index: return entry_builder::work_item(fn::local_id, dimension);
    case role::group_index: return entry_builder::work_item(fn::group_id, dimension);
    case role::group_size: return entry_builder::work_item(fn::local_size, dimension);
    default: return entry_builder::work_item(fn::group_count, dimension);
    }
}

constexpr std::int64_t small_group = 64;

} // namespace

stmt report_failure(const location& where, const variable& failure, const expr& buffer,
                    const std::vector<expr>& index) {
    const auto noted = [&](std::size_t which) {
        return member(place_of(failure), failure->of->fields[which]);
    };
    const auto word = [&](std::size_t which) {
        return deref(pointer_add(buffer, long_value(static_cast<std::int64_t>(which))));
    };
    block fill;
    for (std::size_t axis = 0; axis < index.size(); ++axis)
        fill.push_back(assign(where, word(1 + axis), index[axis]));
    fill.push_back(assign(where, word(4), noted(1)));
    fill.push_back(assign(where, word(5), noted(2)));
    const expr earlier = place_of(new_temporary(int_type(), "earlier"));
    return branch(where, convert(bool_type(), noted(0)),
                  {effect(where, earlier, fn::atomic_cmpxchg,
                          {convert(pointer_to(int_type()), buffer), zero(int_type()), noted(0)}),
                   branch(where, binary(op::equal, earlier, 0), std::move(fill))});
}

entry_builder::entry_builder(program& program, std::size_t number, metadata::variant variant)
    : kernel(program.kernels[number]) {
    made.kernel = number;
    made.code = program.functions.add(
        {.name = kernel.description.entry + suffix_of(variant), .where = kernel.where});
    made.description = std::move(variant);
}

expr entry_builder::add_argument(const std::string& name, type of, metadata::argument described) {
    made.description.arguments.push_back(std::move(described));
    return place_of(made.code->parameters.emplace_back(new_variable(name, of)));
}

expr entry_builder::integer_argument(const std::string& name, formula value) {
    return add_argument(name, long_type(),
                        {.role = argument_role::integer, .value = std::move(value)});
}

expr entry_builder::define(const std::string& name, const expr& value) {
    expr named = place_of(new_variable(name, value->of));
    emit(assign(kernel.where, named, value));
    return named;
}

expr entry_builder::work_item(builtin_id called, int dimension) {
    return convert(long_type(), ask_launch(called, dimension));
}

expr entry_builder::is_group_inside(int dimension, const expr& first, const expr& end,
                                    std::int64_t size) {
    const expr items =
        binary(op::multiply, binary(op::add, group_input(role::group_index, dimension), 1),
               group_input(role::group_size, dimension));
    return binary(op::less_equal, binary(op::add, first, binary(op::multiply, items, size)), end);
}

std::string entry_builder::add_macro(const std::string& name, formula value,
                                     std::optional<std::int64_t> at_most) {
    std::string macro = "CLEAT_" + std::to_string(made.kernel) + "_" +
                        std::to_string(made.description.specializations.size()) + "_";
    std::ranges::copy_if(name, std::back_inserter(macro),
                         [](char c) { return c == '_' || (c > 0 && std::isalnum(c) != 0); });
    made.description.specializations.push_back({macro, std::move(value), at_most});
    return macro;
}

expr entry_builder::known_to_be_zero(const std::string& name, formula value) {
    return verbatim(bool_type(), add_macro(name, std::move(value), 0) + "_GIVEN");
}

expr entry_builder::offset_argument(const std::string& name, formula value) {
    return select(has_no_offsets, long_value(0), integer_argument(name, std::move(value)));
}

void entry_builder::specialize(const expr& target, const std::string& name, formula value,
                               std::optional<std::int64_t> at_most) {
    const std::string macro = add_macro(name, std::move(value), at_most);
    const expr bits = convert(integer_type(target->of->size, false), verbatim(ulong_type(), macro));
    emit(branch(kernel.where, verbatim(bool_type(), macro + "_GIVEN"),
                {assign(kernel.where, target, reinterpret(target->of, bits))}));
}

expr entry_builder::value_input(std::size_t number, type of) {
    const std::string& name = kernel.description.parameters[number].name;
    const expr passed = add_argument(name, is_bool(of) ? byte_type() : of,
                                     {.role = argument_role::value, .parameter = name});
    if (kernel.sources[number].is_specialized)
        for (const field& leaf : leaves(passed->of, 1024).value_or(std::vector<field>()))
            specialize(member(passed, leaf), name + leaf.name,
                       {.op = "value",
                        .parameter = name,
                        .type = describe(leaf.of),
                        .integer = leaf.offset});
    return is_bool(of) ? convert(of, passed) : passed;
}

expr entry_builder::data_input(std::size_t number, type of) {
    const metadata::parameter& parameter = kernel.description.parameters[number];
    if (parameter.kind == metadata::parameter_kind::local)
        return add_argument(parameter.name, of,
                            {.role = argument_role::local, .parameter = parameter.name});
    const bool is_constant =
        made.description.uses_constant_memory && kernel.sources[number].wants_constant_memory;
    const expr buffer =
        add_argument(parameter.name + "_buffer", of,
                     {.role = is_constant ? argument_role::constant : argument_role::buffer,
                      .parameter = parameter.name});
    const expr offset =
        offset_argument(parameter.name + "_offset", of_array("byte_offset", parameter.name));
    return define(parameter.name,
                  convert(of, pointer_add(convert(pointer_to(byte_type()), buffer), offset)));
}

std::vector<expr> entry_builder::array_and_value_inputs() {
    std::vector<expr> values;
    for (std::size_t k = 0; k < kernel.inputs.size(); ++k) {
        const launch_input& input = kernel.inputs[k];
        const variable& wanted = kernel.item->parameters[k];
        expr value;
        if (input.what == role::value) value = value_input(input.parameter, wanted->of);
        if (input.what == role::data) value = data_input(input.parameter, wanted->of);
        if (input.what == role::extent || input.what == role::stride) {
            const formula source =
                of_array(input.what == role::extent ? "extent" : "stride",
                         kernel.description.parameters[input.parameter].name, input.axis);
            value = integer_argument(wanted->name, source);
            if (kernel.sources[input.parameter].is_specialized)
                specialize(value, wanted->name, source);
        }
        constexpr std::int64_t small = 32;
        if (small_inputs.contains(k) && !kernel.sources[input.parameter].is_specialized)
            specialize(value, wanted->name, *to_formula(place_of(wanted), {kernel, *kernel.item}),
                       small);
        values.push_back(value);
    }
    made.inputs = values;
    made.setup = std::ssize(made.code->body);
    return values;
}

entry make_entry(program& program, std::size_t number, metadata::variant variant, function& item,
                 const variable& failure, bool is_padded) {
    entry_builder builder(program, number, std::move(variant));
    const metadata::kernel& described = builder.kernel.description;
    const location& where = builder.kernel.where;
    const int rank = described.range_rank;
    std::vector<expr> arguments = builder.array_and_value_inputs();

    // The last axis is the contiguous one, and OpenCL's dimension 0 the fastest.
    std::vector<expr> index;
    expr item_is_inside = boolean(true);
    expr group_is_inside = boolean(true);
    for (std::size_t k = 0; k < arguments.size(); ++k) {
        const launch_input& input = builder.kernel.inputs[k];
        const int dimension = rank - 1 - input.axis;
        if (input.what != role::global_index) {
            if (!arguments[k]) arguments[k] = group_input(input.what, dimension);
            continue;
        }
        const std::string& name = builder.kernel.item->parameters[k]->name;
        const expr first =
            builder.integer_argument(name + "_first", of_launch("offset", input.axis));
        const expr end = builder.integer_argument(name + "_end", range_end(input.axis));
        arguments[k] = index.emplace_back(builder.define(
            name, binary(op::add, first, entry_builder::work_item(fn::global_id, dimension))));
        item_is_inside =
            binary(op::logical_and, item_is_inside, binary(op::less, arguments[k], end));
        group_is_inside = binary(op::logical_and, group_is_inside,
                                 entry_builder::is_group_inside(dimension, first, end));
    }
    for (int axis = rank - 1; axis >= 0; --axis) {
        builder.made.description.geometry.axes.push_back(axis);
        builder.made.description.geometry.items.push_back(of_launch("range", axis));
    }
    for (int dimension = 0; dimension < 3 && rank == 0; ++dimension)
        index.push_back(entry_builder::work_item(fn::global_id, dimension));

    if (failure) builder.emit(assign(where, place_of(failure), zero(failure->of)));
    const stmt work = call(where, nullptr, &item, std::move(arguments));
    if (!is_padded) {
        builder.emit(work);
    } else if (described.style == kernel_style::indexed) {
        // A test for each group lets a CPU driver vectorise the loop over its work-items. For a
        // large kernel that gains nothing, and would double the time to build it.
        int weight = 0;
        for (const function* code : callees_first(item)) weight += weight_of(code->body);
        stmt guarded = branch(where, item_is_inside, {work});
        const bool is_for_gpus =
            builder.made.description.device_class == metadata::device_kind::gpu;
        builder.emit(weight > 1500 || is_for_gpus
                         ? guarded
                         : branch(where, group_is_inside, {work}, {guarded}));
        // Items with loops differ in cost, which small groups even out.
        if (rank == 1 && contains(item.body, action::loop))
            builder.made.description.geometry.preferred_group = {small_group};
    } else {
        builder.emit(work);
        if (!contains(item.body, action::leave))
            inline_calls(*builder.made.code, [](const function&) { return true; });
    }
    if (failure) {
        const expr buffer = builder.add_argument("failure_report", pointer_to(long_type()),
                                                 {.role = argument_role::failure});
        builder.emit(report_failure(where, failure, buffer, index));
    }
    if (described.style == kernel_style::grouped && std::ranges::count(described.group, 0) == 0)
        builder.made.required_group.assign(described.group.rbegin(), described.group.rend());
    return std::move(builder.made);
}

void fit_group_to_stack(metadata::variant& described) {
    constexpr std::int64_t stack_bytes = 256 << 10;
    const std::int64_t fitting = stack_bytes / std::max<std::int64_t>(described.private_bytes, 1);
    if (fitting >= 1024) return;
    std::vector<std::int64_t>& group = described.geometry.preferred_group;
    const std::int64_t most = group.empty() ? small_group : group[0];
    group.assign(described.geometry.axes.size(), 1);
    group[0] = std::clamp<std::int64_t>(
        static_cast<std::int64_t>(std::bit_floor<std::uint64_t>(fitting)), 1, most);
}

void fit_arguments(entry& entry) {
    analysis::usage uses(*entry.code);
    std::vector<variable> parameters = std::exchange(entry.code->parameters, {});
    std::vector<metadata::argument> arguments = std::exchange(entry.description.arguments, {});
    const auto is_unused = [&](std::size_t k) {
        const analysis::variable_use use = uses[parameters[k].get()];
        return arguments[k].role == argument_role::integer && use.reads == 0 && use.writes == 1 &&
               !use.escapes;
    };
    std::int64_t bytes = 0;
    for (std::size_t k = 0; k < parameters.size(); ++k)
        if (!is_unused(k))
            bytes = aligned(bytes, std::max<std::int64_t>(parameters[k]->of->alignment, 8)) +
                    parameters[k]->of->size;

    constexpr std::int64_t guaranteed_bytes = 1024;
    type_node* record = new_record(entry.code->name + "_arguments");
    const variable packed = new_variable("arguments", pointer_to(record));
    metadata::argument described{.role = argument_role::packed};
    block unpacking;
    for (std::size_t k = 0; k < parameters.size(); ++k) {
        if (is_unused(k)) continue;
        const type of = parameters[k]->of;
        if (bytes <= guaranteed_bytes || is_pointer(of) ||
            arguments[k].role == argument_role::pass || arguments[k].role == argument_role::wave) {
            entry.code->parameters.push_back(parameters[k]);
            entry.description.arguments.push_back(std::move(arguments[k]));
            continue;
        }
        arguments[k].offset = append_field(*record, parameters[k]->name, of);
        unpacking.push_back(assign(entry.code->where, place_of(parameters[k]),
                                   member(deref(place_of(packed)), record->fields.back())));
        described.members.push_back(std::move(arguments[k]));
    }
    if (unpacking.empty()) return;
    described.size = record->size;
    entry.code->parameters.push_back(packed);
    entry.description.arguments.push_back(std::move(described));
    entry.code->body.insert(entry.code->body.begin(), unpacking.begin(), unpacking.end());
}

analysis::array_parameters arrays_of(const entry& entry) {
    analysis::array_parameters arrays;
    for (std::size_t k = 0; k < entry.code->parameters.size(); ++k) {
        if (!is_pointer(entry.code->parameters[k]->of)) continue;
        const argument_role passed_as = entry.description.arguments[k].role;
        space where = passed_as == argument_role::local ? space::local : space::global;
        if (passed_as == argument_role::constant) where = space::constant;
        arrays[entry.code->parameters[k].get()] = where;
    }
    return arrays;
}

} // namespace cleat::passes
