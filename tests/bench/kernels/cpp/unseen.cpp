// Written together with everyday.cpp, and not timed while the vectoriser was tuned on that.
#include <cleat/kernel.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>

namespace unseen {

using cleat::index;
using cleat::view;
using std::int64_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;

[[cleat::kernel]]
void bilateral(index<2> at, float spread, view<const float, 2> image, view<float, 2> out) {
    float sum = 0;
    float weights = 0;
    for (int dy = -2; dy <= 2; ++dy)
        for (int dx = -2; dx <= 2; ++dx) {
            const int64_t y = at[0] + dy;
            const int64_t x = at[1] + dx;
            if (y < 0 || x < 0 || y >= image.extent(0) || x >= image.extent(1)) continue;
            const float step = image(y, x) - image[at];
            const float weight = std::exp(-(dx * dx + dy * dy) / 8.0f - step * step / spread);
            sum += weight * image(y, x);
            weights += weight;
        }
    out[at] = sum / weights;
}

[[cleat::kernel]]
void spline(index<1> i, view<const float> times, view<const float> knots, view<float> out) {
    const float position = 1 + times[i] * static_cast<float>(knots.size() - 4);
    const auto k = static_cast<std::size_t>(position);
    const float t = position - std::floor(position);
    const float a = knots[k - 1];
    const float b = knots[k];
    const float c = knots[k + 1];
    const float d = knots[k + 2];
    out[i] = b + 0.5f * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

[[cleat::kernel]]
void standardize(index<1> r, view<const float, 2> samples, [[cleat::range]] view<float> means,
                 view<float, 2> scores) {
    const std::span row(&samples(r, 0), samples.extent(1));
    const auto n = static_cast<float>(row.size());
    const float mean = means[r] = std::accumulate(row.begin(), row.end(), 0.0f) / n;
    const float squares = std::inner_product(row.begin(), row.end(), row.begin(), 0.0f);
    const float deviation = std::sqrt(squares / n - mean * mean);
    std::transform(row.begin(), row.end(), &scores(r, 0),
                   [&](float x) { return (x - mean) / deviation; });
}

struct ballot {
    int winner, close;
};

[[cleat::kernel]]
void winners(index<1> r, view<const int, 2> votes, view<ballot> out) {
    const int* first = &votes(r, 0);
    const int* last = first + votes.extent(1);
    const int* best = std::max_element(first, last);
    const auto is_close = [&](int count) { return count > *best - 100; };
    out[r] = {static_cast<int>(best - first),
              static_cast<int>(std::count_if(first, last, is_close))};
}

[[cleat::kernel]]
void bond_yield(index<1> i, view<const double> price, view<const double> coupon,
                view<double> yield) {
    double y = 0.05;
    for (int round = 0; round < 20; ++round) {
        double value = 0;
        double slope = 0;
        for (int year = 1; year <= 10; ++year) {
            const double cash = (coupon[i] + (year == 10 ? 100 : 0)) * std::exp(-y * year);
            value += cash;
            slope -= year * cash;
        }
        const double step = (value - price[i]) / slope;
        y -= step;
        if (std::abs(step) < 1e-10) break;
    }
    yield[i] = y;
}

[[cleat::kernel]]
void drawdown(index<1> fund, view<const double, 2> returns, view<double> worst) {
    double wealth = 1;
    double peak = 1;
    double deepest = 0;
    for (const double gain : std::span(&returns(fund, 0), returns.extent(1))) {
        wealth *= 1 + gain;
        peak = std::max(peak, wealth);
        deepest = std::max(deepest, 1 - wealth / peak);
    }
    worst[fund] = deepest;
}

struct vec2 {
    float x, y;

    vec2 operator-(vec2 other) const { return {x - other.x, y - other.y}; }
    vec2 operator*(float by) const { return {x * by, y * by}; }
    float dot(vec2 other) const { return x * other.x + y * other.y; }
};

[[cleat::kernel]]
void road_distance(index<1> i, view<const vec2> homes, view<const vec2> road, view<float> out) {
    float nearest = INFINITY;
    for (int64_t k = 1; k < road.size(); ++k) {
        const vec2 along = road[k] - road[k - 1];
        const vec2 to_home = homes[i] - road[k - 1];
        const vec2 away =
            to_home - along * std::clamp(to_home.dot(along) / along.dot(along), 0.0f, 1.0f);
        nearest = std::min(nearest, away.dot(away));
    }
    out[i] = std::sqrt(nearest);
}

[[cleat::kernel]]
void page_rank(index<1> page, view<const int> starts, view<const int> links,
               view<const float> share, view<float> rank) {
    float sum = 0;
    for (int k = starts[page]; k < starts[page + 1]; ++k) sum += share[links[k]];
    rank[page] = 0.15f + 0.85f * sum;
}

enum class wire : uint8_t { empty, head, tail, copper };

[[cleat::kernel]]
void wireworld(index<2> at, view<const wire, 2> grid, view<wire, 2> next) {
    const auto is_head = [&](int64_t y, int64_t x) {
        return y >= 0 && y < grid.extent(0) && x >= 0 && x < grid.extent(1) &&
               grid(y, x) == wire::head;
    };
    switch (grid[at]) {
    case wire::head: next[at] = wire::tail; break;
    case wire::tail: next[at] = wire::copper; break;
    case wire::copper: {
        int heads = 0;
        for (int k = 0; k < 9; ++k) heads += is_head(at[0] + k / 3 - 1, at[1] + k % 3 - 1);
        next[at] = heads == 1 || heads == 2 ? wire::head : wire::copper;
        break;
    }
    default: next[at] = wire::empty;
    }
}

[[cleat::kernel]]
void knapsack(index<1> i, view<const int> weights, view<const int, 2> values, view<int> best) {
    constexpr int capacity = 50;
    int table[capacity + 1] = {};
    for (int item = 0; item < weights.size(); ++item)
        for (int room = capacity; room >= weights[item]; --room)
            table[room] = std::max(table[room], table[room - weights[item]] + values(i, item));
    best[i] = table[capacity];
}

[[cleat::kernel]]
void lookup(index<1> i, view<const uint64_t> keys, view<const uint64_t> table, view<int> found) {
    const uint64_t mask = table.size() - 1;
    uint64_t slot = (keys[i] * 0x9e3779b97f4a7c15 >> 40) & mask;
    while (table[slot] != 0 && table[slot] != keys[i]) slot = (slot + 1) & mask;
    found[i] = table[slot] == 0 ? -1 : static_cast<int>(slot);
}

constexpr auto crc_table = [] {
    std::array<uint32_t, 256> table{};
    for (uint32_t byte = 0; byte < 256; ++byte) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; ++bit)
            table[byte] = (table[byte] >> 1) ^ (table[byte] & 1 ? 0xedb88320 : 0);
    }
    return table;
}();

