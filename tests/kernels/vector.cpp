// Kernels that take the vectoriser through each of its paths. They compute with integers, so that
// every variant must give the host's result exactly.
#include <cleat/kernel.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace lanes {

using cleat::index;
using cleat::view;
using std::int64_t;
using std::uint32_t;
using std::uint8_t;

[[cleat::kernel]]
void in_place(index<1> i, view<uint32_t> v) {
    v[i] = v[i] * 3 + static_cast<uint32_t>(i);
}

[[cleat::kernel]]
void neighbours(index<2> at, int radius, view<const uint8_t, 2> image,
                [[cleat::out]] view<int, 2> sums) {
    const auto [y, x] = at;
    const int64_t width = image.extent(1);
    int sum =
        image(y, cleat::clamp(x - 2, 0, width - 1)) + 3 * image(y, cleat::min(x + 1, width - 1));
    if (x > 0 && x < width - 1 && y != 0) sum += 5 * image(y - 1, x + 1) - image(y, x - 1);
    if (x < radius || x == y) sum += 1000;
    for (int dx = -radius; dx <= radius; ++dx)
        sum = sum * 3 % 9973 + image(y, cleat::clamp(x + dx, 0, width - 1));
    sums[at] = sum;
}

[[cleat::kernel]]
void wraps(index<1> i, int period, view<const uint32_t> a, [[cleat::out]] view<uint32_t> o) {
    const int64_t n = a.size();
    const auto narrow = static_cast<uint32_t>(i);
    o[i] = a[(i + 5) % n] + 3 * a[i == 0 ? n - 1 : i - 1] + 5 * a[n - 1 - i] + 7 * a[i / period] +
           11 * a[i & (period - 1)] + 13 * a[i < 3 ? (3 - i) % n : i - 3] +
           17 * a[narrow - 4 < n ? narrow - 4 : 0] + 19 * a[i % period];
}

