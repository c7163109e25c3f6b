#include <cleat/kernel.hpp>

[[cleat::kernel]]
void saxpy(cleat::index<1> i, float a, cleat::view<const float> x, cleat::view<float> y) {
    y[i] += a * x[i];
}

/// One step of the heat equation on a rod with insulated ends.
[[cleat::kernel]]
void diffuse(cleat::index<1> i, cleat::view<const float> now,
             [[cleat::out]] cleat::view<float> next) {
    const float left = now[cleat::max(i - 1, 0)];
    const float right = now[cleat::min(i + 1, now.size() - 1)];
    next[i] = now[i] + 0.25f * (left + right - 2 * now[i]);
}
