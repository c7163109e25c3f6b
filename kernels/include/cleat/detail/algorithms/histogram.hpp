// Histograms are counted into rows of 32-bit counters, which a ready kernel then adds up. No row
// sees enough elements to overflow, and no device needs 64-bit atomics.
#pragma once

#include <cleat/detail/algorithms/share.hpp>

namespace cleat {

/// BinOf gives an element's bin, as an integer. A bin that does not exist is not counted.
template <class T, class BinOf>
struct histogram_kernels {
    /// Each group has its own row.
    [[cleat::kernel]]
    static void on_cpu(detail::cpu_group at, int length, view<const T> x,
                       view<std::uint32_t, 2> rows, BinOf bin_of) {
        const auto [first, count] = detail::piece_of(at, x.size(), length);
        const auto bins = static_cast<std::uint64_t>(rows.extent(1));
        std::uint32_t* const row = rows.data() + at.group[0] * rows.extent(1);
        for (std::int64_t i = first; i < first + count; ++i) {
            const auto bin = static_cast<std::uint64_t>(bin_of(x.data()[i]));
            if (bin < bins) ++row[bin];
        }
    }

    /// The groups share the rows in turn.
    [[cleat::kernel]]
    static void on_gpu(detail::gpu_group at, int length, view<const T> x,
                       view<std::uint32_t, 2> rows, BinOf bin_of) {
        [[cleat::local]] static std::uint32_t counters[detail::local_bins];
        const auto [first, count] = detail::piece_of(at, x.size(), length);
        const auto bins = static_cast<std::uint64_t>(rows.extent(1));
        const auto near_bins = static_cast<int>(cleat::min(rows.extent(1), detail::local_bins));
        std::uint32_t* const row = rows.data() + at.group[0] % rows.extent(0) * rows.extent(1);
        const int item = detail::item_of(at);

        for (int bin = item; bin < near_bins; bin += detail::gpu_group_size) counters[bin] = 0;
        at.barrier();
        detail::visit_shares(item, x.data() + first, count, [=](int /*k*/, const T& value) {
            const auto bin = static_cast<std::uint64_t>(bin_of(value));
            if (bin < static_cast<std::uint64_t>(near_bins))
                cleat::atomic_add(counters[bin], 1);
            else if (bin < bins)
                cleat::atomic_add(row[bin], 1);
        });
        at.barrier();
        for (int bin = item; bin < near_bins; bin += detail::gpu_group_size)
            if (counters[bin] != 0) cleat::atomic_add(row[bin], counters[bin]);
    }
};

} // namespace cleat
