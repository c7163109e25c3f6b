// One pass of a stable radix sort, on one digit. Each group counts its piece's digits into a column
// of `table`; an exclusive scan of the table, row after row, turns counts into places; each group
// then moves its keys there. Keys are handled as bits, so sorting doubles needs no double
// precision.
#include "types.hpp"

#include <cleat/detail/algorithms/share.hpp>
#include <cleat/detail/algorithms/warp.hpp>

#include <utility>

namespace cleat {
namespace detail {

template <class Bits>
struct digit_reader {
    key_kind kind;
    bool is_descending;
    int shift;

    /// An unsigned number that is in the order wanted. Both zeros are one value, and NaNs are last.
    Bits rank_of(Bits key) const {
        constexpr auto sign = static_cast<Bits>(Bits{1} << (8 * sizeof(Bits) - 1));
        constexpr auto ones = static_cast<Bits>(-1);
        const Bits flip = is_descending ? ones : 0;
        if constexpr (sizeof(Bits) >= sizeof(float)) {
            constexpr auto infinity =
                static_cast<Bits>(sizeof(Bits) == sizeof(float) ? 0x7F800000 : 0x7FF0000000000000);
            const Bits magnitude = key & ~sign;
            const Bits negative = 0 - (key >> (8 * sizeof(Bits) - 1));
            const Bits rank = sign + ((magnitude ^ negative) - negative);
            if (kind == key_kind::floating) return magnitude > infinity ? ones : rank ^ flip;
        }
        return static_cast<Bits>(key ^ flip ^ (kind == key_kind::signed_integer ? sign : 0));
    }

    /// A key that has the highest of every digit.
    Bits last() const {
        constexpr auto ones = static_cast<Bits>(-1);
        return kind == key_kind::floating ? ones : static_cast<Bits>(ones ^ rank_of(0));
    }

    int operator()(Bits key) const { return static_cast<int>(rank_of(key) >> shift) & (radix - 1); }
};

/// Sorts a tile of keys by a digit, stably, in local memory. Each warp ranks a stretch of the tile,
/// 32 neighbours at a time. The whole group makes each call.
template <class Bits>
struct digit_tile {
    static constexpr int rows = run_length(sizeof(Bits));
    static constexpr int length = tile_length(sizeof(Bits));

    [[cleat::local]] static inline Bits keys[length];
    [[cleat::local]] static inline std::uint16_t counters[warps][radix];
    [[cleat::local]] static inline union {
        /// While ranking without warps: the lanes that have each digit.
        std::uint32_t lanes[warps][radix];
        /// After sorting: where each key came from.
        std::uint16_t sources[length];
    } notes;

    /// How many keys with this digit the warp has had before the work-item's own.
    static int rank_in_warp(int item, int digit) {
        std::uint16_t& counter = counters[warp_of(item)][digit];
        std::uint32_t& lanes = notes.lanes[warp_of(item)][digit];
        const std::uint32_t own = 1U << lane_of(item);
        std::uint32_t peers = ~0U;
        if (builtin::has_warps()) {
#pragma GCC unroll 8
            for (int bit = 0; bit < radix_bits; ++bit)
                peers &= builtin::warp_ballot(digit & 1 << bit);
        } else {
            atomic_or(lanes, own);
        }
        wait_for_warp();
        if (!builtin::has_warps()) peers = lanes;
        const int rank = counter + __builtin_popcount(peers & (own - 1));
        wait_for_warp();
        if (!builtin::has_warps()) atomic_and(lanes, ~own);
        const bool is_last = (peers ^ own) < own;
        if (is_last) counter = static_cast<std::uint16_t>(rank + 1);
        return rank;
    }

    struct stretch {
        int first;
        int count;
    };

    /// Returns where the keys lie whose digit is the work-item's number.
    static stretch sort(int item, const Bits* tile, int count, digit_reader<Bits> digit_of,
                        bool notes_sources) {
        builtin::barrier();
        for (int warp = 0; warp < warps; ++warp) {
            counters[warp][item] = 0;
            if (!builtin::has_warps()) notes.lanes[warp][item] = 0;
        }
        const int first = warp_of(item) * warp_size * rows + lane_of(item);
        // Padding has the highest digit, so it stays at the end.
        Bits own[rows];
#pragma GCC unroll 16
        for (int row = 0; row < rows; ++row)
            own[row] =
                row * warp_size < count - first ? tile[first + row * warp_size] : digit_of.last();
        builtin::barrier();
        int ranks[rows];
#pragma GCC unroll 16
        for (int row = 0; row < rows; ++row) ranks[row] = rank_in_warp(item, digit_of(own[row]));
        builtin::barrier();

        int total = 0;
        for (int warp = 0; warp < warps; ++warp) total += counters[warp][item];
        const int start = sum_items(item, total).before;
        for (int warp = 0, place = start; warp < warps; ++warp)
            place += std::exchange(counters[warp][item], static_cast<std::uint16_t>(place));
        builtin::barrier();
#pragma GCC unroll 16
        for (int row = 0; row < rows; ++row) {
            const int place = counters[warp_of(item)][digit_of(own[row])] + ranks[row];
            keys[place] = own[row];
            if (notes_sources)
                notes.sources[place] = static_cast<std::uint16_t>(first + row * warp_size);
        }
        return {start, total};
    }
};

} // namespace detail

template <class Bits>
struct radix_kernels {
    static_assert(detail::gpu_group_size == detail::radix, "a work-item looks after each digit");

