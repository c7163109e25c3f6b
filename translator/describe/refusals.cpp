#include "describe/refusals.hpp"

#include "analysis/private_memory.hpp"
#include "simplify/call_tree.hpp"
#include "simplify/inline_calls.hpp"
#include "simplify/simplify.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

bool has_node(const stmt& s, const std::function<bool(const expr&)>& test) {
    return s.kind != action::declare && any_node(s, test);
}

bool uses_long_double(const stmt& s) {
    return has_node(s, [](const expr& e) { return is_floating(e->of) && e->of->size > 8; });
}

std::optional<problem> fault_of(const stmt& s, const kernel& owner,
                                const analysis::points_to& facts) {
    if (s.kind == action::refuse) return problem{s.where, s.text, s.advice};
    if (uses_long_double(s))
        return problem{s.where,
                       "'long double' is not available on devices, except in constant expressions",
                       "use double"};
    const auto is_forged = [&](const expr& e) {
        if (!is_pointer(e->of)) return false;
        if (e->kind == op::integer) return e->number != 0;
        return e->kind == op::convert && is_integer(e->operands[0]->of) && facts.of(e).empty();
    };
    if (has_node(s, is_forged))
        return problem{s.where,
                       "this pointer is made from an integer that no pointer of this kernel gave",
                       "a host address means nothing on a device; pass the array as a view"};
    const auto asks_for_id = [](const expr& e) {
        return e->called && e->called->asks_about_launch();
    };
    const auto is_rearranged = [&](const expr& e) {
        return asks_for_id(e) && (owner.description.range_rank > 1 ||
                                  (e->called != fn::local_id && e->called != fn::local_size));
    };
    if (owner.description.style == metadata::kernel_style::grouped && has_node(s, is_rearranged))
        return problem{s.where,
                       "a grouped kernel cannot use these OpenCL work-item functions, since cleat "
                       "arranges its dimensions and its offset",
                       "use the first parameter's global, local, group, group_size and "
                       "group_count, or drop it to write in the plain style"};
    if (owner.description.style != metadata::kernel_style::indexed) return std::nullopt;

    const std::string advice =
        "use the grouped style: make the first parameter cleat::grouped<SIZE>";
    if (s.kind == action::barrier)
        return problem{s.where, "an indexed kernel has no work-groups, so it cannot use a barrier",
                       advice};
    if (has_node(s, [](const expr& e) { return e->named && e->named->kept == storage::group; }))
        return problem{
            s.where, "an indexed kernel has no work-groups, so it cannot use local memory", advice};
    if (has_node(s, asks_for_id))
        return problem{s.where,
                       "an indexed kernel cannot use OpenCL's work-item functions, since cleat "
                       "arranges its work-items",
                       "use the index, or drop it to write in the plain style, or " + advice};
    return std::nullopt;
}

/// Returns false, and stops, at a function that `is_hopeless` once it has been folded.
bool fold_where(function& item, const std::function<bool(const stmt&)>& is_unwanted,
                const std::function<bool(const function&)>& is_hopeless = {}) {
    constexpr int heaviest = 6000;
    std::unordered_set<const function*> unwanted;
    for (function* code : callees_first(item)) {
        int weight = weight_of(code->body);
        const bool has_inlined = inline_calls(*code, [&](const function& callee) {
            return callee.is_plumbing && unwanted.contains(&callee) &&
                   (weight += weight_of(callee.body)) <= heaviest;
        });
        if (has_inlined) simplify(*code, effort::flatten);
        if (any_statement(code->body, is_unwanted)) unwanted.insert(code);
        if (is_hopeless && is_hopeless(*code)) return false;
    }
    return true;
}

} // namespace

void fold_library_refusals(function& item) {
    fold_where(item, [](const stmt& s) { return s.kind == action::refuse || uses_long_double(s); });
}

function* without_scratch(const function& item, function_pool& pool) {
    function* folded = copy_call_tree(item, pool);
    // Recursive calls become refusals without a text.
    // A call would keep its arguments in memory, and so hide that it is never reached.
    std::unordered_set<const function*> earlier;
    for (function* code : callees_first(*folded)) {
        visit_statements(code->body, [&](stmt& s) {
            if (s.callee && !earlier.contains(s.callee)) s = refuse({s.where});
        });
        earlier.insert(code);
    }
    const auto needs_scratch = [](const stmt& s) {
        return has_node(s, is_heap_operation) || (s.kind == action::refuse && s.text.empty());
    };
    const auto is_hopeless = [&](const function& code) {
        return code.where && !code.where->in_library && !code.is_plumbing &&
               any_statement(code.body, needs_scratch);
    };
    const auto is_unwanted = [&](const stmt& s) {
        return s.kind == action::refuse || uses_long_double(s) || needs_scratch(s);
    };
    if (!fold_where(*folded, is_unwanted, is_hopeless)) return nullptr;
    const auto is_free = [&](const function* code) {
        return !any_statement(code->body, needs_scratch);
    };
    return std::ranges::all_of(callees_first(*folded), is_free) ? folded : nullptr;
}

void find_refusals(const kernel& kernel, function& item, const analysis::points_to& facts,
                   std::vector<problem>& problems) {
    visit_reachable(item, [&](const stmt& s, const location& chain) {
        if (std::optional<problem> found = fault_of(s, kernel, facts)) {
            found->where = called_from(found->where, chain);
            problems.push_back(std::move(*found));
        }
    });
    for (std::size_t k = 0; k < kernel.sources.size(); ++k)
        if (kernel.description.style == metadata::kernel_style::indexed &&
            kernel.description.parameters[k].kind == metadata::parameter_kind::local)
            problems.push_back(
                {kernel.sources[k].where,
                 "an indexed kernel has no work-groups, so it cannot use local memory",
                 "use the grouped style: make the first parameter cleat::grouped<SIZE>"});

    constexpr std::int64_t most_private_bytes = 1 << 20;
    if (const std::int64_t bytes = analysis::private_bytes_in_use(item); bytes > most_private_bytes)
        problems.push_back({kernel.where,
                            "each work-item would need " + std::to_string(bytes) +
                                " bytes of private memory, and the limit is " +
                                std::to_string(most_private_bytes),
                            "keep large arrays in a view"});
}

} // namespace cleat::passes
