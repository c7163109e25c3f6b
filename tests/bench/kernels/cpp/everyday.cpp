// Kernels as people write them, with no thought for the vectoriser, which was then tuned on them.
#include <cleat/kernel.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace everyday {

using cleat::index;
using cleat::view;
using std::int64_t;
using std::uint64_t;
using std::uint8_t;

[[cleat::kernel]]
void median(index<2> at, view<const uint8_t, 2> image, view<uint8_t, 2> out) {
    std::array<uint8_t, 9> window;
    int count = 0;
    for (int dy = -1; dy <= 1; ++dy)
        for (int dx = -1; dx <= 1; ++dx)
            window[count++] = image(std::clamp<int64_t>(at[0] + dy, 0, image.extent(0) - 1),
                                    std::clamp<int64_t>(at[1] + dx, 0, image.extent(1) - 1));
    for (int i = 0; i <= 4; ++i)
        for (int j = i + 1; j < 9; ++j)
            if (window[j] < window[i]) std::swap(window[i], window[j]);
    out[at] = window[4];
}

[[cleat::kernel]]
void rotate(index<2> at, float cosine, float sine, view<const float, 2> image, view<float, 2> out) {
    const int height = static_cast<int>(image.extent(0));
    const int width = static_cast<int>(image.extent(1));
    const float dx = static_cast<float>(at[1] - width / 2);
    const float dy = static_cast<float>(at[0] - height / 2);
    const float x = std::clamp(cosine * dx - sine * dy + width / 2.0f, 0.0f, width - 1.001f);
    const float y = std::clamp(sine * dx + cosine * dy + height / 2.0f, 0.0f, height - 1.001f);
    const int x0 = static_cast<int>(x);
    const int y0 = static_cast<int>(y);
    const float fx = x - x0;
    const float fy = y - y0;
    const float top = image(y0, x0) * (1 - fx) + image(y0, x0 + 1) * fx;
    const float bottom = image(y0 + 1, x0) * (1 - fx) + image(y0 + 1, x0 + 1) * fx;
    out[at] = top * (1 - fy) + bottom * fy;
}

[[cleat::kernel]]
void softmax(index<1> row, view<const float, 2> logits, [[cleat::range]] view<float> largest,
             view<float, 2> out) {
    const float* first = &logits(row, 0);
    const float* last = first + logits.extent(1);
    float* result = &out(row, 0);
    const float top = largest[row] = *std::max_element(first, last);
    std::transform(first, last, result, [=](float x) { return std::exp(x - top); });
    const float sum = std::accumulate(result, result + logits.extent(1), 0.0f);
    std::for_each(result, result + logits.extent(1), [=](float& x) { x /= sum; });
}

struct line_summary {
    int darkest, brightest, lit, total;
};

[[cleat::kernel]]
void line_levels(index<1> y, view<const uint8_t, 2> image, view<line_summary> out) {
    line_summary line{255, 0, 0, 0};
    for (int64_t x = 0; x < image.extent(1); ++x) {
        const int value = image(y, x);
        line.darkest = std::min(line.darkest, value);
        line.brightest = std::max(line.brightest, value);
        if (value > 127) ++line.lit;
        line.total += value;
    }
    out[y] = line;
}

[[cleat::kernel]]
void mortgage(index<1> i, view<const double> principal, view<const double> rate,
              view<const double> years, view<double> payment) {
    const double monthly = rate[i] / 12;
    payment[i] = principal[i] * monthly / (1 - std::pow(1 + monthly, -12 * years[i]));
}

[[cleat::kernel]]
void american_put(index<1> i, view<const double> spot, view<const double> strike,
                  view<double> price) {
    constexpr int steps = 32;
    const double dt = 1.0 / steps;
    const double up = std::exp(0.2 * std::sqrt(dt));
    const double growth = std::exp(0.05 * dt);
    const double p = (growth - 1 / up) / (up - 1 / up);
    double stock[steps + 1];
    double value[steps + 1];
    stock[0] = spot[i] * std::pow(up, -steps);
    for (int k = 1; k <= steps; ++k) stock[k] = stock[k - 1] * up * up;
    for (int k = 0; k <= steps; ++k) value[k] = std::max(strike[i] - stock[k], 0.0);
    for (int step = steps - 1; step >= 0; --step)
        for (int k = 0; k <= step; ++k) {
            stock[k] *= up;
            value[k] =
                std::max((p * value[k + 1] + (1 - p) * value[k]) / growth, strike[i] - stock[k]);
        }
    price[i] = value[0];
}

struct point {
    float x, y;
};

