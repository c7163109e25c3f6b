#include <cstdint>
#include <vector>

std::int64_t probe(int x, const int* data) {
    const std::vector<int> window(data, data + x + 1); // error: alloc|new|heap
    std::int64_t sum = 0;
    for (int v : window) sum = sum / 2 + v;
    return sum; // error: heap
}
