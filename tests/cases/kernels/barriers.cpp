// A barrier works if every work-item reaches it equally often, and otherwise fails with its line.
#include <cleat/kernel.hpp>

#include <atomic>

using ints = cleat::view<int>;
using four = cleat::grouped<4>;

[[cleat::kernel]] void ragged(four at, ints y, int n) {
    int total = 0;
    for (int k = 0; k < n + at.local; ++k) {
        total += k;
        if (k == 0) total += cleat::group_reduce(at, int(at.local));
    }
    y[at.global] = total;
}
// run: ragged y=zeros:4 n=2 => {"y": [7, 9, 12, 16]}

// PoCL 3.1 would put a barrier of its own into a case of this switch.
[[cleat::kernel]] void after_switch(four at, ints y, int rounds) {
    int own = int(at.local);
    for (int round = 0; round < rounds; ++round) {
        switch (own & 3) {
        case 0: own += y[0]; break;
        case 1:
            for (int k = 0; k < rounds; ++k) own += k;
            break;
        case 2: own *= 3; break;
        default: own -= y[at.global]; break;
        }
        if (round == 1) own += cleat::group_reduce(at, own);
    }
    at.barrier();
    y[at.global] = own;
}
// run: after_switch y=[1,2,3,4] rounds=3 => {"y": [78, 25, 41, 20]}

[[cleat::kernel]] void from_neighbour(four at, ints y) {
    y[at.global] = cleat::group_broadcast(at, y[at.global], (at.local + 1) % 4);
}
// run: from_neighbour y=[1,2,3,4] => {"y": [2, 3, 4, 1]}

[[cleat::kernel]] void leaves_early(four at, ints y) {
    if (at.global >= y.size()) return;
#line 100
    at.barrier();
    y[at.global] += 1;
}
// run: leaves_early y=zeros:4 => {"y": [1, 1, 1, 1]}
// fails: leaves_early y=zeros:6 => barriers.cpp:100: only some work-items of the group reach this barrier

[[cleat::kernel]] void two_ways(four at, ints y) {
#line 200
    if (y[at.global] > 0)
        at.barrier();
    else
        at.barrier();
}
// fails: two_ways y=[1,0,1,1] => barriers.cpp:20[13]: only some work-items

// The last group to arrive sees what all the others stored.
[[cleat::kernel]] void last_group(cleat::grouped<1> at, ints parts, int& arrived, int& total) {
    parts[at.global] = int(at.global) + 1;
    if (std::atomic_ref(arrived).fetch_add(1, std::memory_order_acq_rel) + 1 < parts.size()) return;
    for (const int part : parts) total += part;
}
// run: last_group parts=zeros:100 arrived=0 total=0 => {"total": 5050}
// opencl: cleat_fence\(\);\s+int \w+ = atomic_add\(arrived, 1\);\s+cleat_fence\(\);

[[cleat::kernel]] void counts(cleat::index<1> i, ints x, int& count) {
    std::atomic_ref(count).fetch_add(x[i], std::memory_order_relaxed);
}
// not in opencl: cleat_fence\(\);\s+atomic_add\(count
