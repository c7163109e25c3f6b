// Chooses the ways in which a kernel may run on a GPU. All give the portable entry's bits.
#pragma once

#include "ir/kernel.hpp"
#include "ir/validate.hpp"

namespace cleat::gpu {

/// `flat` is the kernel's item, with its calls inlined as far as they could be.
bool can_have_entries(const ir::kernel& kernel, ir::function& flat);

/// What all of a kernel's GPU variants have in common.
metadata::variant gpu_variant(const ir::kernel& kernel);

/// The likeliest fastest comes first, and the last suits the most launches. Throws
/// tiling::obstacle if the kernel cannot be tiled.
std::vector<ir::entry> gpu_entries(ir::program& program, std::size_t number,
                                   const ir::function& flat, const ir::pass_runner& run);

} // namespace cleat::gpu