/// Each test is on a value that wraps around its type, within one tile or at its first lane.
[[cleat::kernel]]
void overflows(index<1> i, int step, view<const uint32_t> a, [[cleat::out]] view<uint32_t> o) {
    uint32_t sum = 0;
    if (static_cast<std::uint64_t>(i) * 0xffff'ffff'ffff'8000U != 0) sum += a[i];
    if (static_cast<int>(i * 0x2e37'79b9) < 0) sum += 3 * a[i];
    if (static_cast<int>(i * step) < 0) sum += 5 * a[i];
    if (static_cast<int>(i + 0x7fff'ffeb) > 0) sum += 7 * a[i];
    if (static_cast<int>(i) << 29 < 0) sum += 11 * a[i];
    o[i] = sum + a[static_cast<uint32_t>(i) * 0x1111'1112U % 64];
}

/// No lane converts an infinity, but the driver's compiler sees one in each first pass.
[[cleat::kernel]]
void idle_conversions(index<1> i, view<const int> a, [[cleat::out]] view<int, 2> o) {
    const auto x = static_cast<float>(a[i]);
    const auto is_near = [&](float last) { return last < x + 100 || x < -5; };
    std::array<int, 6> sums{};
    float own = INFINITY;
    float shared = INFINITY;
    for (int k = 0; k < 3; ++k) {
        if (is_near(own)) sums[0] += static_cast<int>(own);
        if (is_near(shared)) sums[1] += static_cast<int>(shared);
        sums[2] += is_near(own) ? static_cast<int>(own) : k;
        sums[3] += !is_near(shared) ? a[i] : static_cast<int>(static_cast<int64_t>(shared) / 3);
        sums[4] += (own < x + 100 || x < -5) && static_cast<int>(own) % 2 == 0;
        sums[5] += !(shared < x + 100 || x < -5) || static_cast<int>(shared) % 2 == 0;
        own = x + static_cast<float>(k);
        shared = static_cast<float>(k);
    }
    for (int k = 0; k < 6; ++k) o(k, i) = sums[k];
}

/// Nor does any lane use these scalars, which overflow.
[[cleat::kernel]]
void unused_scalars(index<1> at, int n, view<const int> a, [[cleat::out]] view<int, 2> o) {
    const int i = static_cast<int>(at);
    const int low = n | INT32_MIN;
    const int high = (n & 0xff) | 0x4000'0000;
    const int v = a[i];
    o(0, i) = (v < -5 ? low + low : v) + (v < -6 ? high * 4 : v) + (v < -7 ? high + high : 1);
    int in_branch = v;
    if (v < -8) in_branch = (low + low) ^ (high + high) ^ v;
    o(1, i) = in_branch;
    float limit = INFINITY;
    int sum = 0;
    for (int k = 0; k < 3; ++k) {
        const int chosen = i > 1000 * n ? static_cast<int>(limit) : i;
        const bool is_far = i > 1000 * n && static_cast<int>(limit) > i;
        sum += v * chosen + (is_far ? 7 : v);
        limit = static_cast<float>(k);
    }
    o(2, i) = sum;
}

/// Only a branch that no lane takes has this window, which the test for an interior tile reads.
[[cleat::kernel]]
void unused_window(index<1> i, [[cleat::specialize]] float radius, view<const int> a,
                   [[cleat::out]] view<int> o) {
    int sum = -5;
    if (static_cast<float>(a[i]) > radius) {
        const int reach = static_cast<int>(std::ceil(radius));
        for (int k = -reach; k <= reach; ++k)
            sum += a[std::clamp<std::int64_t>(i + k, 0, a.size() - 1)];
    }
    o[i] = sum;
}

/// The products overflow, but only in lanes that are idle by then.
[[cleat::kernel]]
void idle_overflow(index<1> at, int step, int bound, view<const int> a, view<int> o) {
    const int i = static_cast<int>(at);
    if (i <= INT32_MAX / step) o[i] = a[i * step < bound ? i : 0];
    if (a[i] < 8 && i * 250'000'000 < bound) o[i] += 100;
}

[[cleat::kernel]]
void far_ends(index<1> i, int64_t low, std::uint64_t high, int passes, view<int> o) {
    o[i] = low + i < low + passes;
    for (int k = 0; k < passes; ++k)
        if (high + static_cast<std::uint64_t>(i + k) < INT64_MAX - 1) o[i] += 2;
}

/// The sum overflows in the last lanes of a tile, which are idle by then.
[[cleat::kernel]]
void idle_long(index<1> i, int64_t start, int passes, view<const int> a, view<int> o) {
    if (a[i] >= 8) return;
    for (int k = 0; k < passes; ++k)
        if (start + i + k > start + 4) o[i] += 1;
}

/// An empty array has the null pointer, as on the host.
[[cleat::kernel]]
void optional_input(index<1> i, view<const int> extra, [[cleat::out]] view<int> o) {
    o[i] = extra.data() != nullptr ? extra[0] : -1;
}

struct claim {
    int row;
    int mark;
};

/// With a small pitch, several rows read a claim that only one of them writes.
[[cleat::kernel]]
void shared_rows(index<2> at, int pitch, claim* claims) {
    claim& here = claims[at[0] * pitch + at[1]];
    if (here.row == at[0]) here.mark = static_cast<int>(at[1]) + 1;
}

/// The first pass must not load through `kind`.
[[cleat::kernel]]
void chosen_row(index<1> i, int passes, const int64_t* kinds, [[cleat::out]] view<int> o) {
    static constexpr int weights[3][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}};
    const int64_t* kind = nullptr;
    int sum = 0;
    for (int k = 0; k < passes; ++k) {
        const int* row = kind ? weights[*kind] : weights[0];
        sum += row[i & 3] * row[k & 3];
        kind = kinds + i + k;
    }
    o[i] = sum;
}

/// A tile has a table for each lane.
[[cleat::kernel]]
void own_table(index<1> i, int step, view<const uint32_t> a, [[cleat::out]] view<uint32_t> o) {
    uint32_t table[1000];
    table[a[i] % 1000] = 3;
    table[(a[i] + step) % 1000] = a[i];
    o[i] = table[a[i] % 1000];
}

[[cleat::kernel]]
void divergent(index<1> i, view<const uint32_t> a, view<uint32_t> o) {
    uint32_t state = a[i];
    for (int k = 0; k < a.size() % 5; ++k) {
        if (state % 2 == 0 && k % 2 == 0) {
            state += 3;
            if (a.size() > 16) continue;
        }
        state += k;
    }
    if (state % 11 == 0) return;
    for (uint32_t round = 0; round < a[i] % 9; ++round) {
        switch ((state >> 4) % 5) {
        case 0: continue;
        case 1: state += round; [[fallthrough]];
        case 2: state ^= a[state % a.size()]; break;
        case 3:
            for (int k = 0; k < a.size() % 7; ++k)
                if ((state += k) % 13 == 0) goto done;
            break;
        default:
            if (state % 7 == 0) return;
        }
        if (round != 0) state += 100 / round + 1000 / (state % 4 != 0 ? state % 4 : 9);
    }
    state *= 5;
done:
    o[i] = state;
}

/// An idle lane that went ahead would leave the array, or divide by zero.
[[cleat::kernel]]
void guarded(index<1> i, view<const int> where, view<const int> a, view<int> o) {
    const int k = where[i];
    if (k > 0 && k < a.size()) o[i] = a[k] / k + a[k - 1] % k;
    if (i + 3 < a.size()) o[i] ^= a[i + 3];
}

constexpr uint32_t primes[] = {2, 3, 5, 7, 11, 13, 17};

[[cleat::kernel]]
void private_arrays(index<1> i, view<const uint32_t> a, [[cleat::out]] view<uint32_t> o) {
    uint32_t counts[7] = {};
    uint32_t walked[40];
    const uint32_t length = 1 + a[i] % 40;
    for (uint32_t* p = walked; p != walked + length; ++p) *p = a[i] >> (p - walked) % 29;
    for (uint32_t k = 0; k < length; ++k) counts[walked[k] % 7] += primes[walked[k] % 5];
    uint32_t sum = 0;
    for (int k = 0; k < a.size() % 7; ++k) sum = sum * 31 + counts[k];
    o[i] = sum + counts[length % 7];
}

struct record {
    int id;
    short weight;
    bool is_set;
    uint8_t tag;
    int64_t total;
};

[[cleat::kernel]]
void records(index<1> i, view<const uint32_t> a, view<record> r) {
    record copy = r[i];
    copy.is_set = a[i] % 3 == 0;
    if (copy.is_set && a[i] % 2 != 0) copy.total += static_cast<int64_t>(a[i]) * 77;
    copy.weight = static_cast<short>(a[i]);
    r[i] = copy;
}

[[cleat::kernel]]
void channels(index<2> at, view<const uint8_t, 3> image, view<uint8_t, 3> turned) {
    const int64_t count = image.extent(2);
    for (int c = 0; c < count; ++c)
        turned(at[0], at[1], c) = image(at[0], at[1], count - 1 - c) / 2 + c;
}

[[cleat::kernel]]
void pitched(index<2> at, cleat::strided_view<uint32_t, 2> v) {
    v[at] = v[at] * 5 + static_cast<uint32_t>(at[1]);
}

[[cleat::kernel]]
void product(index<2> at, view<const uint32_t, 2> a, view<const uint32_t, 2> b,
             [[cleat::out]] view<uint32_t, 2> c) {
    uint32_t sum = 0;
    for (int k = 0; k < a.extent(1); ++k) sum += a(at[0], k) * b(k, at[1]);
    c[at] = sum;
}

[[cleat::kernel]]
void add_product(index<2> at, view<const uint32_t, 2> a, view<const uint32_t, 2> b,
                 view<uint32_t, 2> c) {
    const uint32_t* column = &b(0, at[1]);
    for (int k = 0; k < a.extent(1); ++k, column += b.extent(1)) c[at] += a(at[0], k) * *column;
}

[[cleat::kernel]]
void permute(index<3> at, view<const int64_t, 3> a, [[cleat::out]] view<int64_t, 3> o) {
    o[at] = a(at[0], at[2], at[1]) / 3;
}

[[cleat::kernel]]
void tally(index<1> i, view<const uint32_t> a, view<uint32_t> bins) {
    if (a[i] % 4 != 0) cleat::atomic_add(bins[a[i] % 5], a[i] >> 20);
}

[[cleat::kernel]]
void fails(index<1> i, view<const int> a, view<int> o) {
    assert(a[i] != 7);
    o[i] = a[i] + 1;
}

/// Each item reads its row twice, and writes one.
[[cleat::kernel]]
void centre_rows(index<1> i, view<const int64_t, 2> a, view<int64_t, 2> o) {
    int64_t least = a(i, 0);
    for (int k = 1; k < a.extent(1); ++k) least = cleat::min(least, a(i, k));
    for (int k = 0; k < a.extent(1); ++k) o(i, k) = a(i, k) / 2 - least / 2;
}

[[cleat::kernel]]
void carry_along_rows(index<1> i, view<const uint32_t, 2> a, view<uint32_t, 2> o) {
    for (int k = 1; k < a.extent(1); ++k) o(i, k) += a(i, k - 1);
}

[[cleat::kernel]]
void cheapest_step(index<2> at, view<const uint32_t, 2> a, view<const uint32_t, 2> b,
                   view<uint32_t, 2> o) {
    uint32_t least = UINT32_MAX;
    for (int k = 0; k < a.extent(1); ++k) least = cleat::min(least, a(at[0], k) + b(k, at[1]));
    if (least % 3 != 0) o[at] = least + static_cast<uint32_t>(at[1]);
}

/// Sums of products, which a driver may fuse, in the same places in every variant.
[[cleat::kernel]]
void fused(index<1> i, float p, float q, view<const float> a, [[cleat::out]] view<float> o) {
    const float square = a[i] * a[i];
    o[i] = (p * q + a[i]) * (square - p) + (a[i] * q - p * a[i]) / (2 + square);
}

[[cleat::kernel]]
void ping_pong(index<1> i, int step, view<uint32_t> a, view<uint32_t> b) {
    if (step % 2 != 0) std::swap(a, b);
    b[i] = a[i] * 3 + 1;
}

[[cleat::kernel]]
void store_in_either(index<1> i, int first, view<uint32_t> a, view<uint32_t> b) {
    uint32_t& chosen = first != 0 ? a[i] : b[i];
    if (chosen % 3 != 0) chosen += 1;
    (chosen % 2 != 0 ? a : b)[i] ^= 0x50;
}

[[cleat::kernel]]
void pixels_of_either(index<1> i, int first, view<std::array<uint8_t, 3>> a,
                      view<std::array<uint8_t, 3>> b) {
    const auto [red, green, blue] = (first != 0 ? a : b)[i];
    (first != 0 ? b : a)[i] = {blue, red, green};
}

[[cleat::kernel]]
void tally_in_either(index<1> i, int first, view<uint32_t> a, view<uint32_t> b) {
    cleat::atomic_add((first != 0 ? a : b)[i % 5], 3u);
}

} // namespace lanes
