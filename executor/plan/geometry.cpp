#include "plan/geometry.hpp"

#include <algorithm>
#include <bit>

namespace cleat::detail {
namespace {

// All sizes chosen here are powers of two, which keeps division out of every launch.
constexpr std::size_t largest_cpu_group = 1024;
constexpr std::size_t cpu_group_step = 4;
/// Below this, a CPU spends as long starting a group as running it.
constexpr std::size_t efficient_cpu_group = 64;
/// Lets cores even out work of unequal cost.
constexpr std::size_t groups_per_core = 2;

constexpr std::size_t gpu_group = 256;
constexpr std::size_t smallest_gpu_group = 64;
constexpr std::size_t gpu_row = 32;

/// The most work-items that a group may have if every core is to get several groups.
std::size_t cpu_budget(const work_size& items, const group_limits& limits) {
    return std::min(volume(items) / (groups_per_core * limits.compute_units), limits.total);
}

/// The largest size of the set within `most` that divides `items`, or else leaves at most a quarter
/// of them to a group that is not full, where the kernel takes its slower, guarded path.
std::size_t cpu_size(std::size_t items, std::size_t most, bool may_pad) {
    std::size_t size = largest_cpu_group;
    while (size > 1 &&
           (size > most || ((items & (size - 1)) != 0 && (!may_pad || 4 * size > items))))
        size /= cpu_group_step;
    return size;
}

work_size cpu_group(const work_size& items, const group_limits& limits, bool may_pad) {
    const std::size_t budget = cpu_budget(items, limits);
    work_size group{cpu_size(items[0], std::min(budget, limits.each[0]), may_pad), 1, 1};
    // Short rows: take several.
    for (std::size_t dimension = 1; dimension < group.size(); ++dimension) {
        if (items[dimension] == 1 || volume(group) >= efficient_cpu_group) continue;
        const std::size_t room = std::min(budget, efficient_cpu_group) / volume(group);
        group[dimension] =
            cpu_size(items[dimension], std::min(room, limits.each[dimension]), may_pad);
    }
    return group;
}

work_size gpu_group_for(const work_size& items, const group_limits& limits) {
    std::size_t total = gpu_group;
    while (total > smallest_gpu_group && volume(items) < total * limits.compute_units) total /= 2;
    total = std::min(total, std::bit_floor(limits.total));
    work_size group{1, 1, 1};
    const auto grow = [&](std::size_t dimension, std::size_t most) {
        most = std::min({most, limits.each[dimension], std::bit_ceil(items[dimension])});
        while (2 * group[dimension] <= most && volume(group) < total) group[dimension] *= 2;
    };
    // Rows wide enough to coalesce, stacked so that neighbours share the cache.
    grow(0, gpu_row);
    grow(1, total);
    grow(2, total);
    grow(0, total);
    return group;
}

} // namespace

bool fits(const work_size& group, const group_limits& limits) {
    return group[0] <= limits.each[0] && group[1] <= limits.each[1] && group[2] <= limits.each[2] &&
           volume(group) <= limits.total;
}

work_size choose_group(const work_size& items, std::span<const std::int64_t> preferred,
                       const group_limits& limits) {
    if (!limits.is_cpu) return gpu_group_for(items, limits);
    if (preferred.empty()) return cpu_group(items, limits, true);

    work_size group{1, 1, 1};
    for (std::size_t dimension = 0; dimension < preferred.size(); ++dimension) {
        group[dimension] =
            std::min(static_cast<std::size_t>(preferred[dimension]), limits.each[dimension]);
        while (group[dimension] > items[dimension])
            group[dimension] = groups_along(group[dimension], cpu_group_step);
    }
    const std::size_t budget = std::max<std::size_t>(cpu_budget(items, limits), 1);
    while (volume(group) > budget) {
        std::size_t& largest = *std::ranges::max_element(group);
        largest = groups_along(largest, cpu_group_step);
    }
    return group;
}

work_size choose_dividing_group(const work_size& items, const group_limits& limits) {
    if (!limits.is_cpu) return {};
    const work_size group = cpu_group(items, limits, false);
    // A large range with few factors of two may have other factors, which the driver will find.
    constexpr std::size_t small_range = 4096;
    if (limits.is_short_of_stack || volume(items) <= small_range) return group;
    return volume(group) >= efficient_cpu_group ? group : work_size{};
}

} // namespace cleat::detail
