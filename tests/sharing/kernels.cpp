// Kernels whose work-items update the same elements. Reals hold whole numbers, so each result is
// the host's exactly.
#include <cleat/kernel.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numeric>

using at1 = cleat::index<1>;
using at2 = cleat::index<2>;
using keys = cleat::view<const unsigned>;
using ints = cleat::view<int>;

[[cleat::kernel]] void several(at1 i, keys x, ints y, float& sum, int& top, bool& all, bool& any) {
    y[i] = int(x[i] % 100);
    sum += float(y[i]) * 2;
    top = std::max(top, y[i]);
    all = all && y[i] != 5;
    any |= y[i] == 200;
}

struct summary {
    int count;
    float low, high;
    std::complex<float> wave;
    int by_bit[4];
};

[[cleat::kernel]] void fields(at1 i, keys x, cleat::view<summary> into) {
    const auto v = float(x[i] % 1000);
    summary& s = into[0];
    ++s.count;
    s.low = std::fmin(s.low, -v);
    if (v > s.high) s.high = v;
    s.wave += std::complex<float>(float(x[i] & 1), -1);
    ++s.by_bit[x[i] & 3];
}

struct best {
    unsigned value;
    int where;
};

static best larger(best a, best b) {
    return a.value > b.value || (a.value == b.value && a.where < b.where) ? a : b;
}

[[cleat::kernel]] void arg_max(at1 i, keys x, cleat::view<best> found) {
    cleat::reduce_into(found[0], {x[i] % 5000, int(i)}, larger);
}

[[cleat::kernel]] void arg_max_by_table(at1 i, keys x, int& found) {
    cleat::reduce_into(found, int(i), [&](int a, int b) {
        return x[a] > x[b] || (x[a] == x[b] && a < b) ? a : b;
    });
}

[[cleat::kernel]] void arg_max_by_bin(at1 i, keys x, cleat::view<best> found) {
    cleat::reduce_into(found[x[i] % 3], {x[i] % 5000, int(i)}, larger);
}

struct box {
    int low[2], high[2];
};

[[cleat::kernel]] void bounds(at2 at, cleat::view<const unsigned, 2> a, cleat::view<box> all) {
    if (a[at] % 50 != 0) return;
    const int y = int(at[0]), x = int(at[1]);
    cleat::reduce_into(all[0], {{-y, -x}, {y, x}}, [](box p, const box& q) {
        for (int k = 0; k < 2; ++k) {
            p.low[k] = std::min(p.low[k], q.low[k]);
            p.high[k] = std::max(p.high[k], q.high[k]);
        }
        return p;
    });
}

[[cleat::kernel]] void margins(at2 at, cleat::view<const unsigned, 2> a, ints rows,
                               cleat::view<float> columns) {
    rows[at[0]] += int(a[at] % 9);
    columns[at[1]] += float(a[at] % 9);
}

// Tiles of several rows share the loop, and then take turns at the partial results.
[[cleat::kernel]] void product_sum(at2 at, cleat::view<const unsigned, 2> a, unsigned& sum) {
    unsigned dot = 0;
    for (int k = 0; k < a.extent(0); ++k) dot += a(at[0], k) * a(k, at[1]);
    sum += dot;
}

[[cleat::kernel]] void row_sums(at1 i, cleat::view<const unsigned, 2> a, unsigned& sum) {
    sum = std::accumulate(&a(i, 0), &a(i, 0) + a.extent(1), sum);
}

[[cleat::kernel]] void count(at1 i, keys x, ints bins) { ++bins[x[i] % bins.size()]; }

[[cleat::kernel]] void atomically(at1 i, keys x, ints bins, float& low, float& sum) {
    cleat::atomic_add(bins[x[i] % bins.size()], 1);
    cleat::atomic_min(low, -float(x[i] % 999));
    cleat::atomic_add(sum, 1);
}

[[cleat::kernel]] void slots(at1 i, keys x, ints counts, ints seen) {
    const int slot = counts[x[i] % 2]++;
    seen[x[i] % 2 * x.size() + slot] = 1;
}

[[cleat::kernel]] void overlap_add(at1 i, keys x, int hop, int window, ints y) {
    for (int k = 0; k < window; ++k) y[i * hop + k] += int(x[i] % 7);
}

