// A work-item's heap ends with it.
#include <cleat/kernel.hpp>

#include <bit>
#include <cstring>
#include <vector>

[[cleat::kernel]] void as_numbers(cleat::index<1> i, cleat::view<std::uintptr_t> out) {
    std::vector<int> values(4);
    int* first = values.data();
    out[i] = reinterpret_cast<std::uintptr_t>(first) + 4; // error: outlive
    out[i] = std::bit_cast<std::uintptr_t>(new int);      // error: outlive
    std::memcpy(&out[i], &first, sizeof first);           // error: outlive
    out[i] = reinterpret_cast<std::uintptr_t>(first) & 15;
    out[i] = std::uintptr_t(&values.back()) - std::uintptr_t(first);
}

[[cleat::kernel]] void to_the_group(cleat::grouped<4> at, cleat::view<int> out) {
    [[cleat::local]] static int* shared[4];
    shared[at.local] = new int(1); // error: outlive
    cleat::opencl::barrier();
    out[at.global] = *shared[0];
}

// On the host these would count up from one call to the next.
[[cleat::kernel]] void through_statics(cleat::index<1> i, cleat::view<int> out) {
    static int* const count = new int(0);              // error: can be written
    static const std::vector<int*> counts{new int(0)}; // error: can be written
    static std::vector<int> totals(1);                 // error: run time
    out[i] = ++*count;                                 // error: can be written
    out[i] = ++*counts[0];                             // error: can be written
    out[i] = ++totals[0];                              // error: run time|mutable
}
