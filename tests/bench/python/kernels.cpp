// Each is written the plain way, and peers.py has the same loops for Numba.
#include <cleat/kernel.hpp>

#include <algorithm>
#include <cmath>

using cleat::view;
using byte = std::uint8_t;

[[cleat::kernel]] void saxpy(cleat::index<1> i, float a, view<const float> x, view<float> y) {
    y[i] += a * x[i];
}

[[cleat::kernel]] void dot(cleat::index<1> i, view<const float> x, view<const float> y,
                           double& sum) {
    sum += x[i] * y[i];
}

[[cleat::kernel]] void heat(cleat::index<2> at, view<const float, 2> u,
                            [[cleat::out]] view<float, 2> next) {
    const auto [y, x] = at;
    const auto last_row = u.extent(0) - 1, last_column = u.extent(1) - 1;
    next[at] =
        0.25f * (u(std::max<std::int64_t>(y - 1, 0), x) + u(std::min(y + 1, last_row), x) +
                 u(y, std::max<std::int64_t>(x - 1, 0)) + u(y, std::min(x + 1, last_column)));
}

static float normal_cdf(float x) { return 0.5f * std::erfc(-0.70710678f * x); }

[[cleat::kernel]] void black_scholes(cleat::index<1> i, view<const float> spot,
                                     view<const float> years, [[cleat::out]] view<float> price) {
    const float spread = 0.3f * std::sqrt(years[i]);
    const float d = (std::log(spot[i]) + 0.065f * years[i]) / spread;
    price[i] = spot[i] * normal_cdf(d) - std::exp(-0.02f * years[i]) * normal_cdf(d - spread);
}

[[cleat::kernel]] void mandelbrot(cleat::index<2> at, view<const float> real,
                                  view<const float> imaginary, [[cleat::out]] view<int, 2> counts) {
    cleat::require(counts.extent(0) == imaginary.size() && counts.extent(1) == real.size());
    float x = 0, y = 0;
    int count = 0;
    for (; count < 200 && x * x + y * y <= 4; ++count) {
        const float next = x * x - y * y + real[at[1]];
        y = 2 * x * y + imaginary[at[0]];
        x = next;
    }
    counts[at] = count;
}

[[cleat::kernel]] void potential(cleat::index<1> i, view<const float, 2> bodies,
                                 [[cleat::out]] view<float> energy) {
    cleat::require(energy.size() == bodies.extent(0));
    float sum = 0;
    for (int k = 0; k < bodies.extent(0); ++k) {
        const float x = bodies(k, 0) - bodies(i, 0), y = bodies(k, 1) - bodies(i, 1),
                    z = bodies(k, 2) - bodies(i, 2);
        sum += bodies(k, 3) / std::sqrt(x * x + y * y + z * z + 0.01f);
    }
    energy[i] = sum;
}

[[cleat::kernel]] void matmul(cleat::index<2> at, view<const float, 2> a, view<const float, 2> b,
                              [[cleat::out]] view<float, 2> c) {
    cleat::require(c.extent(0) == a.extent(0) && c.extent(1) == b.extent(1));
    float sum = 0;
    for (int k = 0; k < a.extent(1); ++k) sum += a(at[0], k) * b(k, at[1]);
    c[at] = sum;
}

// The image pipeline.

[[cleat::kernel]] void gray(cleat::index<2> at, view<const byte, 3> photo,
                            [[cleat::out]] view<byte, 2> light) {
    cleat::require(light.extent(0) == photo.extent(0) && light.extent(1) == photo.extent(1));
    const auto [y, x] = at;
    light[at] = (77 * photo(y, x, 0) + 150 * photo(y, x, 1) + 29 * photo(y, x, 2)) >> 8;
}

static int nearest(view<const byte, 2> image, std::int64_t y, std::int64_t x) {
    return image(cleat::clamp(y, 0, image.extent(0) - 1), cleat::clamp(x, 0, image.extent(1) - 1));
}

[[cleat::kernel]] void blur(cleat::index<2> at, view<const byte, 2> image,
                            [[cleat::out]] view<byte, 2> blurred) {
    constexpr int weights[5] = {1, 4, 6, 4, 1};
    std::uint16_t sum = 0;
    for (int dy = -2; dy <= 2; ++dy)
        for (int dx = -2; dx <= 2; ++dx)
            sum += weights[dy + 2] * weights[dx + 2] * nearest(image, at[0] + dy, at[1] + dx);
    blurred[at] = sum >> 8;
}

[[cleat::kernel]] void edges(cleat::index<2> at, view<const byte, 2> image,
                             [[cleat::out]] view<byte, 2> strength) {
    const auto p = [&](int dy, int dx) { return nearest(image, at[0] + dy, at[1] + dx); };
    const int across = p(-1, 1) + 2 * p(0, 1) + p(1, 1) - p(-1, -1) - 2 * p(0, -1) - p(1, -1);
    const int down = p(1, -1) + 2 * p(1, 0) + p(1, 1) - p(-1, -1) - 2 * p(-1, 0) - p(-1, 1);
    const float size = std::sqrt(static_cast<float>(across * across + down * down));
    strength[at] = static_cast<byte>(std::min(size, 255.0f));
}
