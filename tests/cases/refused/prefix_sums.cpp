#include <cstdint>

std::int64_t probe(int x, const int* data) {
    int* sums = new int[x + 1]; // error: alloc|new|heap
    sums[0] = data[0];
    for (int i = 1; i <= x; ++i) sums[i] = sums[i - 1] + data[i];
    const int result = sums[x] - sums[x / 2];
    delete[] sums; // error: heap
    return result;
}
