// Every error of a file comes in one run, at the user's own line.
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

static int inner(int n) { return n + std::rand(); }                 // error: not available
static int outer(int n) { return n > 0 ? outer(n - 1) : inner(n); } // note: called from 'outer'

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
    sum += once;                                       // error: run time
    sum += std::rand();                                // error: not defined|not available
    std::fprintf(stderr, "%d", x);                     // error: I/O
    int sized[x + 1];                                  // error: size
    if (exported > 0)                                  // error: mutable global
        sum += exported;                               // error: mutable global
    sum += int(data[x] * 1.1L);                        // error: long double
    sum += reinterpret_cast<const base*>(data)->get(); // error: not known
    sum += reinterpret_cast<int (*)()>(std::uintptr_t(data[x]))(); // error: not known
    sum += *reinterpret_cast<const int*>(std::uintptr_t(x) * 4);   // error: integer
    asm("" : "=r"(sum) : "0"(x));                                  // error: assembly
    return sum;
}
