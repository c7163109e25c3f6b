// The Mandelbrot set, as the number of steps before each point escapes.
#include <cleat/kernel.hpp>

[[cleat::kernel]]
void escape_counts(cleat::index<2> at, int limit, cleat::view<int, 2> counts) {
    const float c_real = static_cast<float>(at[1]) * (3 / static_cast<float>(counts.extent(1))) - 2;
    const float c_imag =
        static_cast<float>(at[0]) * (3 / static_cast<float>(counts.extent(0))) - 1.5f;
    float real = 0, imag = 0;
    int steps = 0;
    while (steps < limit && real * real + imag * imag <= 4) {
        const float next_real = real * real - imag * imag + c_real;
        imag = 2 * real * imag + c_imag;
        real = next_real;
        ++steps;
    }
    counts[at] = steps;
}
