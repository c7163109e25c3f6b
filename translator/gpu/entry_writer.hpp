// The OpenCL kernel function around a candidate: which points each work-item takes.
#pragma once

#include "gpu/candidate.hpp"
#include "ir/kernel.hpp"

#include <set>

namespace cleat::gpu {

struct entry_layout {
    /// Both have been through `write_pointers`.
    const candidate& form;
    /// Computes one point, or one pixel, anywhere.
    const candidate& single;
    /// By OpenCL dimension. With none, the host chooses.
    std::vector<std::vector<std::int64_t>> groups;
    /// The inputs that are worth compiling in when they are small.
    std::set<std::size_t> small_inputs;
};

/// `variant` gets the rest of its guard here.
ir::entry write_entry(ir::program& program, std::size_t number, metadata::variant variant,
                      const entry_layout& layout);

} // namespace cleat::gpu
