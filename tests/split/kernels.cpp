// Ways to reach into arrays. Those named refused_* cannot be split.
#include <cleat/atomic.hpp>
#include <cleat/kernel.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <functional>
#include <numeric>

using cleat::view;
using point = cleat::index<1>;
using pixel = cleat::index<2>;

[[cleat::kernel]] void saxpy(point i, float a, view<const float> x, view<float> y) {
    y[i] += a * x[i];
}

[[cleat::kernel]] void matmul(pixel at, view<const float, 2> a, view<const float, 2> b,
                              [[cleat::out]] view<float, 2> c) {
    float sum = 0;
    for (int k = 0; k < a.extent(1); ++k) sum += a(at[0], k) * b(k, at[1]);
    c[at] = sum;
}

[[cleat::kernel]] void stencil(pixel at, view<const float, 2> u,
                               [[cleat::out]] view<float, 2> next) {
    const auto [y, x] = at;
    if (y == 0 || x == 0 || y == u.extent(0) - 1 || x == u.extent(1) - 1) return;
    next[at] = 0.25f * (u(y - 1, x) + u(y + 1, x) + u(y, x - 1) + u(y, x + 1));
}

[[cleat::kernel]] void clamped(pixel at, int radius, view<const float, 2> u,
                               [[cleat::out]] view<float, 2> blurred) {
    float sum = 0;
    for (int dy = -radius; dy <= radius; ++dy)
        for (int dx = -1; dx <= 1; ++dx)
            sum += u(cleat::clamp(at[0] + dy, 0, u.extent(0) - 1),
                     cleat::clamp(at[1] + dx, 0, u.extent(1) - 1));
    blurred[at] = sum;
}

static int mirrored(int k, int size) {
    if (k < 0) return -k;
    if (k >= size) return 2 * size - 2 - k;
    return k;
}

[[cleat::kernel]] void borders(point i, view<const int> x, view<int> y, int& first) {
    const int size = static_cast<int>(x.size());
    static constexpr int reach[] = {-40, 3, 17};
    int sum = i == 0 ? x[0] : (i == size - 1 ? x[size - 1] : x[i - 1]);
    for (int k = 0; k < y[i] % 4; ++k) sum += x[mirrored(static_cast<int>(i) + reach[k], size)];
    y[i] = sum;
    if (i == 0) first = sum;
}

[[cleat::kernel]] void transcendental(point i, view<const float> x, [[cleat::out]] view<float> y) {
    y[i] = std::exp(x[i] / 300) + std::log(x[i] + 1) + std::sin(x[i]);
}

[[cleat::kernel]] void sees(pixel at, view<const int, 2> x, view<long, 2> seen) {
    if (x[at] % 3 == 0)
        seen[at] = ((at[0] * 1000 + at[1]) * 1000 + x.extent(0)) * 1000 + seen.size();
}

[[cleat::kernel]] void past_the_row(pixel at, view<const int, 2> x, view<int, 2> y) {
    if (at[0] + 3 < x.extent(0)) y[at] = x(at[0], at[1] + 3 * x.extent(1));
}

[[cleat::kernel]] void reversed(point i, view<const int> x, view<int> y) {
    y[y.size() - 1 - i] = x[i];
}

[[cleat::kernel]] void pairs(point i, const int* x, int* y) {
    const std::size_t k = static_cast<std::size_t>(i);
    for (unsigned part = 0; part < 2; ++part)
        y[(k << 1) + part] = x[k / 3 * 3] + x[k ^ 1] + x[k & ~7UL];
}

[[cleat::kernel]] void by_hand(pixel at, int width, const int* x, int* y) {
    const int row = static_cast<int>(at[0]);
    const int column = static_cast<int>(at[1]);
    if (column < width) y[row * width + column] = x[row * width + column] + row;
}

[[cleat::kernel]] void divided(point i, int width, view<const int> x, view<int> y) {
    const int row = static_cast<int>(i / width);
    const int column = static_cast<int>(i % width);
    y[row * width + column] = x[i] + column;
}

[[cleat::kernel]] void rows(point i, view<const int, 2> x, view<int, 2> y) {
    const int* first = &x(i, 0);
    int* next = &y(i, 0);
    *next++ = std::accumulate(first, first + x.extent(1), 0);
    for (std::size_t k = 1; k < static_cast<std::size_t>(y.extent(1)); ++k, ++next)
        *next = next[-1] + std::max(first[k], 9);
}

[[cleat::kernel]] void sorts_rows(point i, view<int, 2> v) {
    for (int k = 1; k < v.extent(1); ++k)
        for (int j = k; j > 0 && v(i, j - 1) > v(i, j); --j) std::swap(v(i, j - 1), v(i, j));
    for (auto j = i + 1; j < v.extent(1); ++j) v(i, j) = -v(i, j);
}

