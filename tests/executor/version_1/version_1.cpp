// The source of the module beside it, which every release must load. Never translate it again.
#include <cleat/kernel.hpp>

[[cleat::kernel]]
void saxpy(cleat::index<1> i, float a, cleat::view<const float> x, cleat::view<float> y) {
    y[i] += a * x[i];
}

struct sample {
    char tag;
    int weight;
};

[[cleat::kernel]]
void weigh(cleat::grouped<4> at, cleat::view<const sample> samples,
           [[cleat::local]] cleat::view<int> scratch, [[cleat::inout]] int& total) {
    cleat::require(scratch.size() >= 4);
    const int weight = at.global < samples.size() ? samples[at.global].weight : 0;
    assert(weight >= 0);
    scratch[at.local] = weight;
    at.barrier();
    if (at.local == 0) cleat::atomic_add(total, scratch[0] + scratch[1] + scratch[2] + scratch[3]);
}
