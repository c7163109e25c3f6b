// What the work-items of a GPU group compute together, by warps of 32 neighbours. Where the device
// has no instructions for warps, local memory and the group's barrier stand in for them. So the
// whole group makes each call.
#pragma once

#include <cleat/detail/algorithms/piece.hpp>

namespace cleat::detail {

namespace builtin {

inline bool has_warps() { return false; }

// These are called only where has_warps() is true. The bodies are those of a warp of one.
inline void warp_barrier() {}
/// The value of the work-item in lane `from & 31`.
inline std::uint32_t warp_shuffle(std::uint32_t value, int /*from*/) { return value; }
/// A bit for each lane that votes as the caller does: with 0, or with anything else.
inline std::uint32_t warp_ballot(std::uint32_t /*vote*/) { return 1; }

} // namespace builtin

inline constexpr int warp_size = 32;
inline constexpr int warps = gpu_group_size / warp_size;

constexpr int lane_of(int item) { return item & (warp_size - 1); }
constexpr int warp_of(int item) { return item >> 5; }

/// Waits for the warp at least, and makes its writes to local memory visible to it.
inline void wait_for_warp() {
    if (builtin::has_warps())
        builtin::warp_barrier();
    else
        builtin::barrier();
}

/// A place for each work-item, which is free between the calls below.
template <class T>
struct offers {
    [[cleat::local]] static inline slot<T> slots[warps][warp_size];
};

/// The value of the work-item `distance` lanes earlier, counting round the warp.
template <class T>
T shuffle_up(int item, T value, int distance) {
    if constexpr (sizeof(T) % sizeof(std::uint32_t) == 0) {
        if (builtin::has_warps()) {
            constexpr int count = sizeof(T) / sizeof(std::uint32_t);
            struct words {
                std::uint32_t each[count];
            };
            auto moved = __builtin_bit_cast(words, value);
            for (int k = 0; k < count; ++k)
                moved.each[k] = builtin::warp_shuffle(moved.each[k], item - distance);
            return __builtin_bit_cast(T, moved);
        }
    }
    slot<T>* const offered = offers<T>::slots[warp_of(item)];
    offered[lane_of(item)].set(value);
    wait_for_warp();
    const T taken = offered[lane_of(item - distance)].get();
    wait_for_warp();
    return taken;
}

template <class T>
struct item_scan {
    /// The values of the earlier work-items, combined. It means nothing in the first.
    T before;
    T total;
};

/// Scans one value from each of the first `count` work-items, in order. The values of the others
/// never reach `op`.
template <class T, class Op>
item_scan<T> scan_items(int item, int count, T value, Op op) {
    const auto total_of = [](int warp) -> slot<T>& { return offers<T>::slots[warp][0]; };
    const int lane = lane_of(item);
    for (int distance = 1; distance < warp_size; distance *= 2) {
        const T earlier = detail::shuffle_up(item, value, distance);
        if (lane >= distance && item < count) value = op(earlier, value);
    }
    T before = detail::shuffle_up(item, value, 1);
    if (item == cleat::min(item | (warp_size - 1), count - 1)) total_of(warp_of(item)).set(value);
    builtin::barrier();
    T total = total_of(0).get();
    for (int warp = 1; warp < warps; ++warp) {
        if (warp == warp_of(item) && item < count) before = lane == 0 ? total : op(total, before);
        if (warp * warp_size < count) total = op(total, total_of(warp).get());
    }
    builtin::barrier();
    return {before, total};
}

/// The exclusive sums of one integer from each work-item.
template <class T>
item_scan<T> sum_items(int item, T value) {
    const item_scan<T> sums = detail::scan_items(item, gpu_group_size, value, plus{});
    return {item == 0 ? T{0} : sums.before, sums.total};
}

} // namespace cleat::detail