[[cleat::kernel]] void pack(at1 i, keys x, cleat::view<unsigned> words) {
    if (x[i] & 1)
        words[i / 32] |= 1U << (i % 32);
    else
        words[i / 32] &= ~(1U << (i % 32));
}

[[cleat::kernel]] void pairs(at1 i, ints y) {
    int own = y[i];
    for (auto j = i + 1; j < i + 4 && j < y.size(); ++j) {
        own += 1;
        y[j] -= 1;
    }
    y[i] = own;
}

[[cleat::kernel]] void spellings(at1 i, keys x, int n, ints rounded, cleat::view<unsigned> nearest,
                                 bool& changed, cleat::view<unsigned> rows) {
    rounded[x[i] % 3] += std::round(float(x[i] % 5) / 2); // NOLINT(*-narrowing-conversions)
    if (x[i] < nearest[x[i] % 3]) {
        nearest[x[i] % 3] = x[i];
        changed = true;
    }
    unsigned* row = &rows[x[i] % 3 * n];
    std::transform(x.data(), x.data() + n, row, row, [](unsigned a, unsigned b) { return a + b; });
}

[[cleat::kernel]] void gram(at1 i, cleat::view<const unsigned, 2> a, cleat::view<unsigned, 2> out) {
    for (int p = 0; p < 9; ++p)
        for (int q = 0; q <= p; ++q) out(p, q) += a(i, p) * a(i, q);
}

[[cleat::kernel]] void promised(at1 i, keys order, [[cleat::disjoint]] ints y) { y[order[i]] += 2; }

// The host's order decides these.
[[cleat::kernel]] void compact(at1 i, keys x, cleat::view<unsigned> kept, int& size) {
    if (x[i] % 3 == 0) kept[size++] = x[i];
}

[[cleat::kernel]] void first_largest(at1 i, keys x, unsigned& top, int& where) {
    if (x[i] % 99 > top) {
        top = x[i] % 99;
        where = int(i);
    }
}

[[cleat::kernel]] void depth_test(at1 i, keys x, cleat::view<unsigned> depth, ints who) {
    if (x[i] > depth[x[i] % 5]) {
        depth[x[i] % 5] = x[i];
        who[x[i] % 5] = int(i);
    }
}

[[cleat::kernel]] void saturate(at1 i, keys x, ints bins) {
    if (bins[x[i] % 5] < 4000) ++bins[x[i] % 5];
}

[[cleat::kernel]] void narrowed(at1 i, keys x, std::uint8_t& top, int& truncated) {
    top = std::uint8_t(std::max<unsigned>(top, x[i] % 999));
    truncated += float(x[i] % 5) - 1.5F; // NOLINT(*-narrowing-conversions)
}

[[cleat::kernel]] void counters(at1 i, keys x, cleat::view<std::uint16_t> bins,
                                cleat::view<bool> flags) {
    bins[x[i] % 3] = std::uint16_t(std::min(65535, bins[x[i] % 3] + 1));
    flags[x[i] % 7] = !flags[x[i] % 7];
}

[[cleat::kernel]] void halve_last(at1 i, keys x, unsigned& s) {
    s += x[i] % 7;
    if (i == x.size() - 1) s /= 2;
}

[[cleat::kernel]] void one_step(at1 /*i*/, int& s) { s = s * 2 + 1; }

[[cleat::kernel]] void mean(at1 i, cleat::view<const float> x, float& sum) { sum += x[i]; }

// No two items meet in these, or they do no harm.
[[cleat::kernel]] void own_red_black(at2 at, int colour, cleat::view<float, 2> u) {
    const auto y = at[0], x = 2 * at[1] + ((y + colour) & 1);
    u(y, x) += u(y, x - 1) + u(y - 1, x);
}
[[cleat::kernel]] void own_row(at1 i, int n, keys x, ints flat, cleat::view<int, 2> bins) {
    for (int k = 0; k < n; ++k) flat[i * n + k] += k;
    ++bins(i, x[i]);
}
[[cleat::kernel]] void own_quotient(at1 i, int w, cleat::view<int, 2> a, ints pairs) {
    a(i / w, i % w) += 1;
    pairs[2 * i] += 1;
    pairs[2 * i + 1] *= 2;
}
[[cleat::kernel]] void own_leader(at1 i, keys x, int& steps, bool& found) {
    if (i == 0) steps = steps * 2 + 1;
    if (!found && x[i] == 0) found = true;
}
