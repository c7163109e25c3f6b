// reduce and transform_reduce: each group leaves its piece's total, and the host combines those.
#pragma once

#include <cleat/detail/algorithms/fold.hpp>

namespace cleat {

/// Combines map(x[i]) with Op; or map(x[i], y[i]), where U is the element type of y.
template <class T, class Op = std::plus<>, class Map = std::identity, class U = void>
struct reduce_kernels {
    using mapped = detail::elementwise<T, Map, U>;
    using second = typename mapped::second;
    using result = typename mapped::result;

    [[cleat::kernel]]
    static void on_cpu(detail::cpu_group at, int length, view<const T> x, view<const second> y,
                       view<result> totals, Op op, [[cleat::specialize]] detail::operation which,
                       Map map, [[cleat::specialize]] detail::operation which_map) {
        const auto [first, count] = detail::piece_of(at, x.size(), length);
        const loader load{x.data() + first, y.data() + first,
                          detail::with_operation(map, which_map)};
        totals.data()[at.group[0]] =
            detail::fold_piece(count, load, detail::combiner<result>(op, which));
    }

    [[cleat::kernel]]
    static void on_gpu(detail::gpu_group at, int length, view<const T> x, view<const second> y,
                       view<result> totals, Op op, [[cleat::specialize]] detail::operation which,
                       Map map, [[cleat::specialize]] detail::operation which_map) {
        const auto [first, count] = detail::piece_of(at, x.size(), length);
        const Map function = detail::with_operation(map, which_map);
        detail::tile<result, T>::fold(
            detail::item_of(at), count, totals.data() + at.group[0],
            detail::combiner<result>(op, which),
            [=](const T& a, const second& b) { return mapped::apply(function, a, b); },
            x.data() + first, y.data() + first);
    }

private:
    struct loader {
        const T* x;
        const second* y;
        Map map;

        result operator()(std::int64_t k) const { return mapped::apply(map, x[k], y[k]); }
    };
};

} // namespace cleat
