// A 5x5 blur of a float image, clamped at the edges.
#include <cleat/kernel.hpp>

[[cleat::kernel]]
void convolve(cleat::index<2> at, cleat::view<const float, 2> image,
              cleat::view<const float, 2> weights, cleat::view<float, 2> blurred) {
    const auto [y, x] = at;
    float sum = 0;
    for (int dy = -2; dy <= 2; ++dy)
        for (int dx = -2; dx <= 2; ++dx)
            sum += weights(dy + 2, dx + 2) * image(cleat::clamp(y + dy, 0, image.extent(0) - 1),
                                                   cleat::clamp(x + dx, 0, image.extent(1) - 1));
    blurred[at] = sum;
}
