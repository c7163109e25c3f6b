// The Mandelbrot set in colour. A struct of three bytes is a pixel, so the result is an image.
//
//   cleat run mandelbrot.cpp --range 800x1200 -o image=mandelbrot.png

// One rounding can change a whole orbit, so no product may fuse into a sum.
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#endif

#include <cleat/kernel.hpp>

#include <cmath>

struct rgb {
    std::uint8_t red, green, blue;
};

namespace fractal {

using cleat::opencl::float3;

constexpr int step_limit = 500;

/// How soon z = z * z + c escapes, with a fraction so that colours blend. 0 if it never does.
inline float escape_time(float c_real, float c_imag) {
    float real = 0, imag = 0;
    for (int step = 1; step <= step_limit; ++step) {
        const float next_real = real * real - imag * imag + c_real;
        imag = 2 * real * imag + c_imag;
        real = next_real;
        const float square = real * real + imag * imag;
        if (square > 256) return static_cast<float>(step + 3) - std::log2(std::log2(square));
    }
    return 0;
}

/// From night blue through white to amber, and round again.
inline float3 colour_of(float time) {
    constexpr float3 palette[] = {{0, 4, 32},      {16, 72, 168},  {120, 190, 240},
                                  {250, 252, 245}, {255, 176, 24}, {140, 44, 16}};
    if (time == 0) return 0;
    const float position = std::sqrt(cleat::max(time - 1, 0)) * 0.62f - 0.6f;
    const int stop = static_cast<int>(cleat::max(position, 0));
    return mix(palette[stop % 6], palette[(stop + 1) % 6],
               cleat::max(position, 0) - static_cast<float>(stop));
}

} // namespace fractal

[[cleat::kernel]]
void mandelbrot(cleat::index<2> at, [[cleat::out]] cleat::view<rgb, 2> image) {
    const auto [y, x] = at;
    const float scale = 2.4f / static_cast<float>(image.extent(0));
    const float real = static_cast<float>(x - image.extent(1) / 2) * scale - 0.65f;
    const float imag = static_cast<float>(y - image.extent(0) / 2) * scale;

    // Four samples in each pixel smooth the edges.
    fractal::float3 sum = 0;
    for (int sample = 0; sample < 4; ++sample) {
        const float right = sample % 2 == 0 ? 0.25f : 0.75f;
        const float down = sample / 2 == 0 ? 0.25f : 0.75f;
        sum += fractal::colour_of(fractal::escape_time(real + right * scale, imag + down * scale));
    }
    const auto [red, green, blue] = cleat::opencl::convert_uchar3(sum / 4);
    image[at] = {red, green, blue};
}
