// What the algorithms do, written as the bodies of loops.
#include <cleat/kernel.hpp>

using floats = cleat::view<const float>;

[[cleat::kernel]] void dot(cleat::index<1> i, floats x, floats y, float& sum) {
    sum += x[i] * y[i];
}

[[cleat::kernel]] void count(cleat::index<1> i, cleat::view<const std::uint8_t> x,
                             cleat::view<int> bins) {
    ++bins[x[i]];
}

struct extreme {
    float value;
    int where;
};

[[cleat::kernel]] void find_least(cleat::index<1> i, floats x, cleat::view<extreme> least) {
    cleat::reduce_into(least[0], {x[i], int(i)}, [](extreme a, extreme b) {
        return a.value < b.value || (a.value == b.value && a.where < b.where) ? a : b;
    });
}
