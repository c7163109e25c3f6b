#include "analysis/integers/coverage.hpp"
#include "analysis/usage.hpp"
#include "simplify/call_tree.hpp"
#include "structs/structs.hpp"

#include <set>

namespace cleat::passes {
namespace {

using namespace ir;

/// The arrays whose elements matter, or whose addresses do.
std::set<std::size_t> touched_arrays(const analysis::kernel_inputs& inputs, function& item,
                                     const analysis::points_to& facts) {
    std::set<std::size_t> touched;
    const auto add = [&](const analysis::targets& objects) {
        for (const analysis::target& each : objects)
            if (const launch_input* input = inputs.meaning(facts.parameter_for(each.object)))
                touched.insert(input->parameter);
    };
    const auto note_node = [&](const expr& e) {
        // What gives another pointer has not looked at the address yet.
        if (is_place(e) || is_pointer(e->of) || e->kind == op::call) return;
        analysis::targets seen;
        for (const expr& operand : e->operands)
            if (is_pointer(operand->of))
                std::ranges::copy(facts.of(operand), std::back_inserter(seen));
        // A vector's size is the distance between two pointers into it, wherever they point.
        const bool is_relative = (e->kind == op::distance || is_comparison(e->kind)) &&
                                 std::ranges::all_of(seen, [&](const analysis::target& each) {
                                     return each.object == seen[0].object;
                                 });
        if (!is_relative) add(seen);
    };
    visit_reachable(item, [&](const stmt& s, const location& /*chain*/) {
        visit_loads(s, [&](const expr& place) { add(facts.locate(place)); });
        if (s.target) add(facts.locate(s.target));
        for (const expr& operand : s.operands)
            if (has_effects(s)) add(facts.of(operand));
        visit_expressions(s, [&](const expr& tree) { visit_nodes(tree, note_node); });
    });
    return touched;
}

/// Member functions and helpers hide the subscripts from the kernel's own body.
void choose_range_among_fields(kernel& kernel, const function& flat) {
    metadata::kernel& described = kernel.description;
    if (described.structs.empty() || described.range_from.empty() ||
        std::ranges::any_of(kernel.sources, [](const parameter_source& each) {
            return each.gives_range || each.subscripted_by_index;
        }))
        return;
    std::set<std::size_t> subscripted;
    for (const analysis::certain_subscript& each : analysis::certain_subscripts({kernel, flat}))
        if (each.array_axis == 0 && each.range_axis == 0) subscripted.insert(each.parameter);
    std::array<bool, 3> best{};
    for (std::size_t k = 0; k < described.parameters.size(); ++k) {
        const metadata::parameter& array = described.parameters[k];
        const std::array merits{subscripted.contains(k), !array.untouched,
                                array.mode == metadata::access_mode::out};
        if (array.kind != metadata::parameter_kind::array ||
            array.rank < std::max(described.range_rank, 1) || merits <= best)
            continue;
        best = merits;
        described.range_from = array.name;
    }
}

} // namespace

void describe_fields(kernel& kernel, function& item, const analysis::points_to& facts,
                     const function& flat) {
    auto& parameters = kernel.description.parameters;
    if (kernel.objects.empty()) return;
    const std::set<std::size_t> touched = touched_arrays({kernel, item}, item, facts);
    const auto is_field = [&](std::size_t k) {
        return parameters[k].object_offset ||
               std::ranges::any_of(kernel.objects, [&](const rebuilt_object& each) {
                   return kernel.has_captures &&
                          std::ranges::count(each.parts, k, &rebuilt_object::part::parameter) > 0;
               });
    };
    for (std::size_t k = 0; k < parameters.size(); ++k) {
        metadata::parameter& field = parameters[k];
        if (!is_field(k) || field.kind == metadata::parameter_kind::local) continue;
        field.untouched = !touched.contains(k) && field.kind == metadata::parameter_kind::array;
        field.unused = !touched.contains(k) && field.object_offset;
        // The attribute on a struct's field is there for other kernels.
        if (field.untouched && !field.holder.empty()) field.mode = metadata::access_mode::in;
    }
    choose_range_among_fields(kernel, flat);
    analysis::usage uses(flat);
    for (std::size_t k = 0; k < kernel.inputs.size(); ++k) {
        if (kernel.inputs[k].what > launch_input::role::stride) continue;
        metadata::parameter& field = parameters[kernel.inputs[k].parameter];
        const analysis::variable_use use = uses[flat.parameters[k].get()];
        if (use.reads > 0 || use.escapes || field.name == kernel.description.range_from)
            field.unused = false;
    }
}

} // namespace cleat::passes
