// Math functions that some driver has got wrong, above all beside an unusual number in a vector.
#pragma once

#include <cleat/kernel.hpp>

#include <cmath>

namespace probes {

using cleat::view;

[[cleat::kernel]] inline void angles(cleat::index<1> i, view<const float> x, view<float> sines,
                                     view<float> cosines, view<float> tangents) {
    sines[i] = std::sin(x[i]);
    cosines[i] = std::cos(x[i]);
    tangents[i] = std::tan(x[i]);
}

[[cleat::kernel]] inline void powers(cleat::index<1> i, view<const double> x, view<double> real,
                                     view<double> whole) {
    real[i] = std::pow(x[i], real[i]);
    whole[i] = __builtin_powi(x[i], static_cast<int>(whole[i]));
}

[[cleat::kernel]] inline void remainders(cleat::index<1> i, view<const double> x,
                                         view<double> truncated, view<double> nearest) {
    truncated[i] = std::fmod(x[i], truncated[i]);
    nearest[i] = std::remainder(x[i], nearest[i]);
}

[[cleat::kernel]] inline void extremes(cleat::index<1> i, view<double> exponentials,
                                       view<double> sines, view<double> cosines,
                                       view<double> signs) {
    exponentials[i] = std::exp(exponentials[i]);
    sines[i] = std::sinh(sines[i]);
    cosines[i] = std::cosh(cosines[i]);
    signs[i] = std::copysign(1.0, std::tgamma(signs[i]));
}

[[cleat::kernel]] inline void special_values(view<float> x, view<int> answers) {
    x[1] = std::rint(1e10F);
    x[2] = std::fdim(INFINITY, INFINITY);
    answers[0] = std::isnan(std::floor(NAN));
    answers[1] = std::isnan(std::expm1(NAN));
    answers[2] = std::isnormal(x[0]);
    answers[3] = std::tgamma(x[3]) == 0;
}

[[cleat::kernel]] inline void times_zero(view<const float> x, view<int> answers) {
    answers[0] = std::isnan(x[0] * 0.0F);
}

[[cleat::kernel]] inline void constant_zero(view<const float> x, view<int> answers) {
    answers[0] = std::isinf(x[0] / 0.0F);
    answers[1] = std::signbit(0.0F / x[0]);
    answers[2] = std::signbit(x[1] + 0.0F);
}

} // namespace probes
