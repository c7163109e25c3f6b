#include "plan/transfers.hpp"

#include <algorithm>
#include <bit>

namespace cleat::detail {
namespace {

using metadata::access_mode;

std::uintptr_t address_of(const bound_argument& array) {
    return std::bit_cast<std::uintptr_t>(array.data);
}

std::uintptr_t lowest_address(const bound_argument& array) { return address_of(array) + array.low; }

/// One axis of a strided array, in bytes.
struct step {
    std::size_t pitch;
    std::size_t count;
};

/// The same set of elements with as few axes as possible, the finest first. Axis 0 counts bytes.
std::vector<step> simplest_layout(const bound_argument& array) {
    std::vector<step> axes;
    for (int axis = 0; axis < array.extents.rank(); ++axis)
        if (array.extents[axis] > 1 && array.strides[axis] != 0)
            axes.push_back(
                {static_cast<std::size_t>(std::abs(array.strides[axis]) * array.element_size),
                 static_cast<std::size_t>(array.extents[axis])});
    std::ranges::sort(axes, {}, &step::pitch);
    std::vector<step> merged{{1, static_cast<std::size_t>(array.element_size)}};
    for (const step& axis : axes) {
        step& last = merged.back();
        // Repeats that touch or overlap, as sliding windows do, only lengthen the finer axis.
        if (axis.pitch % last.pitch == 0 && axis.pitch <= last.pitch * last.count)
            last.count += axis.pitch / last.pitch * (axis.count - 1);
        else
            merged.push_back(axis);
    }
    return merged;
}

void repeat_over(std::span<const step> axes, block part, std::vector<block>& blocks) {
    if (axes.empty()) {
        blocks.push_back(part);
        return;
    }
    for (std::size_t done = 0; done < axes.back().count; ++done, part.offset += axes.back().pitch)
        repeat_over(axes.first(axes.size() - 1), part, blocks);
}

/// Arrays come in order of address, so one that overlaps the last block extends it.
void add_blocks(const bound_argument& array, std::vector<block>& blocks) {
    const std::size_t region = array.region;
    block part{region, static_cast<std::size_t>(array.byte_offset + array.low),
               static_cast<std::size_t>(array.high - array.low)};
    if (!array.contiguous) {
        const std::vector<step> axes = simplest_layout(array);
        if (axes.size() > 1) {
            part = {region, part.offset, axes[0].count, axes[1].count, axes[1].pitch};
            repeat_over(std::span(axes).subspan(2), part, blocks);
            return;
        }
    }
    block* last = blocks.empty() ? nullptr : &blocks.back();
    if (last && last->region == region && last->rows == 1 &&
        part.offset <= last->offset + last->width)
        last->width = std::max(last->width, part.offset + part.width - last->offset);
    else
        blocks.push_back(part);
}

template <class Predicate>
std::vector<block> plan_blocks(const bound_call& call, const transfer_plan& plan,
                               Predicate is_moved) {
    std::vector<block> blocks;
    for (const std::size_t parameter : plan.arrays) {
        const region& shared = plan.regions[call.arguments[parameter].region];
        if (!shared.in_place && is_moved(parameter, shared))
            add_blocks(call.arguments[parameter], blocks);
    }
    return blocks;
}

void choose_binding(region& shared, const signature& callee, const transfer_policy& policy,
                    std::span<const std::size_t> members, const bound_call& call) {
    bool contiguous = true;
    bool aligned = true;
    for (const std::size_t parameter : members) {
        const auto own = static_cast<std::uintptr_t>(callee.type_of(parameter).alignment);
        shared.alignment = std::max(shared.alignment, own);
        contiguous &= call.arguments[parameter].contiguous;
        aligned &= (address_of(call.arguments[parameter]) & (own - 1)) == 0;
    }
    // A driver that keeps a copy would write back the gaps of a strided array too.
    const bool suits_a_copy = contiguous && shared.start % policy.alignment == 0;
    const bool has_room = !callee.kernel().needs_whole_words || !shared.written ||
                          in_whole_words(shared.end) == shared.end;
    shared.in_place = policy.in_place && aligned && (policy.coherent || (suits_a_copy && has_room));
    // In a buffer of its own, each array must keep its alignment.
    if (!shared.in_place && aligned) shared.start &= ~(shared.alignment - 1);
}

} // namespace

transfer_plan plan_regions(const signature& callee, const transfer_policy& policy,
                           const bound_call& call) {
    transfer_plan plan;
    for (std::size_t at = 0; at < call.arguments.size(); ++at)
        if (call.arguments[at].needs_region()) plan.arrays.push_back(at);
    std::ranges::sort(plan.arrays, {},
                      [&](std::size_t at) { return lowest_address(call.arguments[at]); });

    for (std::size_t at = 0; at < plan.arrays.size(); ++at) {
        const bound_argument& array = call.arguments[plan.arrays[at]];
        if (plan.regions.empty() || lowest_address(array) >= plan.regions.back().end)
            plan.regions.push_back({.start = lowest_address(array), .first = at});
        region& shared = plan.regions.back();
        shared.end = std::max<std::uintptr_t>(shared.end, address_of(array) + array.high);
        shared.written |= callee.kernel().parameters[plan.arrays[at]].mode != access_mode::in;
        shared.count += 1;
    }
    for (region& shared : plan.regions)
        choose_binding(shared, callee, policy, plan.arrays_in(shared), call);
    return plan;
}

void place_host_arrays(const transfer_plan& plan, bound_call& call) {
    for (std::size_t at = 0; at < plan.regions.size(); ++at) {
        const region& shared = plan.regions[at];
        if (shared.written && shared.count > 1) call.arrays_separate = false;
        for (const std::size_t parameter : plan.arrays_in(shared)) {
            bound_argument& array = call.arguments[parameter];
            array.byte_offset = static_cast<std::int64_t>(address_of(array) - shared.start);
            array.misalignment =
                misalignment_of(shared.in_place ? address_of(array) : array.byte_offset);
            array.buffer_size = shared.size();
            array.region = at;
        }
    }
}

std::vector<block> plan_uploads(const signature& callee, const bound_call& call,
                                const transfer_plan& plan, bool may_fail) {
    const bool from_origin =
        std::ranges::all_of(call.geometry.offset, [](std::int64_t start) { return start == 0; });
    return plan_blocks(call, plan, [&](std::size_t parameter, const region& shared) {
        const metadata::parameter& declared = callee.kernel().parameters[parameter];
        const bool overwritten = declared.covered && declared.mode == access_mode::out &&
                                 from_origin &&
                                 call.arguments[parameter].extents == call.geometry.range;
        return !overwritten || may_fail || shared.count > 1;
    });
}

std::vector<block> plan_downloads(const signature& callee, const bound_call& call,
                                  const transfer_plan& plan) {
    return plan_blocks(call, plan, [&](std::size_t parameter, const region&) {
        return callee.kernel().parameters[parameter].mode != access_mode::in;
    });
}

} // namespace cleat::detail
