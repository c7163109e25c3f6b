// Literal and computed constexpr tables, at namespace and function scope, read at run time.
#include <cstdint>

constexpr int primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
constexpr signed char stencil[3][3] = {{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}};

struct table {
    std::int64_t value[32];
};
constexpr table make_fibonacci() {
    table t{{0, 1}};
    for (int i = 2; i < 32; ++i) t.value[i] = t.value[i - 1] + t.value[i - 2];
    return t;
}
constexpr table fibonacci = make_fibonacci();

std::int64_t probe(int x, const int* data) {
    static constexpr unsigned short masks[4] = {0x00ff, 0x0f0f, 0x3333, 0xffff};
    int edge = 0;
    for (int i = 0; i < 3; ++i)
        for (int j = 0; j < 3; ++j) edge += stencil[i][j] * data[x + 16 * i + j];
    return fibonacci.value[x / 2] * primes[data[x] & 7] + (edge & masks[x % 4]);
}
