#include "legalize/sub_groups.hpp"

#include "analysis/uniformity.hpp"
#include "metadata/types.hpp"
#include "simplify/call_tree.hpp"
#include "simplify/simplify.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

bool is_test_of_form(const expr& e) { return e->called == fn::has_sub_groups; }
bool asks_for_form(const function* code) { return any_node(code->body, is_test_of_form); }

void choose_form(function& root, bool is_native, effort how) {
    for (function* code : callees_first(root)) {
        if (!asks_for_form(code)) continue;
        rewrite_nodes(code->body,
                      [&](const expr& e) { return is_test_of_form(e) ? boolean(is_native) : e; });
        simplify(*code, how);
    }
}

bool is_native_call(const stmt& s) { return s.called && s.called->kind == builtin_kind::warp; }

/// No sub-group then holds parts of two rows.
bool has_whole_rows(const kernel& kernel) {
    return kernel.description.group.back() % metadata::sub_group_size == 0;
}

/// To the group, the native calls are no barriers, and what they give differs among work-items.
bool group_stays_together(const kernel& kernel, function flat) {
    expand_statements(flat.body, [](stmt& s, block& out) {
        if (!is_native_call(s)) return out.push_back(std::move(s));
        if (s.target)
            out.push_back(
                assign(s.where, s.target, convert(s.target->of, ask_launch(fn::local_id, 0))));
    });
    return analysis::barriers_are_uniform(kernel, flat);
}

/// Within a sub-group a ballot is uniform, and a shuffle is as uniform as the rank that it asks
/// for.
bool sub_groups_stay_together(kernel kernel, function flat) {
    expand_statements(flat.body, [](stmt& s, block& out) {
        if (is_native_call(s) && s.target) {
            const expr target = std::exchange(s.target, nullptr);
            out.push_back(assign(s.where, target,
                                 s.called == fn::sub_group_shuffle
                                     ? convert(target->of, s.operands[1])
                                     : zero(target->of)));
        }
        out.push_back(std::move(s));
    });
    std::vector<std::int64_t>& group = kernel.description.group;
    if (has_whole_rows(kernel)) std::fill(group.begin(), group.end() - 1, 1);
    return analysis::barriers_are_uniform(kernel, flat);
}

} // namespace

function* split_sub_group_forms(const kernel& kernel, function& item, function& flat,
                                function_pool& pool) {
    if (std::ranges::none_of(callees_first(item), asks_for_form)) return nullptr;
    function* native = copy_call_tree(item, pool);
    function& native_flat = *copy_call_tree(flat, pool);
    choose_form(item, false, effort::readable);
    choose_form(flat, false, effort::flatten);
    choose_form(*native, true, effort::readable);
    choose_form(native_flat, true, effort::flatten);

    // The order of printed lines comes from counting barriers.
    const bool can_be_native =
        kernel.description.style == metadata::kernel_style::grouped && !kernel.description.prints &&
        std::ranges::none_of(
            callees_first(*native),
            [](const function* code) { return contains(code->body, action::trap); }) &&
        group_stays_together(kernel, native_flat) && sub_groups_stay_together(kernel, native_flat);
    return can_be_native ? native : nullptr;
}

void require_sub_groups(entry& entry, const kernel& kernel) {
    // Intel's CPU runtime makes sub-groups of one row, and only where it may vectorise.
    const bool suits_intel = has_whole_rows(kernel) && entry.attributes.empty();
    entry.description.features.push_back(
        {suits_intel ? metadata::sub_groups_feature : metadata::warps_feature,
         kernel.description.where});
    // With a list of groups, a variant that the driver cannot build or run gives way to the next.
    entry.description.geometry.groups = {entry.required_group};
    if (suits_intel)
        entry.attributes = {"#ifdef cl_intel_subgroups",
                            "__attribute__((intel_reqd_sub_group_size(" +
                                std::to_string(metadata::sub_group_size) + ")))",
                            "#endif"};
}

} // namespace cleat::passes
