// A gamma curve. Where a picture is black, pow gets zeros beside ordinary values.
#include <cleat/kernel.hpp>

#include <cmath>

[[cleat::kernel]]
void gamma_curve(cleat::index<1> i, float exponent, cleat::view<const std::uint8_t> image,
                 [[cleat::out]] cleat::view<std::uint8_t> curved) {
    const float level = std::pow(static_cast<float>(image[i]) / 255, exponent);
    curved[i] = static_cast<std::uint8_t>(std::lround(255 * level));
}
