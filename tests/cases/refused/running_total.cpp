#include <cstdint>

int running_total = 0;

std::int64_t probe(int x, const int* data) {
    const int sample = data[x] * 3;
    const int total = running_total += sample; // error: global|mutable|static|non-?const
    return total - sample / 2;
}
