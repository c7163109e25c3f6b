// Scans in three steps: total each piece, scan the totals, then scan each piece from its carry.
#pragma once

#include <cleat/detail/algorithms/fold.hpp>

namespace cleat {
namespace detail {

/// What comes before a run of values. An inclusive scan may start with nothing.
template <class T>
struct carry {
    T value;
    bool is_present;
};

/// What comes before the piece of that number. `carries` are the pieces' totals after a scan of the
/// same kind.
template <class T>
carry<T> carry_into(std::int64_t number, const T* carries, const T& initial, bool has_initial,
                    bool is_exclusive) {
    if (number == 0) return {initial, has_initial};
    return {carries[is_exclusive ? number : number - 1], true};
}

/// Scans from `first` on, and returns the total. Each value is read before its place is written, so
/// this works in place.
template <class T, class Load, class Store, class Op>
T scan_after(T so_far, std::int64_t first, std::int64_t end, bool is_exclusive, Load load,
             Store store, Op op) {
#pragma GCC unroll 4
    for (std::int64_t k = first; k < end; ++k) {
        const T next = op(so_far, load(k));
        store(k, is_exclusive ? so_far : next);
        so_far = next;
    }
    return so_far;
}

/// Unless T is exact, each block is summed from its own start. That keeps rounding errors small,
/// and lets a CPU overlap the blocks.
template <class T, class Load, class Store, class Op>
void scan_run(std::int64_t first, std::int64_t end, carry<T> from, bool is_exclusive, Load load,
              Store store, Op op) {
    if (!from.is_present) {
        from.value = load(first);
        store(first++, from.value);
    }
    if constexpr (std::is_integral_v<T>) {
        detail::scan_after(from.value, first, end, is_exclusive, load, store, op);
    } else {
        constexpr int block = 64;
        T before = from.value;
        T blocks = from.value;
        for (std::int64_t start = first; start < end; start += block) {
            const auto store_after = [=](std::int64_t k, const T& part) {
                store(k, op(before, part));
            };
            const T head = load(start);
            store(start, is_exclusive ? before : op(before, head));
            const T total = detail::scan_after(head, start + 1, cleat::min(start + block, end),
                                               is_exclusive, load, store_after, op);
            blocks = start == first ? total : op(blocks, total);
            before = op(from.value, blocks);
        }
    }
}

} // namespace detail

template <class T, class Op = std::plus<>>
struct scan_kernels {
    [[cleat::kernel]]
    static void total_on_cpu(detail::cpu_group at, int length, view<const T> x, view<T> totals,
                             Op op, [[cleat::specialize]] detail::operation which) {
        const auto [first, count] = detail::piece_of(at, x.size(), length);
        totals.data()[at.group[0]] =
            detail::fold_piece(count, loader{x.data() + first}, detail::combiner<T>(op, which));
    }

    [[cleat::kernel]]
    static void total_on_gpu(detail::gpu_group at, int length, view<const T> x, view<T> totals,
                             Op op, [[cleat::specialize]] detail::operation which) {
        const auto [first, count] = detail::piece_of(at, x.size(), length);
        tile::fold(detail::item_of(at), count, totals.data() + at.group[0],
                   detail::combiner<T>(op, which), std::identity{}, x.data() + first);
    }

    /// A group scans `stride` of the pieces that were totalled.
    [[cleat::kernel]]
    static void scan_on_cpu(detail::cpu_group at, int length, view<const T> x, view<T> y,
                            view<const T> carries, std::int64_t stride, T initial, bool has_initial,
                            [[cleat::specialize]] bool is_exclusive, Op op,
                            [[cleat::specialize]] detail::operation which) {
        const auto [first, count] = detail::piece_of(at, x.size(), length);
        T* const results = y.data() + first;
        detail::scan_run(
            0, count,
            detail::carry_into(at.group[0] * stride, carries.data(), initial, has_initial,
                               is_exclusive),
            is_exclusive, loader{x.data() + first},
            [=](std::int64_t k, const T& value) { results[k] = value; },
            detail::combiner<T>(op, which));
    }

    [[cleat::kernel]]
    static void scan_on_gpu(detail::gpu_group at, int length, view<const T> x, view<T> y,
                            view<const T> carries, std::int64_t stride, T initial, bool has_initial,
                            [[cleat::specialize]] bool is_exclusive, Op op,
                            [[cleat::specialize]] detail::operation which) {
        const auto [first, count] = detail::piece_of(at, x.size(), length);
        const int item = detail::item_of(at);
        const auto combine = detail::combiner<T>(op, which);
        const typename tile::part own{item, count};
        const T runs_before =
            tile::scan_runs(own, combine, std::identity{}, x.data() + first).before;

        const int start = item * tile::run;
        if (start < count) {
            auto [so_far, has_begun] = detail::carry_into(at.group[0] * stride, carries.data(),
                                                          initial, has_initial, is_exclusive);
            if (item > 0) so_far = has_begun ? combine(so_far, runs_before) : runs_before;
            // The run is summed from its own start, which keeps rounding errors small.
            T part = tile::at(start).get();
            const auto after = [&](const T& more) {
                return has_begun || item > 0 ? combine(so_far, more) : more;
            };
            tile::at(start).set(is_exclusive ? so_far : after(part));
#pragma GCC unroll 16
            for (int k = 1; k < tile::run; ++k) {
                if (k >= count - start) break;
                const T next = combine(part, tile::at(start + k).get());
                tile::at(start + k).set(after(is_exclusive ? part : next));
                part = next;
            }
        }
        tile::store(own, y.data() + first);
    }

private:
    using tile = detail::tile<T>;

    struct loader {
        const T* x;

        T operator()(std::int64_t k) const { return x[k]; }
    };
};

} // namespace cleat
