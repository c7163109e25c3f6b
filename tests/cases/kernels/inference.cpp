// Modes, ranges, coverage and requirements, as the metadata states them.
#include <cleat/kernel.hpp>

#include <algorithm>

using cleat::view;
using at1 = cleat::index<1>;
struct pair {
    int a, b;
};

static void bump(int& value) { ++value; }
[[cleat::kernel]] void modes(at1 i, view<int> read, view<int> helped, int* chosen,
                             [[cleat::in, cleat::out]] view<int> both) {
    int own = read[i];
    bump(helped[i]);
    bump(own > 0 ? own : chosen[i]);
    both[i] = own;
}
// metadata: modes {"range": {"from": "read"},
//     "parameters": [{"mode": "in"}, {"mode": "inout"}, {"mode": "inout"}, {"mode": "inout"}]}

[[cleat::kernel]] void histogram(at1 i, [[cleat::out]] view<int> bins, view<const int> pixels) {
    cleat::atomic_add(bins[pixels[i]], 1);
}
// metadata: histogram {"range": {"from": "pixels"}, "parameters": [{"covered": false}, {}]}

[[cleat::kernel]] void marked(at1 i, [[cleat::out]] view<int> o,
                              [[cleat::range]] view<const int, 2> rows) {
    o[i] = rows(i, 1);
}
// metadata: marked {"range": {"rank": 1, "from": "rows"}}
// run: marked rows=[[1,2],[3,4]] o=[9,9,9] => {"o": [2, 4, 9]}
// fails: marked rows=[[1,2],[3,4]] o=[9] => 'o' covers the range

[[cleat::kernel]] void shifted(at1 i, view<const int> a, [[cleat::out]] view<int> o) {
    o[i + 0] = a[i + 1];
}
// metadata: shifted {"range": {"from": "o"}}

static void store(view<int> to, std::int64_t k, int value) { to[k] = value; }
[[cleat::kernel]] void coverage(at1 i, view<const int> a, [[cleat::out]] view<int> arms,
                                [[cleat::out]] view<int> helped, [[cleat::out]] view<pair> whole,
                                [[cleat::out]] view<pair> half, [[cleat::out]] view<int> sometimes,
                                [[cleat::out]] view<int> summed, [[cleat::out]] view<int> looped,
                                [[cleat::out]] view<int> after_return) {
    if (a[i] > 0)
        arms[i] = 1;
    else
        arms[i] = 2;
    store(helped, i, 3);
    whole[i].a = whole[i].b = 4;
    half[i].a = 5;
    if (a[i] > 0) sometimes[i] = 6;
    summed[i] += 7;
    for (int k = 0; k < a[i]; ++k) looped[i] = 8;
    if (a[i] == 0) return;
    after_return[i] = 9;
}
// metadata: coverage {"parameters": [{}, {"covered": true}, {"covered": true}, {"covered": true}, {"covered": false},
//     {"covered": false}, {"covered": false}, {"covered": false}, {"covered": false}]}

[[cleat::kernel]] void transposed(cleat::index<2> at, [[cleat::out]] view<int, 2> o,
                                  [[cleat::out]] view<int, 2> t) {
    o(at[0], at[1]) = 1;
    t(at[1], at[0]) = 2;
}
// metadata: transposed {"parameters": [{"covered": true}, {"covered": false}]}
// fails: transposed o=[[0,0]] t=[[0,0]] => 't' covers the range

[[cleat::kernel]] void guarded(at1 i, view<const int> side, [[cleat::out]] view<int> o) {
    o[i] = i < side.size() ? side[i] : -1;
}
// run: guarded side=[5] o=[0,0] => {"o": [5, -1]}
// run: guarded side=[] o=[0] => {"o": [-1]}

[[cleat::kernel]] void required(at1 i, unsigned step, pair limits, view<const int, 2> a,
                                [[cleat::out]] view<int> o) {
    const auto rows = a.extent(0);
    cleat::require(o.size() == rows && step > 0);
    cleat::require(a.extent(1) % step == 0);
    cleat::require(std::min(limits.a, limits.b) >= 0);
    o[i] = a(i, step - 1);
}
// run: required step=2 limits={"a":0,"b":1} a=[[1,2],[3,4]] => {"o": [2, 4]}
// fails: required step=3 limits={"a":0,"b":1} a=[[1,2]] => a.extent\(1\) % step == 0
// fails: required step=1 limits={"a":0,"b":-1} a=[[1,2]] => std::min

[[cleat::kernel]] void unguarded(cleat::grouped<4> at, [[cleat::out]] view<int> o) {
    o[at.global] = 1;
}
// run: unguarded o=[0,0,0,0] => {"o": [1, 1, 1, 1]}
// fails: unguarded o=[0,0,0,0,0] => whole groups of 4

// Nothing else makes the compiler instantiate this element type.
template <class T>
struct twice {
    T first, second;
};
[[cleat::kernel]] void untouched(cleat::index<1> i, cleat::view<const twice<short>> unused,
                                 cleat::view<int> y) {
    y[i] = int(unused.size());
}
// run: untouched unused=zeros:3 y=zeros:2 => {"y": [3, 3]}
