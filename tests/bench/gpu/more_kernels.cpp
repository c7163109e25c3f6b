// Kernels of the benchmark's kinds that have no twin. The translator was not tuned on them.
#include <cleat/kernel.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <limits>
#include <numeric>

using cleat::index;
using cleat::view;

[[cleat::kernel]]
void blend(index<1> i, int weight, view<const std::uint8_t> front, view<std::uint8_t> back) {
    back[i] = static_cast<std::uint8_t>((front[i] * weight + back[i] * (256 - weight)) >> 8);
}

[[cleat::kernel]]
void grey(index<2> at, view<const std::uint8_t, 3> colour, view<std::uint8_t, 2> brightness) {
    const auto [y, x] = at;
    brightness[at] = static_cast<std::uint8_t>(
        (77 * colour(y, x, 0) + 150 * colour(y, x, 1) + 29 * colour(y, x, 2)) / 256);
}

[[cleat::kernel]]
void life(index<2> at, view<const std::uint8_t, 2> now, view<std::uint8_t, 2> next) {
    const auto rows = now.extent(0);
    const auto columns = now.extent(1);
    int neighbours = -now[at];
    for (int dy = -1; dy <= 1; ++dy)
        for (int dx = -1; dx <= 1; ++dx)
            neighbours += now((at[0] + dy + rows) % rows, (at[1] + dx + columns) % columns);
    next[at] = neighbours == 3 || (neighbours == 2 && now[at] != 0) ? 1 : 0;
}

[[cleat::kernel]]
void wave(index<3> at, double speed, view<const double, 3> u, view<double, 3> before) {
    const auto [z, y, x] = at;
    if (z < 1 || y < 1 || x < 1 || z + 1 >= u.extent(0) || y + 1 >= u.extent(1) ||
        x + 1 >= u.extent(2))
        return;
    const double around = u(z - 1, y, x) + u(z + 1, y, x) + u(z, y - 1, x) + u(z, y + 1, x) +
                          u(z, y, x - 1) + u(z, y, x + 1);
    before[at] = 2 * u[at] - before[at] + speed * (around - 6 * u[at]);
}

[[cleat::kernel]]
void dilate(index<2> at, view<const std::uint16_t, 2> depth, view<std::uint16_t, 2> grown) {
    const int last_row = static_cast<int>(depth.extent(0)) - 1;
    const int last_column = static_cast<int>(depth.extent(1)) - 1;
    const int row = static_cast<int>(at[0]);
    const int column = static_cast<int>(at[1]);
    std::uint16_t most = 0;
    for (int y = -2; y <= 2; ++y)
        for (int x = -2; x <= 2; ++x)
            most = std::max(most, depth(std::clamp(row + y, 0, last_row),
                                        std::clamp(column + x, 0, last_column)));
    grown[at] = most;
}

[[cleat::kernel]]
void adjoint(index<2> at, view<const std::complex<float>, 2> a, view<std::complex<float>, 2> b) {
    b[at] = std::conj(a(at[1], at[0]));
}

[[cleat::kernel]]
void shortest_paths(index<2> at, view<const int, 2> known, view<int, 2> shorter) {
    int best = std::numeric_limits<int>::max();
    for (std::int64_t via = 0; via != known.extent(0); ++via)
        best = std::min(best, known(at[0], via) + known(via, at[1]));
    shorter[at] = best;
}

[[cleat::kernel]]
void distances(index<2> at, view<const float, 2> p, view<const float, 2> q, view<float, 2> apart) {
    float squares = 0;
    for (int axis = 0; axis < p.extent(1); ++axis) {
        const float step = p(at[0], axis) - q(at[1], axis);
        squares += step * step;
    }
    apart[at] = std::sqrt(squares);
}

[[cleat::kernel]]
void add_product(index<2> at, view<const double, 2> a, view<const double, 2> b, view<double, 2> c) {
    for (int k = 0; k < a.extent(1); ++k) c[at] += a(at[0], k) * b(k, at[1]);
}

[[cleat::kernel]]
void row_variance(index<1> i, view<const float, 2> samples, view<float> variance) {
    const float* row = &samples(i, 0);
    const auto count = samples.extent(1);
    const float mean = std::accumulate(row, row + count, 0.0f) / static_cast<float>(count);
    float squares = 0;
    for (const float* each = row; each != row + count; ++each)
        squares += (*each - mean) * (*each - mean);
    variance[i] = squares / static_cast<float>(count);
}
