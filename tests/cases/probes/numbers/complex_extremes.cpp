// Finite arguments whose parts are tiny, or whose length overflows.
#include <complex>

using single = std::complex<float>;

double probe_atanh(int x, const int*) {
    return std::atanh(single(1e-8f * (x + 1), 0)).real() * 1e8f;
}
double probe_atan(int x, const int*) {
    return std::atan(single(0.5f, 1e-8f * (x + 1))).imag() * 1e8f;
}
double probe_sqrt(int x, const int*) { return std::sqrt(single(3e38f - x, 3e38f)).real(); }
double probe_log(int x, const int*) { return std::log(single(3e38f - x, 3e38f)).real(); }
double probe_divide(int x, const int*) {
    return (single(2e38f - x, 2e38f) / single(2e38f - x, 2e38f)).real();
}
