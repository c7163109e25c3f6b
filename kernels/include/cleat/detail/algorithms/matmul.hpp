// c = a b, for one slab of the inner axis: `depth` positions from `first` on. Later slabs add to c.
#pragma once

#include <cleat/detail/algorithms/piece.hpp>

namespace cleat {
namespace detail {

template <class T>
T multiply_add(const T& a, const T& b, const T& sum) {
    if constexpr (std::is_integral_v<T>)
        return static_cast<T>(modular(a) * modular(b) + modular(sum));
    else
        return sum + a * b;
}

template <class T>
concept fills_lanes = std::is_floating_point_v<T> && sizeof(T) >= 4;

} // namespace detail

/// T has + and *, and T{} is zero.
template <class T>
struct matmul_kernels {
    static constexpr int rows = detail::panel_rows;
    static constexpr int columns = detail::panel_columns(sizeof(T));
    static constexpr int wide_columns = detail::wide_panel_columns(sizeof(T));
    static constexpr int vectors = wide_columns / detail::panel_lanes;

    /// Lays a's rows and b's columns out in the order that they are read in: one panel for each
    /// group, padded with zeros.
    [[cleat::kernel]]
    static void pack_on_cpu(detail::cpu_group at, view<const T, 2> a, view<const T, 2> b,
                            std::int64_t first, int depth, view<T> a_panels, view<T> b_panels) {
        const std::int64_t row_panels = detail::pieces_in(a.extent(0), rows);
        if (at.group[0] < row_panels) {
            const std::int64_t row = at.group[0] * rows;
            pack<rows>(a.data() + row * a.extent(1) + first, a.extent(0) - row, a.extent(1), depth,
                       1, a_panels.data() + row * depth);
        } else {
            const std::int64_t column = (at.group[0] - row_panels) * columns;
            pack<columns>(b.data() + first * b.extent(1) + column, b.extent(1) - column, 1, depth,
                          b.extent(1), b_panels.data() + column * depth);
        }
    }

    /// Each group computes a block of c. Its part of b stays in the second-level cache.
    [[cleat::kernel]]
    static void multiply_on_cpu(grouped<1, 1> at, view<const T> a_panels, view<const T> b_panels,
                                std::int64_t first, int depth, int block_rows, int block_columns,
                                view<T, 2> c) {
        const std::int64_t top = at.group[1] * block_rows;
        const std::int64_t left = at.group[0] * block_columns;
        const std::int64_t bottom = cleat::min(top + block_rows, c.extent(0));
        const std::int64_t right = cleat::min(left + block_columns, c.extent(1));
        for (std::int64_t row = top; row < bottom; row += rows)
            for (std::int64_t column = left; column < right; column += columns)
                multiply_panels(a_panels.data() + row * depth, b_panels.data() + column * depth,
                                depth, first > 0, c.data() + row * c.extent(1) + column,
                                c.extent(1), bottom - row, right - column);
    }

    /// For processors with 32 registers of 64 bytes. Only b needs panels, one for each group.
    [[cleat::kernel]]
    static void pack_for_lanes(grouped<detail::panel_lanes> at, view<const T, 2> b,
                               std::int64_t first, int depth, view<T> b_panels)
        requires detail::fills_lanes<T>
    {
        const std::int64_t left = at.group[0] * wide_columns;
        for (int k = 0; k < depth; ++k)
            for (int j = 0; j < vectors; ++j) {
                const std::int64_t column = j * detail::panel_lanes + at.local[0];
                b_panels.data()[left * depth + k * wide_columns + column] =
                    left + column < b.extent(1)
                        ? b.data()[(first + k) * b.extent(1) + left + column]
                        : T{};
            }
    }

    /// The translator makes the work-items of a group the lanes of vectors.
    [[cleat::kernel]]
    static void multiply_in_lanes(grouped<1, detail::panel_lanes> at, view<const T, 2> a,
                                  view<const T> b_panels, std::int64_t first, int depth,
                                  int block_rows, view<T, 2> c)
        requires detail::fills_lanes<T>
    {
        const std::int64_t left = at.group[0] * wide_columns;
        const T* const b = b_panels.data() + left * depth + at.local[1];
        const std::int64_t bottom = cleat::min((at.group[1] + 1) * block_rows, c.extent(0));
        for (std::int64_t top = at.group[1] * block_rows; top < bottom; top += rows) {
            T sums[rows][vectors] = {};
            for (std::int64_t k = 0; k < depth; ++k)
                for (int i = 0; i < rows; ++i) {
                    const T factor =
                        a.data()[cleat::min(top + i, bottom - 1) * a.extent(1) + first + k];
                    for (int j = 0; j < vectors; ++j)
                        sums[i][j] = detail::multiply_add(
                            factor, b[k * wide_columns + j * detail::panel_lanes], sums[i][j]);
                }
            for (int i = 0; i < rows; ++i)
                for (int j = 0; j < vectors; ++j)
                    if (const std::int64_t column = left + j * detail::panel_lanes + at.local[1];
                        top + i < bottom && column < c.extent(1))
                        deliver(c.data()[(top + i) * c.extent(1) + column], sums[i][j], first > 0);
        }
    }

    /// The translator derives the blocks in registers and their staging in local memory.
    [[cleat::kernel]]
    static void multiply_on_gpu(index<2> at, view<T, 2> c, view<const T, 2> a, view<const T, 2> b,
                                std::int64_t first, std::int64_t end) {
        const auto [row, column] = at;
        T sum{};
        for (std::int64_t k = first; k < end; ++k)
            sum = detail::multiply_add(a(row, k), b(k, column), sum);
        deliver(c[at], sum, first > 0);
    }

private:
    static void deliver(T& target, const T& sum, bool adds) {
        target = adds ? static_cast<T>(detail::modular(target) + detail::modular(sum)) : sum;
    }

    template <int Width>
    static void pack(const T* from, std::int64_t available, std::int64_t across, int depth,
                     std::int64_t along, T* panel) {
        if (available >= Width) {
            for (int k = 0; k < depth; ++k)
                for (int i = 0; i < Width; ++i) panel[k * Width + i] = from[k * along + i * across];
        } else {
            for (int k = 0; k < depth; ++k)
                for (int i = 0; i < Width; ++i)
                    panel[k * Width + i] = i < available ? from[k * along + i * across] : T{};
        }
    }

    static void multiply_panels(const T* a, const T* b, int depth, bool adds, T* c,
                                std::int64_t pitch, std::int64_t rows_left,
                                std::int64_t columns_left) {
        T sums[rows][columns] = {};
        for (int k = 0; k < depth; ++k, a += rows, b += columns) {
#pragma GCC unroll 16
            for (int i = 0; i < rows; ++i) {
#pragma GCC unroll 16
                for (int j = 0; j < columns; ++j)
                    sums[i][j] = detail::multiply_add(a[i], b[j], sums[i][j]);
            }
        }
        for (int i = 0; i < cleat::min(rows_left, rows); ++i)
            for (int j = 0; j < cleat::min(columns_left, columns); ++j)
                deliver(c[i * pitch + j], sums[i][j], adds);
    }
};

} // namespace cleat
