// Kernels for host_mode_test.py, in a file that is also a program.
#include <cleat/kernel.hpp>

#include <array>

struct weight {
    char tag;
    double factor;
};

namespace scales {

template <class T>
[[cleat::kernel]]
void weigh(cleat::index<1> i, const weight by, cleat::view<T> v, [[cleat::inout]] T& total) {
    v[i] *= by.factor;
    cleat::atomic_add(total, v[i]);
    printf("this is no part of the results\n");
}
template void weigh<double>(cleat::index<1>, weight, cleat::view<double>, double&);

} // namespace scales

struct shift {
    short amount;
};

class shifter : shift {
    shifter(cleat::view<int> all, int& end) : shift{0}, values(all), last(end) {}

    cleat::strided_view<int> values;
    [[cleat::out]] int& last;

    [[cleat::kernel]]
    void operator()(cleat::index<1> i) {
        values[i] += amount++;
        if (i == values.size() - 1) last = values[i];
    }
};

[[cleat::kernel]]
void reverse(int* data, [[cleat::local]] cleat::view<int> scratch) {
    using namespace cleat::opencl;
    scratch(get_local_id(0)) = data[get_global_id(0)];
    barrier();
    data[get_global_id(0)] = scratch(get_local_size(0) - 1 - get_local_id(0));
}

// The harness includes <unistd.h>, which has this name too.
[[cleat::kernel]]
void pause(cleat::index<1> i, cleat::view<const int> from, cleat::view<int> to) {
    to[i] = from[i];
}

[[cleat::kernel]]
void twice(cleat::index<1> i, cleat::view<int> a, cleat::view<int> b) {
    a[i] += 1;
    b[i] *= 2;
}

// Not defined anywhere: only main needs it.
void twice(int repeats);

static int misbehave(int how, cleat::view<int> all) {
    assert(how != 1);
    if (how == 2) return std::array{1, 2}.at(how);
    if (how == 4) return all[all.size()];
    return 100 / (how - 3);
}

[[cleat::kernel]]
void fail(cleat::index<1> i, cleat::view<int> how) {
    how[i] = misbehave(how[i], how);
}

int main() { twice(2); }
