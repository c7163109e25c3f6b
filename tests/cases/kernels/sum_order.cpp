// A loop adds its floats in the order written. Beside 2^24 each 1 is lost, so every sum here is 0.
#include <cleat/kernel.hpp>

struct sample {
    float time, value, low, high;
};
using at1 = cleat::index<1>;

[[cleat::kernel]] void fill(cleat::index<2> at, cleat::view<sample, 2> all) {
    all[at] = {0, at[1] == 0 ? 0x1p24f : at[1] == all.extent(1) - 1 ? -0x1p24f : 1, 0, 0};
}

[[cleat::kernel]] void in_variable(at1 i, cleat::view<const sample, 2> all,
                                   cleat::view<float> sum) {
    float total = 0;
    for (int k = 0; k < all.extent(1); ++k) total += all(i, k).value;
    sum[i] = total;
}
// run: fill --shape all=1x40 -o all=all.npy --then in_variable all=@all sum=[1] --variant portable => {"sum": [0]}

static void add_to(float& total, const sample& each) { total += each.value; }

[[cleat::kernel]] void in_helper(at1 i, cleat::view<const sample, 2> all, cleat::view<float> sum) {
    float total = 0;
    for (int k = 0; k < all.extent(1); ++k) add_to(total, all(i, k));
    sum[i] = total;
}
// run: fill --shape all=1x40 -o all=all.npy --then in_helper all=@all sum=[1] --variant portable => {"sum": [0]}
// opencl: cleat_in_order\(\)\s+for
