// One step of the heat equation. The border keeps its values.
#include <cleat/kernel.hpp>

[[cleat::kernel]]
void stencil(cleat::index<2> at, cleat::view<const float, 2> u, cleat::view<float, 2> next) {
    const auto [y, x] = at;
    if (y == 0 || x == 0 || y == u.extent(0) - 1 || x == u.extent(1) - 1)
        next[at] = u[at];
    else
        next[at] = 0.2f * (u[at] + u(y - 1, x) + u(y + 1, x) + u(y, x - 1) + u(y, x + 1));
}
