// Every error of a file comes in one run, at the user's own line.
#include <algorithm>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <typeinfo>

static bool is_odd(int n);
static bool is_even(int n) { return n == 0 || is_odd(n - 1); }
static bool is_odd(int n) { return n != 0 && is_even(n - 1); } // error: recursively
static int outer(int n) { return is_even(n); }                 // note: called from 'outer'

static int next_id() {
    static int id = 0;
    return ++id; // error: mutable static
}
static int set_by_host = 1;
static int aliased[2];
static int iterated[2];
int exported = 2;
thread_local int per_thread = 3;
extern const int elsewhere;
static int returned, passed, captured;
struct tally {
    mutable int count;
    void add() const { ++count; }
};
static tally with_mutable;
static int& reference() { return returned; }
static void step(int* p) { *p++ = 1; }
void configure() {
    reference() = 1;
    step(&passed);
    int& alias = captured;
    [&](auto v) { alias = v; }(1);
    with_mutable.add();
    set_by_host = 5;
    int* p = aliased;
    p[1] = 1;
    for (auto& each : iterated) each = 2;
}

struct base {
    virtual int get() const;
};
static int first(int count, ...) {
    va_list list;
    va_start(list, count);    // error: va_start
    return va_arg(list, int); // error: variadic
}

std::int64_t probe(int x, const int* data) {
    int sum = outer(x) + next_id() + first(1, x);
    sum += set_by_host;        // error: mutable global
    sum += aliased[x & 1];     // error: mutable global
    sum += iterated[x & 1];    // error: mutable global
    sum += returned;           // error: mutable global
    sum += passed;             // error: mutable global
    sum += captured;           // error: mutable global
    sum += with_mutable.count; // error: mutable global
    sum += exported;           // error: mutable global
    sum += per_thread;         // error: mutable global
    sum += elsewhere;          // error: not defined
    static const int once = x;
    sum += once;                      // error: run time
    sum += std::rand();               // error: not defined|not available
    sum += *std::make_unique<int>(x); // error: heap
    std::free(nullptr);               // error: heap
    sum += std::to_string(x)[0];      // error: heap
    std::fprintf(stderr, "%d", x);    // error: I/O
    int sized[x + 1];                 // error: size
    if (exported > 0)                 // error: mutable global
        sum += exported;              // error: mutable global
    int copy[20];
    std::copy_n(data, 20, copy);
    std::sort(copy, copy + 20);                                    // error: recursively
    sum += int(data[x] * 1.1L);                                    // error: long double
    sum += reinterpret_cast<const base*>(data)->get();             // error: not known
    sum += reinterpret_cast<int (*)()>(std::uintptr_t(data[x]))(); // error: not known
    sum += *reinterpret_cast<const int*>(std::uintptr_t(x) * 4);   // error: integer
    sum += typeid(x).name()[0];                                    // error: type information
    asm("" : "=r"(sum) : "0"(x));                                  // error: assembly
    return sum + copy[0];
}
