#include "scratch/scratch.hpp"

#include "analysis/cycles.hpp"
#include "analysis/kernel_inputs.hpp"
#include "ir/layout.hpp"
#include "scratch/stack_machine.hpp"
#include "simplify/call_tree.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

bool uses_heap(function& item) {
    return std::ranges::any_of(callees_first(item), [](const function* code) {
        return any_node(code->body, is_heap_operation);
    });
}

} // namespace

bool needs_scratch(function& item) {
    return uses_heap(item) || !analysis::call_cycles(item).empty();
}

void lay_out_scratch(kernel& kernel, function& item, const scratch_limits& limits,
                     function_pool& pool) {
    const std::int64_t heap_end =
        uses_heap(item) ? aligned(limits.heap_room(), scratch_alignment) : 0;
    // No machine can reach itself, so each has a fixed place, past those that it calls.
    std::unordered_map<const function*, std::int64_t> ends;
    const auto end_under = [&](function& root) {
        std::int64_t end = heap_end;
        for (const function* code : callees_first(root)) end = std::max(end, ends[code]);
        return end;
    };
    const analysis::call_cycles cycles(item);
    for (const std::vector<const function*>& members : cycles.all()) {
        std::unordered_map<const function*, function*> machines;
        for (function* caller : callees_first(item)) {
            if (std::ranges::count(members, caller) > 0) continue;
            visit_statements(caller->body, [&](stmt& s) {
                if (std::ranges::count(members, s.callee) == 0) return;
                function*& machine = machines[s.callee];
                if (!machine) {
                    const std::int64_t start = end_under(*s.callee);
                    const stack_machine made =
                        make_stack_machine(*s.callee, members, start, limits.max_depth, pool);
                    machine = made.code;
                    ends[machine] = aligned(start + made.stack_bytes, scratch_alignment);
                }
                s.callee = machine;
            });
        }
    }
    kernel.scratch = {end_under(item), limits.scratch_bytes};
    if (kernel.scratch.item_bytes > limits.scratch_bytes)
        throw problem{kernel.where,
                      "each work-item would need " + std::to_string(kernel.scratch.item_bytes) +
                          " bytes for its heap and its stack, and the budget is " +
                          std::to_string(limits.scratch_bytes),
                      "lower CLEAT_MAX_DEPTH or CLEAT_HEAP_BYTES, or raise CLEAT_SCRATCH_BYTES"};
}

void find_escaping_addresses(const kernel& kernel, function& item, std::vector<problem>& problems) {
    if (!uses_heap(item)) return;
    const analysis::points_to facts(item, analysis::kernel_inputs{kernel, item}.arrays(),
                                    analysis::tracing::heap_addresses);
    const auto is_shared = [&](const analysis::target& place) {
        return place.object &&
               (facts.parameter_for(place.object) || place.object->kept == storage::group);
    };
    const auto is_address = [&](const expr& value) {
        if (holds_pointers(value->of) && std::ranges::any_of(facts.of(value), analysis::is_on_heap))
            return true;
        return value->of->size >= 8 && !is_floating(value->of) && facts.is_traced(value);
    };
    visit_reachable(item, [&](const stmt& s, const location& chain) {
        const auto escapes = [&](const expr& value, const analysis::targets& to) {
            // A pointer that also leads to the heap may reach an array only in the analysis.
            return std::ranges::any_of(to, is_shared) &&
                   (!holds_pointers(value->of) || std::ranges::all_of(to, is_shared)) &&
                   is_address(value);
        };
        if ((s.kind == action::assign && escapes(s.operands[0], facts.locate(s.target))) ||
            (s.kind == action::atomic && escapes(s.operands.back(), facts.of(s.operands[0]))))
            problems.push_back(
                {called_from(s.where, chain),
                 "this address on the heap would outlive its work-item, whose heap ends with it",
                 "copy the values to an array, or store an index"});
    });
}

} // namespace cleat::passes
