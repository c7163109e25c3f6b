#include <cleat/kernel.hpp>

#include <array>
#include <complex>
#include <cstdio>
#include <vector>

using cleat::strided_view;
using cleat::view;

// Adds a multiple of x to y.
[[cleat::kernel]]
void saxpy(cleat::index<1> i, float a, view<const float> x, view<float> y) {
    y[i] += a * x[i];
}

/// The product of two matrices.
/// It is written the plain way.
[[cleat::kernel]]
void matmul(cleat::index<2> at, view<const float, 2> a, view<const float, 2> b,
            [[cleat::out]] view<float, 2> c) {
    cleat::require(a.extent(1) == b.extent(0));
    cleat::require(c.extent(0) == a.extent(0) && c.extent(1) == b.extent(1));
    float sum = 0;
    for (int k = 0; k < a.extent(1); ++k) sum += a(at[0], k) * b(k, at[1]);
    c[at] = sum;
}

[[cleat::kernel]]
void total(cleat::index<1> i, view<const std::int32_t> x, std::int64_t& sum) {
    sum += x[i];
}

[[cleat::kernel]]
void shift(cleat::index<2> at, strided_view<float, 2> grid, const float& offset = 0.5f) {
    grid[at] += offset;
}

[[cleat::kernel]]
void halves(cleat::index<1> i, [[cleat::out]] view<int> low, [[cleat::out]] view<int> high,
            int lambda) {
    cleat::require(high.size() == low.size() + lambda);
    low[i] = static_cast<int>(i);
    high[i] = -static_cast<int>(i);
}

[[cleat::kernel]]
void stride_of(cleat::index<1>, strided_view<const float> x, [[cleat::out]] std::int64_t& step) {
    step = x.stride(0);
}

namespace physics {

struct vector3 {
    float x, y, z;
};

enum class phase : std::uint8_t { solid, liquid = 5 };

struct particle {
    vector3 position;
    phase state;
    std::int64_t id;
};

struct world {
    std::array<float, 3> wind;
    phase state;
    int level : 4;
    unsigned floor : 9;
};

[[cleat::kernel]]
void blow(cleat::index<1> i, world w, view<particle> particles, view<const vector3> pushes,
          [[cleat::out]] view<std::array<float, 2>> levels) {
    particles[i].position.x += w.wind[0] + pushes[i].x;
    particles[i].position.z += w.wind[2] + pushes[i].z;
    particles[i].state = w.state;
    levels[i] = {static_cast<float>(w.level), static_cast<float>(w.floor)};
}

} // namespace physics

struct swarm {
    view<float> position;
    std::vector<float> velocity;
    view<const float> spare;
    float dt;
};

[[cleat::kernel]]
void drift(cleat::index<1> i, const swarm& s) {
    s.position[i] += s.dt * s.velocity[i];
}

struct turn {
    view<std::complex<float>> z;
    std::complex<float> by;
    std::complex<float>& first;

    // Rotates each number.
    [[cleat::kernel]] void operator()(cleat::index<1> i) const {
        z[i] *= by;
        if (i == 0) first += z[i];
    }
};

template <class T>
[[cleat::kernel]] void negate(cleat::index<1> i, view<T> x) {
    x[i] = -x[i];
}
template void negate<float>(cleat::index<1>, view<float>);
template void negate<int>(cleat::index<1>, view<int>);

[[cleat::kernel]]
void reverse_groups(cleat::grouped<cleat::dynamic> at, view<int> x,
                    [[cleat::local]] view<int> shared) {
    shared[at.local] = x[at.global];
    at.barrier();
    x[at.global] = shared[shared.size() - 1 - at.local];
}

[[cleat::kernel]]
void invert(cleat::index<1> i, view<float> x) {
    assert(x[i] != 0);
    x[i] = 1 / x[i];
}

[[cleat::kernel]]
void report(cleat::index<1> i, view<const int> x) {
    std::printf("x[%d] = %d\n", static_cast<int>(i), x[i]);
}

// Runs until its state comes to 0, which from any other takes all the steps.
[[cleat::kernel]]
void churn(cleat::index<1> i, std::int64_t steps, view<std::uint64_t> state) {
    std::uint64_t bits = state[i];
    for (std::int64_t k = 0; k < steps && bits != 0; ++k) {
        bits ^= bits << 13;
        bits ^= bits >> 7;
    }
    state[i] = bits;
}