[[cleat::kernel]]
void in_polygon(index<1> i, view<const point> points, view<const point> corners,
                view<uint8_t> inside) {
    const point p = points[i];
    bool is_in = false;
    for (int64_t a = 0, b = corners.size() - 1; a < corners.size(); b = a++) {
        const point u = corners[a];
        const point v = corners[b];
        if ((u.y > p.y) != (v.y > p.y) && p.x < (v.x - u.x) * (p.y - u.y) / (v.y - u.y) + u.x)
            is_in = !is_in;
    }
    inside[i] = is_in;
}

struct vec3 {
    float x, y, z;
};

[[cleat::kernel]]
void springs(index<1> i, view<const vec3> position, view<const int, 2> neighbours,
             view<vec3> force) {
    vec3 total{};
    for (int k = 0; k < neighbours.extent(1); ++k) {
        const vec3& other = position[neighbours(i, k)];
        const vec3 d{other.x - position[i].x, other.y - position[i].y, other.z - position[i].z};
        const float length = std::sqrt(d.x * d.x + d.y * d.y + d.z * d.z) + 1e-3f;
        const float pull = (length - 0.1f) / length;
        total = {total.x + pull * d.x, total.y + pull * d.y, total.z + pull * d.z};
    }
    force[i] = total;
}

[[cleat::kernel]]
void life(index<2> at, view<const uint8_t, 2> cells, view<uint8_t, 2> next) {
    const auto [y, x] = at;
    const int64_t rows = cells.extent(0);
    const int64_t columns = cells.extent(1);
    int alive = 0;
    for (int dy = -1; dy <= 1; ++dy)
        for (int dx = -1; dx <= 1; ++dx)
            if (dx != 0 || dy != 0)
                alive += cells((y + dy + rows) % rows, (x + dx + columns) % columns);
    next[at] = alive == 3 || (alive == 2 && cells[at]);
}

[[cleat::kernel]]
void edit_distance(index<1> i, view<const uint8_t, 2> words, view<const uint8_t> query,
                   view<int> distance) {
    std::array<int, 33> row;
    const int length = static_cast<int>(query.size());
    std::iota(row.begin(), row.begin() + length + 1, 0);
    for (int a = 0; a < words.extent(1); ++a) {
        int diagonal = row[0]++;
        for (int b = 1; b <= length; ++b) {
            const int changed = diagonal + (words(i, a) != query[b - 1]);
            diagonal = row[b];
            row[b] = std::min({changed, row[b] + 1, row[b - 1] + 1});
        }
    }
    distance[i] = row[length];
}

[[cleat::kernel]]
void bucket(index<1> i, view<const float> values, view<const float> edges, view<int> which) {
    const float* first = edges.data();
    which[i] = static_cast<int>(std::lower_bound(first, first + edges.size(), values[i]) - first);
}

[[cleat::kernel]]
void fnv(index<1> i, view<const uint8_t, 2> keys, view<uint64_t> hashes) {
    uint64_t hash = 0xcbf29ce484222325;
    for (const uint8_t *p = &keys(i, 0), *end = p + keys.extent(1); p != end; ++p)
        hash = (hash ^ *p) * 0x100000001b3;
    hashes[i] = hash;
}

[[cleat::kernel]]
void smooth_rows(index<1> channel, float alpha, view<const float, 2> signal,
                 [[cleat::range]] view<float> state, view<float, 2> out) {
    const float* from = &signal(channel, 0);
    float* to = &out(channel, 0);
    float level = *from;
    for (int64_t left = signal.extent(1); left > 0; --left) {
        level += alpha * (*from++ - level);
        *to++ = level;
    }
    state[channel] = level;
}

[[cleat::kernel]]
void tone_curve(index<1> i, view<const uint8_t> pixels, view<const float> curve, view<float> out) {
    out[i] = 0.5f * curve[pixels[i]] + 0.25f;
}

struct place {
    double latitude, longitude;
};

[[cleat::kernel]]
void haversine(index<1> i, view<const place> from, view<const place> to, view<double> km) {
    const auto radians = [](double degrees) { return degrees * std::numbers::pi / 180; };
    const double north = std::sin(radians(to[i].latitude - from[i].latitude) / 2);
    const double east = std::sin(radians(to[i].longitude - from[i].longitude) / 2);
    const double h = north * north + std::cos(radians(from[i].latitude)) *
                                         std::cos(radians(to[i].latitude)) * east * east;
    km[i] = 2 * 6371 * std::asin(std::sqrt(h));
}

struct splitmix {
    uint64_t state;

    double operator()() {
        uint64_t z = state += 0x9e3779b97f4a7c15;
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        return static_cast<double>((z ^ (z >> 31)) >> 11) * 0x1p-53;
    }
};

[[cleat::kernel]]
void darts(index<1> i, int throws, view<int> hits) {
    splitmix next{static_cast<uint64_t>(i) * 1'000'003};
    int count = 0;
    for (int k = 0; k < throws; ++k) {
        const double x = next();
        const double y = next();
        count += x * x + y * y < 1;
    }
    hits[i] = count;
}

} // namespace everyday