    [[cleat::kernel]]
    static void count_on_cpu(detail::cpu_group at, int length, view<const Bits> keys,
                             view<std::int64_t> table, [[cleat::specialize]] detail::key_kind kind,
                             bool is_descending, int shift) {
        const auto [first, count] = detail::piece_of(at, keys.size(), length);
        const detail::digit_reader<Bits> digit_of{kind, is_descending, shift};
        int counts[detail::radix] = {};
        for (std::int64_t i = first; i < first + count; ++i) ++counts[digit_of(keys.data()[i])];
        for (int digit = 0; digit < detail::radix; ++digit) cell(at, table, digit) = counts[digit];
    }

    [[cleat::kernel]]
    static void count_on_gpu(detail::gpu_group at, int length, view<const Bits> keys,
                             view<std::int64_t> table, [[cleat::specialize]] detail::key_kind kind,
                             bool is_descending, int shift) {
        [[cleat::local]] static int counts[detail::radix];
        const auto [first, count] = detail::piece_of(at, keys.size(), length);
        const detail::digit_reader<Bits> digit_of{kind, is_descending, shift};
        const int item = detail::item_of(at);
        counts[item] = 0;
        at.barrier();
        detail::visit_shares(item, keys.data() + first, count,
                             [=](int /*k*/, Bits key) { atomic_add(counts[digit_of(key)], 1); });
        at.barrier();
        cell(at, table, item) = counts[item];
    }

    [[cleat::kernel]]
    static void
    move_on_cpu(detail::cpu_group at, int length, view<const Bits> keys, view<Bits> moved_keys,
                view<const std::uint8_t> values, view<std::uint8_t> moved_values,
                [[cleat::specialize]] detail::element_layout layout, view<const std::int64_t> table,
                [[cleat::specialize]] detail::key_kind kind, bool is_descending, int shift) {
        const auto [first, count] = detail::piece_of(at, keys.size(), length);
        const detail::digit_reader<Bits> digit_of{kind, is_descending, shift};
        std::int64_t places[detail::radix];
        for (int digit = 0; digit < detail::radix; ++digit) places[digit] = cell(at, table, digit);
        for (std::int64_t i = first; i < first + count; ++i) {
            const Bits key = keys.data()[i];
            const std::int64_t place = places[digit_of(key)]++;
            moved_keys.data()[place] = key;
            detail::copy_element(values.data(), i, moved_values.data(), place, layout);
        }
    }

    /// Sorts each tile in local memory first, so that neighbouring work-items write neighbours.
    [[cleat::kernel]]
    static void
    move_on_gpu(detail::gpu_group at, int length, view<const Bits> keys, view<Bits> moved_keys,
                view<const std::uint8_t> values, view<std::uint8_t> moved_values,
                [[cleat::specialize]] detail::element_layout layout, view<const std::int64_t> table,
                [[cleat::specialize]] detail::key_kind kind, bool is_descending, int shift) {
        using tile = detail::digit_tile<Bits>;
        [[cleat::local]] static std::int64_t distances[detail::radix];
        const auto [first, count] = detail::piece_of(at, keys.size(), length);
        const detail::digit_reader<Bits> digit_of{kind, is_descending, shift};
        const int item = detail::item_of(at);

        std::int64_t next = cell(at, table, item);
        for (int start = 0; start < count; start += tile::length) {
            const int present = cleat::min(count - start, tile::length);
            const auto own =
                tile::sort(item, keys.data() + first + start, present, digit_of, layout.units > 0);
            distances[item] = next - own.first;
            next += own.count;
            at.barrier();
#pragma GCC unroll 3
            for (int k = item; k < present; k += detail::gpu_group_size) {
                const Bits key = tile::keys[k];
                const std::int64_t place = k + distances[digit_of(key)];
                moved_keys.data()[place] = key;
                detail::copy_element(values.data(), first + start + tile::notes.sources[k],
                                     moved_values.data(), place, layout);
            }
        }
    }

private:
    template <int Size, class Count>
    static Count& cell(const grouped<Size>& at, view<Count> table, int digit) {
        return table.data()[digit * at.group_count(0) + at.group[0]];
    }
};

#define CLEAT_READY(Bits) template struct radix_kernels<Bits>;
CLEAT_EACH_UNSIGNED(CLEAT_READY)

} // namespace cleat