[[cleat::kernel]]
void crc(index<1> i, view<const uint8_t, 2> packets, view<uint32_t> sums) {
    uint32_t sum = ~0U;
    for (int64_t k = 0; k < packets.extent(1); ++k)
        sum = crc_table[(sum ^ packets(i, k)) & 255] ^ (sum >> 8);
    sums[i] = ~sum;
}

struct pixel {
    uint8_t r, g, b;
};

[[cleat::kernel]]
void hue(index<2> at, view<const pixel, 2> image, view<float, 2> degrees) {
    const auto [r, g, b] = image[at];
    const int high = std::max({r, g, b});
    const auto range = static_cast<float>(high - std::min({r, g, b}));
    float sector = 0;
    if (range == 0)
        sector = 0;
    else if (high == r)
        sector = std::fmod((g - b) / range + 6, 6.0f);
    else if (high == g)
        sector = (b - r) / range + 2;
    else
        sector = (r - g) / range + 4;
    degrees[at] = 60 * sector;
}

[[cleat::kernel]]
void collatz(index<1> i, view<int> steps) {
    int count = 0;
    for (uint64_t n = i + 1; n != 1; ++count) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    steps[i] = count;
}

struct spark {
    vec2 position;
    float age, glow;
};

[[cleat::kernel]]
void swirl(index<1> i, float dt, view<const spark> before, view<spark> after) {
    spark s = before[i];
    const float radius = std::hypot(s.position.x, s.position.y);
    const float angle = std::atan2(s.position.y, s.position.x) + dt / (radius + 0.1f);
    s.position = vec2{std::cos(angle), std::sin(angle)} * radius;
    s.age += dt;
    s.glow = std::pow(0.5f, s.age);
    after[i] = s;
}

[[cleat::kernel]]
void power_mod(index<1> i, uint32_t modulus, view<const uint32_t> exponents, view<uint32_t> out) {
    uint64_t result = 1;
    uint64_t base = (i + 2) % modulus;
    for (uint32_t left = exponents[i]; left != 0; left >>= 1) {
        if (left & 1) result = result * base % modulus;
        base = base * base % modulus;
    }
    out[i] = static_cast<uint32_t>(result);
}

} // namespace unseen
