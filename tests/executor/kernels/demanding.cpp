// Kernels that meet the limits of the devices that the shim poses as.
#include <cleat/kernel.hpp>

#include <cstdio>

using cleat::index;
using cleat::view;

[[cleat::kernel]]
void turn_tile(cleat::grouped<32, 32> at, view<int, 2> image) {
    [[cleat::local]] static short tile[32][32];
    tile[at.local[0]][at.local[1]] = static_cast<short>(image[at.global]);
    at.barrier();
    image[at.global] = tile[at.local[1]][at.local[0]];
}

constexpr int tens[] = {10, 11, 12, 13};
constexpr int twenties[] = {20, 21, 22, 23};

[[cleat::kernel]]
void blend(index<1> i, [[cleat::constant]] view<const int> a, [[cleat::constant]] view<const int> b,
           view<int> values) {
    values[i] = a[0] + b[0] + tens[values[i]] + twenties[values[i]];
}

[[cleat::kernel]]
void chatter(index<1>) {
    std::printf(".");
}
