// Faults in a kernel's signature, and in how it uses its arrays and its group.
#include <cleat/kernel.hpp>

#include <algorithm>
#include <vector>

using cleat::view;
using at1 = cleat::index<1>;
struct linked {
    linked* next;
};

[[cleat::kernel]] int returns(at1) { return 0; }                  // error: return void
[[cleat::kernel]] void pointers(at1, view<linked> v) {}           // error: pointer
[[cleat::kernel]] void nested(at1, float** rows) {}               // error: pointer
[[cleat::kernel]] void owning(at1, std::vector<int> v) {}         // error: trivially copyable
[[cleat::kernel]] void out_value(at1, [[cleat::out]] int v) {}    // error: is a value
[[cleat::kernel]] void fixed(at1, [[cleat::out]] const int* v) {} // error: read-only
[[cleat::kernel]] void extended(at1, long double v) {}            // error: long double
[[cleat::kernel]] void undefined(at1);                            // error: not defined
[[cleat::kernel]] void twice(at1, int* v) {}
[[cleat::kernel]] void twice(at1, float* v) {} // error: already
struct widget {
    [[cleat::kernel]] void member(at1) {} // error: static
};

static void clear(int& value) { value = 0; } // error: 'a', which is an 'in' array
[[cleat::kernel]] void writes(at1 i, [[cleat::in]] view<int> a, view<const int> b,
                              [[cleat::constant]] view<int> c) {
    clear(a[i]);                      // note: called from 'writes'
    std::fill(a.begin(), a.end(), 1); // error: 'in' array
    cleat::atomic_add(a[0], 1);       // error: 'in' array
    const_cast<int&>(b[i]) = 1;       // error: 'b'
    c[i] = 1;                         // error: 'c'
}

[[cleat::kernel]] void no_groups(at1 i, view<int> v) {
    [[cleat::local]] static int shared;
    v[i] = shared;                              // error: local memory
    v[i] = int(cleat::opencl::get_local_id(0)); // error: work-item functions
}

[[cleat::kernel]] void requirements(at1 i, int n, view<int> v) {
    cleat::require(v[0] > 0);                 // error: only extents
    if (n > 0) cleat::require(v.size() == n); // error: conditional
}

[[cleat::kernel]] void hoards(at1 i, view<int> v) { // error: private memory
    int all[1 << 20] = {};
    all[v[i]] = 1;
    v[i] = all[i];
}

[[cleat::kernel]] void two_models(cleat::grouped<2, 4> at, view<int, 2> v) {
    v[at.global] = int(cleat::opencl::get_local_id(0)); // error: work-item functions
}

[[cleat::kernel]] void moved(at1, int&& n) {}         // error: non-const reference
[[cleat::kernel]] void stepped(at1& i) {}             // error: non-const reference
[[cleat::kernel]] void reseated(at1, view<int>& v) {} // error: non-const reference
struct borrower {
    const int& n;       // error: by reference
    const view<int>& v; // error: by reference
    [[cleat::kernel]] void operator()(at1 i) const { v[i] = n; }
};
