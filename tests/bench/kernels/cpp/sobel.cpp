// The edges of an 8-bit image.
#include <cleat/kernel.hpp>

#include <cstdlib>

[[cleat::kernel]]
void sobel(cleat::index<2> at, cleat::view<const std::uint8_t, 2> image,
           cleat::view<std::uint8_t, 2> edges) {
    const auto pixel = [&](int dy, int dx) -> int {
        return image(cleat::clamp(at[0] + dy, 0, image.extent(0) - 1),
                     cleat::clamp(at[1] + dx, 0, image.extent(1) - 1));
    };
    const int across = pixel(-1, 1) + 2 * pixel(0, 1) + pixel(1, 1) - pixel(-1, -1) -
                       2 * pixel(0, -1) - pixel(1, -1);
    const int down = pixel(1, -1) + 2 * pixel(1, 0) + pixel(1, 1) - pixel(-1, -1) -
                     2 * pixel(-1, 0) - pixel(-1, 1);
    edges[at] = static_cast<std::uint8_t>(cleat::min((std::abs(across) + std::abs(down)) / 4, 255));
}
