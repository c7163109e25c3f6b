#include <cstdint>

static std::int64_t paths(int steps) {
    if (steps < 2) return 1;
    return paths(steps - 1) + paths(steps - 2); // error: recurs
}

std::int64_t probe(int x, const int* data) { return paths(x % 20) + data[x]; }
