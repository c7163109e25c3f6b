#include <cstdint>

static int checked(int v) {
    if (v < 0) throw v;
    return v * 2;
}

std::int64_t probe(int x, const int* data) {
    try { // error: 'try'
        return checked(data[x]);
    } catch (int bad) {
        return x - bad;
    }
}
