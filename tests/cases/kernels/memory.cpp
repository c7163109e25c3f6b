// Local memory, stores through pointers of several spaces, and failures.
#include <cleat/kernel.hpp>

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <iostream>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>

using cleat::view;

struct cell {
    int value;
    void add(const int& more) { value += more; }
};
[[cleat::kernel]] void methods(cleat::index<1> i, view<const int> a, view<cell> v) {
    cell own{1};
    const int two = 2;
    own.add(a[i]), own.add(two), v[i].add(a[i]), v[i].add(own.value);
}
// run: methods a=[10] v=[{"value":100}] => {"v": [{"value": 123}]}

static int from_neighbour(const cleat::grouped<4>& at, int value) {
    [[cleat::local]] alignas(32) static int shared[4];
    shared[at.local] = value;
    at.barrier();
    const int found = shared[(at.local[0] + 1) % 4];
    at.barrier();
    return found;
}

[[cleat::kernel]] void four_spaces(cleat::grouped<4> at, view<int> v) {
    [[cleat::local]] static std::array<int, 4> tile;
    static constexpr int table[] = {1000, 2000};
    const int lane = int(at.local[0]);
    int own = 0;
    tile[lane] = 0;
    int* const targets[] = {&own, &tile[lane], &v[at.global]};
    *targets[lane % 3] += 10;
    cleat::atomic_add(*targets[(lane + 1) % 3], 100);
    const std::span<const int> sources[] = {{&own, 1}, {&tile[lane], 1}, table, {&v[at.global], 1}};
    v[at.global] = from_neighbour(at, sources[lane][0] + own);
}
// run: four_spaces v=[1,2,3,4] => {"v": [10, 1100, 14, 20]}

[[cleat::kernel]] void before_barrier(cleat::grouped<4> at, view<int> v) {
    for (int round = 0; round < 2; ++round) {
        assert(at.global[0] % 8 != 0 || v[at.global] >= 0);
        v[at.global] = from_neighbour(at, v[at.global]);
    }
}
// run: before_barrier v=[1,2,3,4] => {"v": [3, 4, 1, 2]}
// fails: before_barrier v=[1,-2,3,4] => assertion failed

static int checked(int value) {
    if (value == 1) throw std::invalid_argument("bad value " + std::to_string(value));
    if (value == 2) {
        std::string message = "built";
        for (int k = 0; k < value; ++k) message += '!';
        throw std::runtime_error(message);
    }
    switch (value) {
    case -1: std::cerr << "very "; [[fallthrough]];
    case -2:
    case -3: std::cerr << "bad"; std::terminate();
    }
    return value;
}
[[cleat::kernel]] void throwing(cleat::index<1> i, view<int> v) {
    const std::array<int, 4> table{5, 6, 7, 8};
    v[i] = table.at(checked(v[i])) + (v[i] == 3 ? std::optional<int>() : 1).value();
}
// run: throwing v=[0] => {"v": [6]}
// fails: throwing v=[0,1] => invalid_argument.*bad value
// fails: throwing v=[-1] => terminate
// fails: throwing v=[2] => runtime_error
// fails: throwing v=[3] => bad_optional_access
// fails: throwing v=[4] => out_of_range

template <class Test>
struct insist {
    Test holds;
    void operator()(int value) const { assert(holds(value)); }
};
// The name of a lambda's type must not bring a path into the metadata.
[[cleat::kernel]] void named_site(cleat::index<1> i, float limit, view<const int> v) {
    cleat::require(std::isfinite(limit));
    const auto is_small = [&](int value) { return value < limit; };
    insist<decltype(is_small)>{is_small}(v[i]);
}
// fails: named_site limit=1 v=[1] => insist<const \(lambda\)>::operator
// fails: named_site limit=inf v=[1] => isfinite

[[cleat::kernel]] void rows(cleat::index<1> i, view<int, 2> v) {
    int* row = &v(i, 0);
    std::reverse(row, row + v.extent(1));
    for (int k = 0; k < v.extent(1); ++k) {
        switch (row[k]) {
        case 0: continue;
        case 1: row[k] += 10; [[fallthrough]];
        case 2: row[k] += 100; break;
        case 3: return;
        }
        row[k] += 1000;
    }
}
// run: rows v=[[4,3,4,2,1,0]] => {"v": [[0, 1111, 1102, 1004, 3, 4]]}
