// The limits of the stack and the heap, and kernels of each style that share scratch memory.
#define CLEAT_MAX_DEPTH 50
#define CLEAT_HEAP_BYTES (4 << 10)
// Room for a few groups only, so that launches need several waves.
#define CLEAT_SCRATCH_BYTES 100'000
#include <cleat/kernel.hpp>
#include <cleat/opencl.hpp>

#include <numeric>
#include <stdexcept>
#include <vector>

using ints = cleat::view<int>;

static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }

[[cleat::kernel]] void recurses(cleat::index<1> i, ints x) { x[i] = depth(x[i]); }
// run: recurses x=[0,50] => {"x": [0, 50]}
// fails: recurses x=[0,51] => scratch.cpp:15: .*more than 50 calls deep.*CLEAT_MAX_DEPTH
// metadata: recurses {"not_vectorized": "it recurses or allocates",
//   "variants": [{"scratch": {"budget": 100000}}]}

[[cleat::kernel]] void allocates(cleat::index<1> i, ints x) {
    const std::vector<int> values(x[i], 2);
    x[i] = values.back();
}
// run: allocates x=[1,1024] => {"x": [2, 2]}
// fails: allocates x=[1,1030] => scratch.cpp:24: .*more than 4096 bytes of heap.*CLEAT_HEAP_BYTES

[[cleat::kernel]] void wraps(cleat::index<1> i, cleat::view<long> x) { x[i] = *new long[x[i]](); }
// fails: wraps x=[2305843009213693953] => scratch.cpp:30: .*CLEAT_HEAP_BYTES

static int sum_below(long n) {
    std::vector<int> values(n % 10);
    std::iota(values.begin(), values.end(), 0);
    return std::accumulate(values.begin(), values.end(), 0);
}

// What one item leaks is not the next one's loss.
[[cleat::kernel]] void sums(cleat::index<2> at, long& total) {
    total += sum_below(at[1]) + *new int[500]{1};
}
// run: sums total=5 --range 30x1000 => {"total": 390005}

[[cleat::kernel]] void in_groups(cleat::grouped<2, 2> at, cleat::view<int> totals) {
    [[cleat::local]] static int parts[2][2];
    const std::vector<long> own(3, at.global[0] * 10 + at.global[1]);
    parts[at.local[0]][at.local[1]] = int(own[0]) + depth(int(at.group_count(1)));
    cleat::opencl::barrier();
    cleat::atomic_add(totals[at.group[0]], parts[0][0] + int(own[2]));
}
// run: in_groups totals=[0,0,0] --range 6x10 => {"totals": [370, 1170, 1970]}

[[cleat::kernel]] void plain(int* x) {
    using namespace cleat::opencl;
    x[get_global_id(0)] = sum_below(get_global_id(0)) + 100 * int(get_global_size(0));
}
// run: plain x=zeros:14 --range 14 =>
//   {"x": [1400, 1400, 1401, 1403, 1406, 1410, 1415, 1421, 1428, 1436, 1400, 1400, 1401, 1403]}

[[cleat::kernel]] void crowded(cleat::grouped<64> at, ints x) { x[at.global] = sum_below(x[0]); }
// fails: crowded x=zeros:64 => scratch memory.*CLEAT_SCRATCH_BYTES

static void check(int value) {
    if (value == 1) throw value;
    if (value > 1) throw std::range_error(value == 2 ? "two" : "many");
}

[[cleat::kernel]] void catches(cleat::index<1> i, ints x) {
    try {
        check(x[i]);
    } catch (int) {
        x[i] = 7;
    } catch (const std::exception& error) {
        if (error.what()[0] == 'm') throw;
        [&]() noexcept { check(1); }();
    }
}
// run: catches x=[0,1] => {"x": [0, 7]}
// fails: catches x=[3] => scratch.cpp:66: .*'std::range_error' was thrown: many
// fails: catches x=[2] => scratch.cpp:65: .*'int' was thrown

// Nothing here can throw, so it needs no heap.
[[cleat::kernel]] void never_throws(cleat::index<1> i, ints x) try {
    x[i] = std::midpoint(x[i], 10);
} catch (const std::exception& error) {
    x[i] = error.what()[0];
}
// run: never_throws x=[2] => {"x": [6]}
// metadata: never_throws {"variants": [{"scratch": null}]}
