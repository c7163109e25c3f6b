#include <cleat/kernel.hpp>

#include <functional>

using floats = cleat::view<const float>;

[[cleat::kernel]] void horner(cleat::index<1> i, floats x, float& s) {
    s = s * 2 + x[i]; // error: every work-item reads and writes 's'
}

[[cleat::kernel]] void running(cleat::index<1> i, floats x, cleat::view<float> y, float& s) {
    s += x[i]; // error: every work-item reads and writes 's'
    y[i] = s;
}

[[cleat::kernel]] void cleared(cleat::index<1> i, floats x, cleat::view<float> s) {
    s[0] = 0;
    s[0] += x[i]; // error: the same element of 's'
}

[[cleat::kernel]] void two_ways(cleat::index<1> i, floats x, float& s) {
    s += x[i]; // error: every work-item
    s *= 2;
}

static void step(float& state, float by) {
    state /= by; // error: every work-item
}
[[cleat::kernel]] void dividing(cleat::index<1> i, floats x, float& s) { step(s, x[i]); }

[[cleat::kernel]] void alternating(cleat::index<1> i, floats x, float& s) {
    s = x[i] - s; // error: every work-item
}

[[cleat::kernel]] void in_groups(cleat::grouped<4> at, floats x, float& s) {
    cleat::reduce_into(s, x[at.global], std::plus<>()); // error: only an indexed kernel
}
