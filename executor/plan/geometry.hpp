// Chooses work-groups. Pure, and in OpenCL's order: dimension 0 is the fastest.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace cleat::detail {

/// Unused dimensions are 1.
using work_size = std::array<std::size_t, 3>;

inline std::size_t volume(const work_size& size) { return size[0] * size[1] * size[2]; }

struct group_limits {
    bool is_cpu = false;
    std::size_t compute_units = 1;
    /// For one kernel on one device: in all, and on each dimension.
    std::size_t total = 1;
    work_size each = {1, 1, 1};
    /// `total` is what the kernel's private memory allows, which is less than the driver thinks.
    bool is_short_of_stack = false;
};

bool fits(const work_size& group, const group_limits& limits);

/// For a kernel that guards itself, so that the range may be padded. `preferred` may be empty.
/// Sizes come from a small set, because CPU drivers compile again for each one.
work_size choose_group(const work_size& items, std::span<const std::int64_t> preferred,
                       const group_limits& limits);

/// For a range that may not be padded. All zeros where the driver had better choose.
work_size choose_dividing_group(const work_size& items, const group_limits& limits);

inline std::size_t groups_along(std::size_t items, std::size_t group) {
    return (items + group - 1) / group;
}

} // namespace cleat::detail
