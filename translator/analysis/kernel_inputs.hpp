// Finds a kernel's launch inputs among the parameters of one copy of its item function.
#pragma once

#include "analysis/points_to.hpp"
#include "ir/kernel.hpp"

namespace cleat::analysis {

struct kernel_inputs {
    using role = ir::launch_input::role;

    const ir::kernel& kernel;
    const ir::function& item;

    /// Null for any variable but one of the item's first parameters, which are the kernel's inputs.
    const ir::launch_input* meaning(const ir::variable_node* named) const {
        for (std::size_t k = 0; k < kernel.inputs.size(); ++k)
            if (item.parameters[k].get() == named) return &kernel.inputs[k];
        return nullptr;
    }

    /// Null if the kernel has no such input.
    ir::variable find(role what, std::size_t parameter, int axis = 0) const {
        for (std::size_t k = 0; k < kernel.inputs.size(); ++k) {
            const ir::launch_input& input = kernel.inputs[k];
            if (input.what == what && input.axis == axis && input.parameter == parameter)
                return item.parameters[k];
        }
        return nullptr;
    }

    ir::variable index(int axis) const { return find(role::global_index, 0, axis); }

    array_parameters arrays() const {
        array_parameters found;
        for (std::size_t k = 0; k < kernel.inputs.size(); ++k) {
            if (kernel.inputs[k].what != role::data) continue;
            const bool is_local = kernel.description.parameters[kernel.inputs[k].parameter].kind ==
                                  metadata::parameter_kind::local;
            found[item.parameters[k].get()] = is_local ? ir::space::local : ir::space::global;
        }
        return found;
    }
};

} // namespace cleat::analysis
