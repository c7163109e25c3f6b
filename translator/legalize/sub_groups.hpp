// The two forms of a kernel that uses sub-groups: through local memory, which suits any device, and
// with the device's own instructions.
#pragma once

#include "ir/kernel.hpp"

namespace cleat::passes {

/// Leaves only the form through local memory in `item` and in `flat`, its inlined copy. Returns an
/// item in the native form, or null. The instructions would hang or give garbage if a work-item
/// stayed away, so there is one only if none can fail, and all certainly make each call.
ir::function* split_sub_group_forms(const ir::kernel& kernel, ir::function& item,
                                    ir::function& flat, ir::function_pool& pool);

/// Says what the finished entry of that item needs of a device.
void require_sub_groups(ir::entry& entry, const ir::kernel& kernel);

} // namespace cleat::passes
