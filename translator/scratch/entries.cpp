// How the work-items of a launch take turns with scratch memory.
#include "scratch/scratch.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

constexpr int dimensions = 3;

expr item_array(const char* name) {
    const variable made = new_variable(name, array_of(ulong_type(), dimensions));
    made->kept = storage::item;
    return place_of(made);
}

expr add_argument(entry& entry, const char* name, type of, metadata::argument_role role) {
    entry.description.arguments.push_back({.role = role});
    return place_of(entry.code->parameters.emplace_back(new_variable(name, of)));
}

/// What a work-item function gives in the whole launch.
expr in_whole_launch(const expr& e, const expr& group, const expr& groups) {
    if (e->called != fn::global_id && e->called != fn::group_id && e->called != fn::global_size &&
        e->called != fn::group_count)
        return e;
    const expr dimension = convert(uint_type(), e->operands[0]);
    const auto ask = [&](builtin_id called) { return builtin(called, ulong_type(), {dimension}); };
    const bool is_size = e->called->kind == builtin_kind::launch_size;
    expr answer = element(is_size ? groups : group, dimension);
    if (e->called == fn::global_id || e->called == fn::global_size)
        answer = binary(op::multiply, answer, ask(fn::local_size));
    if (e->called == fn::global_id)
        answer =
            binary(op::add, binary(op::add, answer, ask(fn::local_id)), ask(fn::global_offset));
    return convert(e->of, select(binary(op::less, dimension, dimensions), answer,
                                 integer(ulong_type(), is_size)));
}

} // namespace

void start_each_point_afresh(entry& entry) {
    function& root = *entry.code;
    block resets;
    std::unordered_set<const variable_node*> seen;
    for (const function* code : callees_first(root))
        visit_nodes(code->body, [&](const expr& e) {
            if (!e->named || e->named->kept != storage::item || !seen.insert(e->named.get()).second)
                return;
            for (const auto& [offset, scalar] : e->named->contents)
                resets.push_back(assign(root.where, member(e, offset, scalar->of), scalar));
        });
    root.body.insert(root.body.begin() + entry.setup, resets.begin(), resets.end());
}

void run_in_waves(entry& entry) {
    function& root = *entry.code;
    const expr group = item_array("group");
    const expr groups = item_array("groups");
    for (function* code : callees_first(root))
        rewrite_nodes(code->body, [&](const expr& e) { return in_whole_launch(e, group, groups); });

    const expr wave =
        add_argument(entry, "wave", vector_of(long_type(), 4), metadata::argument_role::wave);
    const auto given = [&](int which) { return convert(ulong_type(), swizzle(wave, {which})); };
    block start;
    expr number = binary(op::add, given(0), ask_launch(fn::group_id, 0));
    expr slot = ask_launch(fn::group_id, 0);
    for (int k = 0; k < dimensions; ++k) {
        const expr count = element(groups, long_value(k));
        start.push_back(assign(root.where, count, given(1 + k)));
        start.push_back(assign(root.where, element(group, long_value(k)),
                               binary(op::remainder, number, count)));
        number = binary(op::divide, number, count);
        slot = binary(op::add, binary(op::multiply, slot, ask_launch(fn::local_size, k)),
                      ask_launch(fn::local_id, k));
    }
    const expr memory =
        add_argument(entry, "all_scratch", pointer_to(byte_type()), metadata::argument_role::items);
    start.push_back(assign(
        root.where, scratch_start(),
        pointer_add(memory, binary(op::multiply, slot, entry.description.scratch.item_bytes))));
    root.body.insert(root.body.begin(), start.begin(), start.end());
    entry.setup += std::ssize(start);
}

} // namespace cleat::passes
