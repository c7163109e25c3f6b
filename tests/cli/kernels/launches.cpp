// Kernels for the tests of sizing, pipelines and failures.
#include <cleat/kernel.hpp>

#include <cassert>
#include <cstdio>

using cleat::view;

enum class operation { add, multiply };

struct settings {
    operation what;
    float operand;
};

[[cleat::kernel]]
void apply(cleat::index<1> i, settings how, [[cleat::in]] view<const float> x,
           [[cleat::out]] view<float> y) {
    y[i] = how.what == operation::add ? x[i] + how.operand : x[i] * how.operand;
}

[[cleat::kernel]]
void square(cleat::index<1> i, [[cleat::in]] view<const float> x, [[cleat::out]] view<float> y) {
    y[i] = x[i] * x[i];
}

[[cleat::kernel]]
void sum(cleat::index<1> i, [[cleat::in]] view<const float> x, [[cleat::out]] float& total) {
    cleat::atomic_add(total, x[i]);
}

[[cleat::kernel]]
void number(cleat::index<2> at, [[cleat::out]] view<int, 2> cells) {
    cells[at] = static_cast<int>(10 * at[0] + at[1]);
}

[[cleat::kernel]]
void windows(cleat::index<2> at, int width, [[cleat::in]] view<const int> x,
             [[cleat::out]] view<int, 2> y) {
    cleat::require(y.extent(0) + width - 1 == x.extent(0) && width == y.extent(1));
    y[at] = x[at[0] + at[1]];
}

[[cleat::kernel]]
void fibonacci(cleat::index<1> i, [[cleat::in]] view<const long> older,
               [[cleat::in]] view<const long> old, [[cleat::out]] view<long> next) {
    next[i] = older[i] + old[i];
}

[[cleat::kernel]]
void reverse_groups(cleat::grouped<cleat::dynamic> at, [[cleat::local]] view<int> scratch,
                    [[cleat::inout]] view<int> v) {
    scratch[at.local] = v[at.global];
    at.barrier();
    v[at.global] = scratch[at.group_size(0) - 1 - at.local];
}

[[cleat::kernel]]
void gather(cleat::index<1> i, [[cleat::in]] view<const int> at,
            [[cleat::in]] view<const float> table, [[cleat::out]] view<float> y) {
    assert(at[i] >= 0);
    y[i] = table[at[i]];
}

[[cleat::kernel]]
void talk(cleat::index<1> i, [[cleat::inout]] view<int> v) {
    std::printf("saw %d\n", v[i]++);
}

namespace drifting {

/// Differs on purpose: the tests build the host's side with g++, and the translator is Clang.
[[cleat::kernel]]
void disagree(cleat::index<1> i, [[cleat::out]] view<float> y) {
#ifdef __clang__
    y[i] = i == 2 ? 1.25f : 1;
#else
    y[i] = 1;
#endif
}

} // namespace drifting