[[cleat::kernel]] void counts_in_rows(point i, view<const int, 2> x, view<int, 2> counts) {
    for (int k = 0; k < x.extent(1); ++k) cleat::atomic_add(counts(i, x(i, k) / 125), 1);
}

// In these, the element that `shift` names may lie in another row.
[[cleat::kernel]] void reads_shifted(pixel at, view<const int, 2> shift, view<const int, 2> x,
                                     view<int, 2> y) {
    y[at] = x(at[0], at[1] + shift[at]);
}

[[cleat::kernel]] void reads_shifted_little(pixel at, view<const int, 2> shift,
                                            view<const int, 2> x, view<int, 2> y) {
    y[at] = x(at[0], at[1] + (shift[at] & 127));
}

[[cleat::kernel]] void reads_scaled(pixel at, view<const int, 2> shift, view<const int, 2> x,
                                    view<int, 2> y) {
    y[at] = x(at[0], at[1] + static_cast<long>(1.0f * static_cast<float>(shift[at])));
}

[[cleat::kernel]] void reads_block(pixel at, view<const int, 2> shift, view<const int, 2> x,
                                   view<int, 2> y) {
    y[at] = x.sub({at[0], 0}, {1, x.extent(1)})(0, at[1] + shift[at]);
}

[[cleat::kernel]] void reads_own_view(pixel at, view<const int, 2> shift, view<const int, 2> x,
                                      view<int, 2> y) {
    const view<const int> row(&x(at[0], 0), x.extent(1));
    y[at] = row[at[1] + shift[at]];
}

[[cleat::kernel]] void adds_shifted(pixel at, view<const int, 2> shift, view<const int, 2> x,
                                    view<int, 2> y) {
    cleat::atomic_add(y(at[0], at[1] + shift[at]), x[at]);
}

[[cleat::kernel]] void gather(point i, view<const int> where,
                              [[cleat::constant]] view<const int> table, view<const int> unused,
                              view<int> y) {
    y[i] = table[where[i]] + static_cast<int>(unused.size());
}

[[cleat::kernel]] void pitched(pixel at, cleat::strided_view<const int, 2> x,
                               cleat::strided_view<int, 2> y) {
    y[at] = x[at] + 1;
}

struct particle {
    long position;
    char tag;
    short age;
};

[[cleat::kernel]] void volume(cleat::index<3> at, view<particle, 3> cells) {
    cells[at].position += at[0] + cells[at].tag;
    if (at[0] < 3) cells[at].age = 0;
}

[[cleat::kernel]] void asserts(point i, view<const int> x, [[cleat::out]] view<int> y) {
    assert(x[i] >= 0);
    y[i] = x[i] + 1;
}

[[cleat::kernel]] void periodic(point i, view<const int> x, view<int> y) {
    y[i] = x[(i + 1) % x.size()];
}

[[cleat::kernel]] void slow(point i, int rounds, view<float> y) {
    float value = y[i];
    for (int k = 0; k < rounds; ++k) value = value * 0.5f + 1 / (2 + value * value);
    y[i] = value;
}

[[cleat::kernel]] void second_half(point i, long half, view<int> y) {
    const auto slot = [&] { return i < y.size() ? i[0] : 0; };
    if (i < half)
        y[i] += 1;
    else
        y[slot()] += 2;
}

[[cleat::kernel]] void guarded_lookup(point i, long shift, view<const int> jitter,
                                      view<const int> x, view<const int> y, view<int> out) {
    const long k = i + (jitter[i] & 3) - shift;
    int before = 0;
    bool takes_next = false;
    if (k >= 0) {
        before = x[k] & 0xff;
        takes_next = k % 2 == 0;
    }
    out[i] = before ^ y[i + (takes_next ? 1 : 0)];
}

[[cleat::kernel]] void front_only(point i, long count, view<int> y) {
    if (i < count) y[i] ^= 1;
}

[[cleat::kernel]] void refused_address(point i, view<const int> x, view<int> y) {
    y[i] = std::less_equal<const int*>()(x.end(), y.begin()) ? x[i] : -1;
}

[[cleat::kernel]] void refused_marks(point i, view<const int> x, view<int> bins) {
    bins[x[i] % 8] = 1;
}

[[cleat::kernel]] void add_up(point i, view<const int> x, int& total) {
    cleat::atomic_add(total, x[i]);
}

[[cleat::kernel]] void refused_neighbour(point i, view<int> v) {
    if (i % 2 == 1) v[i] += v[i - 1] + (i + 1 < v.size() ? v[i + 1] : 0);
}

[[cleat::kernel]] void refused_turn(pixel at, view<const int, 2> x, view<int, 2> turned) {
    turned(at[1], at[0]) = x[at];
}

[[cleat::kernel]] void refused_wrap(point i, view<const int> x, view<int> wrapped) {
    wrapped[static_cast<std::uint8_t>(i)] = x[i];
}

[[cleat::kernel]] void refused_group(cleat::grouped<8> g, view<long> y) {
    if (g.global < y.size()) y[g.global] = g.group;
}
