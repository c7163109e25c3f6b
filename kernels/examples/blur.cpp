// A 5x5 Gaussian blur of a colour image, which arrives as height x width x channels.
//
//   cleat run blur.cpp image=mandelbrot.png -o blurred=blurred.png
#include <cleat/kernel.hpp>

constexpr int binomial[5] = {1, 4, 6, 4, 1};

[[cleat::kernel]]
void blur(cleat::index<2> at, [[cleat::in]] cleat::view<const std::uint8_t, 3> image,
          [[cleat::out]] cleat::view<std::uint8_t, 3> blurred) {
    cleat::require(blurred.extent(0) == image.extent(0) && blurred.extent(1) == image.extent(1) &&
                   blurred.extent(2) == image.extent(2));
    const auto [y, x] = at;
    for (int channel = 0; channel < image.extent(2); ++channel) {
        int sum = 0;
        for (int dy = -2; dy <= 2; ++dy) {
            for (int dx = -2; dx <= 2; ++dx) {
                // Past an edge, the edge's own pixels repeat.
                const auto row = cleat::clamp(y + dy, 0, image.extent(0) - 1);
                const auto column = cleat::clamp(x + dx, 0, image.extent(1) - 1);
                sum += binomial[dy + 2] * binomial[dx + 2] * image(row, column, channel);
            }
        }
        blurred(y, x, channel) = static_cast<std::uint8_t>((sum + 128) / 256);
    }
}
