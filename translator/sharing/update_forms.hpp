// Recognises the stores that only update what was there, however that is spelled.
#pragma once

#include "sharing/value_graph.hpp"

namespace cleat::sharing {

/// The operation by which a store combines the old value, `load`, with others; or `none`. && and ||
/// count as `bit_and` and `bit_or`. `derived` has the load's dependents.
struct update_form {
    ir::atomic_op operation = ir::atomic_op::none;
    /// It sees only whether the old value is 0.
    bool is_logical = false;
    /// It is a min or max of data that the element may be too narrow for, where order matters.
    bool narrows = false;

    bool operator==(const update_form&) const = default;
};

/// Nothing if the store does anything else with the old value. The operation is `none` if the store
/// puts it back as it was.
std::optional<update_form> form_of_update(const value_graph& graph, const value_use& store,
                                          value load, const std::vector<bool>& derived);

/// Whether it is `+=` or its like with a real, on an integer or a half. Those round at each step,
/// and so cannot be regrouped.
bool is_rounded_update(const value_graph& graph, value stored, value load);

} // namespace cleat::sharing
