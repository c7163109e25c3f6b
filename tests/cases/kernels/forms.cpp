// The forms that a kernel and its parameters can take.
#include <cleat/kernel.hpp>

#include <array>
#include <complex>
#include <cstdint>

namespace ns {
template <class T>
[[cleat::kernel]] void scale(cleat::index<1> i, T factor, [[cleat::inout]] cleat::view<T> v) {
    v[i] *= factor;
}
template void scale(cleat::index<1>, float, cleat::view<float>);
template void scale(cleat::index<1>, std::int16_t, cleat::view<std::int16_t>);
} // namespace ns
// run: ns::scale<float> factor=0.5 v=[1,3] => {"v": [0.5, 1.5]}
// run: scale<short> factor=300 v=[1,300] => {"v": [300, 24464]}

struct tools {
    [[cleat::kernel]] static void fill(cleat::index<3> at, [[cleat::out]] cleat::view<int, 3> o) {
        const auto [z, y, x] = at;
        o(z, y, x) = int(100 * z + 10 * y + x);
    }
};
// run: tools::fill --range 2x1x2 => {"o": [[[0, 1]], [[100, 101]]]}

struct source {
    [[cleat::in]] cleat::view<const int> a;
    char bias;
};
template <int Factor>
struct affine : source {
    bool negate;
    int taps[2];
    [[cleat::out]] int* o;
    int term(std::int64_t i) const { return a[i] * Factor + bias + taps[1]; }
    [[cleat::kernel]] void operator()(cleat::index<1> i) const {
        o[i] = negate ? -term(i) : term(i);
    }
};
template struct affine<3>;
// metadata: affine<3> {"range": {"from": "o"}, "parameters": [{"name": "a", "mode": "in"}, {"name": "bias"},
//     {"name": "negate"}, {"name": "taps"}, {"name": "o", "mode": "out"}]}
// run: affine<3> a=[1,2] bias=1 negate=true taps=[0,10] => {"o": [-14, -17]}

struct counting {
    int n;
    cleat::view<int> v;
    [[cleat::kernel]] void operator()(const cleat::index<1>& i) {
        n += int(i);
        [this, i] { v[i] = n; }();
    }
};
// run: counting n=5 v=[0,0,0] => {"v": [5, 6, 7]}

struct tiled {
    [[cleat::local]] static int tile[2];
    cleat::view<int> v;
    [[cleat::kernel]] void operator()(cleat::grouped<2> at) const {
        tile[at.local] = v[at.global];
        at.barrier();
        v[at.global] = tile[1 - at.local[0]];
    }
};
// run: tiled v=[1,2,3,4] => {"v": [2, 1, 4, 3]}

[[cleat::kernel]] void plain(const int* a, int* o) {
    const auto i = cleat::opencl::get_global_id(0);
    o[i] = a[i] + int(cleat::opencl::get_global_size(0));
}
// metadata: plain {"style": "plain", "parameters": [{"mode": "in"}, {"mode": "inout"}]}
// run: plain a=[1,2,3] o=[0,0,0] => {"o": [4, 5, 6]}

enum class unit : std::uint8_t { metre, mile = 200 };
struct layout {
    char tag;
    alignas(8) float xy[2];
    short tail;
};
template <class T>
struct two {
    T first, second;
};
struct leaf {
    bool set;
    std::size_t count;
};
struct nest {
    two<two<leaf>> pairs;
};

[[cleat::kernel]] void values(cleat::index<1> i, bool flag, unit u, std::size_t size, layout one,
                              const std::complex<float>& z, std::array<short, 2> pair,
                              cleat::view<layout> v, [[cleat::out]] cleat::view<nest> o) {
    v[i].xy[1] += one.xy[0] + z.imag() + pair[1];
    v[i].tail = short(one.tail + int(u));
    o[i] = {};
    o[i].pairs.second.first = {flag, size};
}
// run: values flag=true u=200 size=5000000000 one={"tag":1,"xy":[2,3],"tail":4} z=[0,10] pair=[0,100]
//     v=[{"tag":5,"xy":[6,7],"tail":8}] => {"v": [{"tag": 5, "xy": [6, 119], "tail": 204}],
//     "o": [{"pairs": {"second": {"first": {"set": true, "count": 5000000000}}}}]}

[[cleat::kernel]] void triples(cleat::index<1> i, cleat::view<const std::array<std::uint8_t, 3>> a,
                               [[cleat::out]] cleat::view<int> o) {
    o[i] = a[i][0] + a[i][2];
}
// run: triples a=[[1,2,3],[4,5,6],[7,8,9],[10,11,12],[13,14,15]] => {"o": [4, 10, 16, 22, 28]}

struct fields {
    int local, half;
};
[[cleat::kernel]] void sign(cleat::index<1> i, int kernel, fields global, cleat::view<int> M_PI_F) {
    const int uniform = global.local, length = global.half, float4 = kernel;
    M_PI_F[i] = uniform + length + float4;
}
// metadata: sign {"parameters": [{"name": "kernel"}, {"name": "global"}, {"name": "M_PI_F"}]}
// run: sign kernel=1 global={"local":2,"half":4} M_PI_F=[0] => {"M_PI_F": [7]}

// More than the 1,024 bytes of arguments that every device takes.
struct bulky {
    int first[2];
    alignas(1024) int last;
};
[[cleat::kernel]] void spilled(cleat::index<1> i, char small, bulky big, cleat::view<int> v) {
    big.first[i] += small;
    v[i] += big.last + big.first[i];
}
// opencl: spilled_arguments
// run: spilled small=1 big={"first":[7,8],"last":20} v=[1,2] => {"v": [29, 31]}

[[cleat::kernel]] void total(cleat::index<1> i, cleat::view<const int> a,
                             [[cleat::inout]] std::int64_t& sum) {
    cleat::atomic_add(sum, a[i]);
}
// metadata: total {"range": {"from": "a"}, "parameters": [{}, {"kind": "array", "rank": 0}]}
// run: total a=[1,2,3] sum=10 => {"sum": 16}

[[cleat::kernel]] void specialised(cleat::index<1> i, [[cleat::specialize]] int n,
                                   [[cleat::constant]] cleat::view<const int> w,
                                   cleat::view<int> v) {
    for (int k = 0; k < n; ++k) v[i] += w[k];
}
// run: specialised n=2 w=[1,2,4] v=[0,1] => {"v": [3, 4]}
