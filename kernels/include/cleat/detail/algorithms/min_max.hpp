// min_element and max_element: each group leaves its piece's first extreme, for the host to
// compare.
#pragma once

#include <cleat/detail/algorithms/fold.hpp>

namespace cleat {

template <class T, class Less = std::less<>>
struct min_max_kernels {
    [[cleat::kernel]]
    static void on_cpu(detail::cpu_group at, int length, view<const T> x, view<located<T>> found,
                       Less less, [[cleat::specialize]] detail::operation which,
                       [[cleat::specialize]] bool seeks_maximum) {
        const auto [first, count] = detail::piece_of(at, x.size(), length);
        const Less order = detail::with_operation(less, which);
        located<T> best{x.data()[first], first};
        const auto is_better = [&](std::int64_t i) {
            return detail::beats(x.data()[i], best.value, order, seeks_maximum);
        };
        // Most blocks hold nothing better, and a driver makes vectors of the loop that tells.
        constexpr int block = 128;
        for (std::int64_t start = first; start < first + count; start += block) {
            const std::int64_t end = cleat::min(start + block, first + count);
            int better = 0;
            for (std::int64_t i = start; i < end; ++i) better += is_better(i) ? 1 : 0;
            for (std::int64_t i = start; better > 0 && i < end; ++i)
                if (is_better(i)) best = {x.data()[i], i};
        }
        found.data()[at.group[0]] = best;
    }

    [[cleat::kernel]]
    static void on_gpu(detail::gpu_group at, int length, view<const T> x, view<located<T>> found,
                       Less less, [[cleat::specialize]] detail::operation which,
                       [[cleat::specialize]] bool seeks_maximum) {
        const auto [first, count] = detail::piece_of(at, x.size(), length);
        const Less order = detail::with_operation(less, which);
        const auto beats = [=](const T& a, const T& b) {
            return detail::beats(a, b, order, seeks_maximum);
        };
        const int item = detail::item_of(at);
        located<T> best{x.data()[first], 0};
        detail::visit_shares(item, x.data() + first, count, [&](int k, const T& value) {
            if (beats(value, best.value)) best = {value, k};
        });
        const auto better = [=](located<T> a, const located<T>& b) {
            if (beats(b.value, a.value) || (a.index > b.index && !beats(a.value, b.value))) a = b;
            return a;
        };
        best = detail::scan_items(item, detail::gpu_group_size, best, better).total;
        if (item == 0) found.data()[at.group[0]] = {best.value, first + best.index};
    }
};

} // namespace cleat
