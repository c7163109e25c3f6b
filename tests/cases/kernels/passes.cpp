// What the passes must keep, where that takes a kernel of its own.
#include <cleat/kernel.hpp>

#include <cstring>

[[cleat::kernel]] void window(cleat::index<1> i, long at, cleat::view<const float> x,
                              [[cleat::out]] cleat::view<float> y) {
    at = at * at;
    const long end = at + 4;
    float sum = 0;
    for (int k = 0; k < end - at; ++k) sum += x[i[0] + at++];
    y[i] = sum;
}
// run: window at=1 x=ones:200 --shape y=128 => {"y": [2, 2, 2, 2]}

struct ref {
    int* p;
    int k;
};
[[cleat::kernel]] void field_through_tag(cleat::grouped<1>, cleat::view<int> a,
                                         cleat::view<int> out) {
    [[cleat::local]] static ref shared[2];
    ref own[2] = {{&a[0], 0}, {&a[0], 0}};
    shared[0] = shared[1] = own[0];
    ref* r = a[2] ? &own[a[3]] : &shared[a[3]];
    const int j = a[4];
    own[j].p = &a[0];
    r->p = &a[1];
    out[0] = *own[j].p;
}
// run: field_through_tag a=[10,20,1,0,0] out=[0] --range 1 => {"out": [20]}

// An address is followed through narrow integers and through local memory.
[[cleat::kernel]] void in_halves(cleat::index<1> i, cleat::view<int> a, cleat::view<int> b) {
    const auto whole = reinterpret_cast<std::uintptr_t>(&b[i]);
    const auto low = static_cast<std::uint32_t>(whole);
    const auto high = static_cast<std::uint32_t>(whole >> 32);
    *reinterpret_cast<int*>(a[i] > 1 ? reinterpret_cast<std::uintptr_t>(&a[i])
                                     : std::uintptr_t{high} << 32 | low) = 9;
}
// run: in_halves a=[1,2] b=[3,4] => {"a": [1, 9], "b": [9, 4]}

[[cleat::kernel]] void through_scratch(cleat::grouped<2> g,
                                       [[cleat::local]] cleat::view<std::uintptr_t> scratch,
                                       cleat::view<int> a, cleat::view<int> b) {
    scratch[g.local] = reinterpret_cast<std::uintptr_t>(&b[g.local]);
    *reinterpret_cast<int*>(a[g.local] > 1 ? reinterpret_cast<std::uintptr_t>(&a[g.local])
                                           : scratch[g.local]) = 9;
}
// metadata: through_scratch {"parameters": [{}, {"mode": "inout"}, {"mode": "inout"}]}

// memcpy may alias anything, wherever its pointer was cast.
void put(unsigned* to, unsigned bits) { std::memcpy(to, &bits, sizeof bits); }

[[cleat::kernel]] void aliased_word(cleat::index<1> i, int at, cleat::view<float> f,
                                    [[cleat::out]] cleat::view<float> out) {
    f[i] = 5;
    put(reinterpret_cast<unsigned*>(f.data()) + at, 0x3f800000);
    out[i] = f[i];
}
// run: aliased_word at=0 f=[0] => {"out": [1]}
