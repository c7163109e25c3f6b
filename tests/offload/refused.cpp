// Each line that says "refused" must be, with words that fit what follows.
#include <cleat/algorithms.hpp>
#include <cleat/for_each.hpp>

#include <functional>

using at = cleat::index<1>;
using cleat::for_each;

int setting = 1;

struct shape {
    virtual int area() const { return 1; }

    void fill(const cleat::executor& ex) {
        for_each(ex, 4, [this](at i) { y[i] = area(); }); // refused: dynamic type
        for_each(ex, 4, [this](at i) { raw[i] = 1; });    // refused: 'raw' is a raw pointer
        for_each(ex, 4, [this](at i) { y[i] = flag; });   // refused: bit-field
    }

    std::vector<int> y;
    int* raw = nullptr;
    unsigned flag : 1;
};

struct base {
    int first = 0;
};
struct derived : base {
    int second = 0;
};

// clang-format off
void copies(const cleat::executor& ex, std::vector<int>& y, const base& some, const int& own) {
    for_each(ex, 4, [&](at i) { y[i] = static_cast<const derived&>(some).second; }); // refused: derived
    for_each(ex, 4, [&](at i) { y[i] = &y[i] == &own; }); // refused: compares the address
}

void all(const cleat::executor& ex, std::vector<int>& y, float* p, int n, cleat::buffer<int>& d,
         const std::function<int(int)>& f, int (*g)(int), std::vector<std::vector<int>>& rows) {
    for_each(ex, 4, [=](at i) { p[i] = 1; }); // refused: raw pointer.*std::span\(p, count\)
    for_each(ex, 4, [&](at i) { p[i] = 1; }); // refused: raw pointer
    for_each(ex, 4, [&](at i) { y[i] = f(1); }); // refused: std::function
    for_each(ex, 4, [&](at i) { y[i] = g(1); }); // refused: capture a lambda
    for_each(ex, 4, [&](at i) { y[i] = rows[i][0]; }); // refused: not trivially copyable
    for_each(ex, 4, [&](at i) { d.view()[i] = 1; }); // refused: capture a view of it
    for_each(ex, 4, [&](at i) { y[i] = setting; }); // refused: mutable global
    for_each(ex, 4, [&](at i) { n = 2 * n + y[i]; }); // refused: 'n'
    for_each(ex, 4, [&](at) { y.pop_back(); }); // refused: resizes
    for_each(ex, 4, [n, &y](at i) mutable { y[i] = ++n; }); // refused: own copy of 'n'
    for_each(ex, 4, [y](at i) mutable { y[i] = 1; }); // refused: own copy of 'y'
    cleat::count_if(d, [&](int x) { return x > ++n; }); // refused: any number of times
}
// clang-format on
