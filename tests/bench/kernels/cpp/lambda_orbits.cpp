// Runge-Kutta steps of the Lorenz system, with lambdas and std::array.
#include <cleat/kernel.hpp>

#include <array>

using phase = std::array<float, 3>;

template <class Slope>
phase runge_kutta(const phase& start, float dt, Slope slope) {
    const auto along = [](const phase& from, const phase& direction, float step) {
        phase to;
        for (std::size_t k = 0; k < to.size(); ++k) to[k] = from[k] + direction[k] * step;
        return to;
    };
    const phase k1 = slope(start);
    const phase k2 = slope(along(start, k1, dt / 2));
    const phase k3 = slope(along(start, k2, dt / 2));
    const phase k4 = slope(along(start, k3, dt));
    return along(start, along(along(k1, k4, 1), along(k2, k3, 1), 2), dt / 6);
}

[[cleat::kernel]]
void lambda_orbits(cleat::index<1> i, int steps, float rho, cleat::view<const phase> starts,
                   cleat::view<phase> ends) {
    const auto lorenz = [rho](const phase& at) {
        const auto [x, y, z] = at;
        return phase{10 * (y - x), x * (rho - z) - y, x * y - 2.5f * z};
    };
    phase at = starts[i];
    for (int step = 0; step < steps; ++step) at = runge_kutta(at, 0.01f, lorenz);
    ends[i] = at;
}
