// A filter's response at each z, as a polynomial over std::complex.
#include <cleat/kernel.hpp>

#include <complex>

[[cleat::kernel]]
void complex_response(cleat::index<1> i, cleat::view<const std::complex<float>> taps,
                      cleat::view<const std::complex<float>> z, cleat::view<float> power) {
    std::complex<float> sum;
    for (const std::complex<float>& tap : taps) sum = sum * z[i] + tap;
    power[i] = std::norm(sum);
}
