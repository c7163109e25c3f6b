// What a kernel cannot do to a struct of arrays, and what such a struct cannot hold.
#include <cleat/kernel.hpp>

#include <memory_resource>
#include <span>
#include <string>
#include <vector>

using cleat::view;
using at1 = cleat::index<1>;

struct cloud {
    view<float> x;
    std::span<float> y;
    std::vector<float> z;
    float total;
};

[[cleat::kernel]] void grows(at1, cloud& c, std::vector<int>& v) {
    c.z.push_back(1); // error: resizes or replaces the vector 'c.z'
    v.clear();        // error: resizes or replaces the vector 'v'
}

static void skip(std::span<float>& rest) { rest = rest.subspan(1); } // error: reseats 'c.y'
[[cleat::kernel]] void reseats(at1 i, cloud& c, view<float> other) {
    c.x = other;       // error: reseats 'c.x'
    skip(c.y);         // note: called from 'reseats'
    c.total += c.x[i]; // error: changes the value 'c.total'
}

[[cleat::kernel]] void copies(at1 i, cloud c) {
    c.total = 1;
    c.x = view<float>(c.y.data(), 1);
    c.z[i] = c.total; // error: 'c.z', a vector that the host would copy
}

[[cleat::kernel]] void only_reads(at1 i, [[cleat::in]] const cloud& c) {
    c.x[i] = 0; // error: 'c.x', which is an 'in' array
}

struct owner {
    std::vector<int> v;
    cloud& c;
    [[cleat::kernel]] void operator()(at1) {
        v.pop_back(); // error: resizes or replaces the vector 'v'
        c.x = {};     // error: reseats 'c.x'
    }
};

struct odd {
    view<int> fine;
    int* raw;                             // error: 'o.raw' is a pointer
    std::string name;                     // error: trivially copyable
    std::vector<bool> flags;              // error: more than an array's bounds
    std::pmr::vector<int> pooled;         // error: more than an array's bounds
    std::vector<std::vector<int>> ragged; // error: trivially copyable
    view<int> many[65];                   // error: more than 64
    const odd& next;                      // error: refers to itself
};
[[cleat::kernel]] void holds(at1, const odd& o) {}

struct counted {
    std::vector<int> v;
    ~counted() {}
};
[[cleat::kernel]] void destroys(at1, counted c) {}       // error: destructor
[[cleat::kernel]] void slides(at1, std::span<int>& s) {} // error: non-const reference
