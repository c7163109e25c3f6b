// Structs of arrays: their parameters, their ranges, and that they get their flat spelling's variants.
#include <cleat/kernel.hpp>

#include <array>
#include <numeric>
#include <span>
#include <vector>

using cleat::view;

struct sparse {
    std::vector<int> starts;
    std::vector<int> columns;
    std::vector<int> values;

    int row_times(std::int64_t row, std::span<const int> x) const {
        int sum = 0;
        for (int k = starts[row]; k < starts[row + 1]; ++k) sum += values[k] * x[columns[k]];
        return sum;
    }
};
[[cleat::kernel]] void multiply(cleat::index<1> i, const sparse& a, const std::vector<int>& x,
                                [[cleat::out]] std::span<int> y) {
    y[i] = a.row_times(i, x);
}
// run: multiply a.starts=[0,2,3] a.columns=[0,1,1] a.values=[1,2,3] x=[10,1] --shape y=2
//     => {"y": [12, 3]}
// fails: multiply a.starts=[0,1] a.columns=[5] a.values=[1] x=[1] y=[0] --checked =>
//     structs.cpp:18.*index 5.*'x'
// metadata: multiply {"range": {"from": "y"}, "structs": [{"name": "a", "type": "sparse"}],
//     "parameters": [{"name": "a.starts", "holder": "a", "container": "vector", "mode": "in"},
//                    {"object_offset": 24}, {}, {}, {"container": "span", "covered": true}]}

// Too large to be split into variables, and with a value that is indexed at run time.
struct fields {
    std::array<std::vector<float>, 24> spare;
    float weights[80];
    char notes[800];
    view<const int> kinds;
    struct {
        view<const float> from;
        view<float> to;
    } flow;

    void weigh(std::int64_t i) const {
        const auto [from, to] = flow;
        to[i] = from[i] * weights[kinds[0]] + static_cast<float>(spare[1].size());
    }
};
[[cleat::kernel]] void large(cleat::index<1> i, const fields& f) { f.weigh(i); }
// run: large f.spare[1]=[0,0] f.kinds=[7]
//     f.weights=[0,1,2,3,4,5,6,7,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]
//     f.flow.from=[1,2,3] f.flow.to=zeros:3 => {"f.flow.to": [9, 16, 23]}
// metadata: large {"range": {"from": "f.flow.from"}, "not_vectorized": null,
//     "parameters": [{"untouched": true, "unused": true}, {"untouched": true, "unused": false}]}

struct named_image : view<int, 2> {
    int& visits;
};
[[cleat::kernel]] void visit(cleat::index<2> at, const named_image& image) {
    image[at] += 1;
    cleat::atomic_add(image.visits, 1);
}
// run: visit image=[[1,2]] image.visits=5 => {"image": [[2, 3]], "image.visits": 7}

// A struct that is taken by value is the work-item's own.
struct cursor {
    std::span<const int> rest;
    int skipped;
};
[[cleat::kernel]] void tails(cleat::index<1> i, cursor c, [[cleat::out]] view<int> sums) {
    for (; c.skipped < i; ++c.skipped) c.rest = c.rest.subspan(1);
    sums[i] = std::accumulate(c.rest.begin(), c.rest.end(), 0);
}
// run: tails c.rest=[1,2,4] c.skipped=0 => {"sums": [7, 6, 4]}

[[cleat::kernel]] void pick(cleat::index<1> i, std::array<view<const int>, 2> from,
                            const std::vector<short>& /*never_instantiated*/, view<int> which) {
    which[i] = from[which[i]][i];
}
// run: pick from[0]=[1,2] from[1]=[3,4] arg2=[0] which=[1,0] => {"which": [3, 2]}

// A choice among some fields, or a walk over them, says nothing of the others.
struct layers {
    view<int> even;
    view<const int> fixed;
    view<int> odd;
    view<int> all[2];
    view<const int> more[2];
};
[[cleat::kernel]] void alternate(cleat::index<1> i, const layers& p) {
    const view<int>& chosen = i % 2 == 0 ? p.even : p.odd;
    chosen[i] = p.fixed[i];
    for (const view<int>* next = std::end(p.all); next != p.all;) (*--next)[i] += p.more[1][i];
}
// run: alternate p.even=[0,0] p.fixed=[1,2] p.odd=[0,0] p.all[0]=[0,0] p.all[1]=[1,1] p.more[1]=[5,6]
//     p.more[0]=[] => {"p.even": [1, 0], "p.odd": [0, 2], "p.all[0]": [5, 6], "p.all[1]": [6, 7]}

// Any value can come from an earlier launch.
struct odd_value {
    bool flag;
    cleat::half weight;
    unsigned low : 3, high : 5;
    union {
        int whole;
        float real;
    };
    short pair[2];
};
[[cleat::kernel]] void produce([[cleat::out]] odd_value& v, [[cleat::out]] bool& b) {
    v = {true, cleat::half(2.0f), 1, 20, {300}, {4000, 5000}};
    b = true;
}
[[cleat::kernel]] void consume(cleat::index<1> i, const odd_value& v, const bool& b, view<int> y) {
    y[i] += v.flag + int(float(v.weight)) + v.high + v.whole + v.pair[1] + 10000 * b;
}
// run: produce --range 1 --then consume v=@v b=@b y=[0,1] => {"y": [15323, 15324]}

// The addresses of these two matter, though their elements do not.
struct pair {
    view<const int> a, b;
};
[[cleat::kernel]] void alike(cleat::index<1> i, pair p, [[cleat::out]] view<bool> same) {
    same[i] = p.a.data() == p.b.data();
}
// run: alike p.a=[1] p.b=[1] => {"same": [false]}
