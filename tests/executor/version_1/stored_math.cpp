// The source of the module beside it, which release 0.1.0 translated. Never translate it again.
#include <cleat/kernel.hpp>

#include <cmath>
#include <cstdio>

[[cleat::kernel]]
void apply(cleat::index<1> i, cleat::view<const double> x, cleat::view<double> power,
           cleat::view<double> rest, cleat::view<float> sine) {
    power[i] = std::pow(x[i], 0.75);
    rest[i] = std::fmod(x[i], 0.3);
    sine[i] = std::sin(static_cast<float>(x[i]));
}

[[cleat::kernel]]
void say(cleat::index<1> i, cleat::view<const int> x) {
    std::printf("stored %d\n", x[i]);
}
