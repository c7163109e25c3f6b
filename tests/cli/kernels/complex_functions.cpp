// Every function of <complex>, for test_complex.py.
#include <cleat/kernel.hpp>

#include <complex>

template <class T>
[[cleat::kernel]] void unary(cleat::index<1> i, cleat::view<const std::complex<T>> z,
                             [[cleat::out]] cleat::view<std::complex<T>, 2> y) {
    const std::complex<T> at = z[i];
    const std::complex<T> results[] = {abs(at),  arg(at),   proj(at),  sqrt(at), exp(at),
                                       log(at),  log10(at), sin(at),   cos(at),  tan(at),
                                       sinh(at), cosh(at),  tanh(at),  asin(at), acos(at),
                                       atan(at), asinh(at), acosh(at), atanh(at)};
    for (int k = 0; k < std::ssize(results); ++k) y(i[0], k) = results[k];
}

template <class T>
[[cleat::kernel]] void quotients(cleat::index<2> at, cleat::view<const std::complex<T>> z,
                                 [[cleat::out]] cleat::view<std::complex<T>, 2> y) {
    y[at] = z[at[0]] / z[at[1]];
}

template <class T>
[[cleat::kernel]] void powers(cleat::index<1> i, cleat::view<const std::complex<T>> z,
                              [[cleat::out]] cleat::view<std::complex<T>, 2> y) {
    y(i[0], 0) = pow(z[i], std::complex<T>(0.5, 0));
    y(i[0], 1) = pow(z[i], std::complex<T>(-0.25, 0.125));
    y(i[0], 2) = pow(z[i], T(0.25));
}

using floats = std::complex<float>;
using doubles = std::complex<double>;
template void unary(cleat::index<1>, cleat::view<const floats>, cleat::view<floats, 2>);
template void unary(cleat::index<1>, cleat::view<const doubles>, cleat::view<doubles, 2>);
template void quotients(cleat::index<2>, cleat::view<const floats>, cleat::view<floats, 2>);
template void quotients(cleat::index<2>, cleat::view<const doubles>, cleat::view<doubles, 2>);
template void powers(cleat::index<1>, cleat::view<const floats>, cleat::view<floats, 2>);
template void powers(cleat::index<1>, cleat::view<const doubles>, cleat::view<doubles, 2>);
