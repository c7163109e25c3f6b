// Forward and backward goto, switch fallthrough and case labels inside a loop.
#include <cstdint>

std::int64_t probe(int x, const int* data) {
    std::int64_t r = 0;
    int attempts = 0;
retry:
    for (int i = 0; i < 4; ++i) {
        for (int j = 0; j < 4; ++j) {
            switch (const int v = data[x + 4 * i + j + attempts]; v & 7) {
            case 0: r += v; [[fallthrough]];
            case 1:
            case 2: r += 3; break;
            default: r -= j; [[fallthrough]];
            case 5: r ^= v; continue;
            case 7:
                if (v > 0) goto found;
            }
            r += i;
        }
    }
    r = -r;
found:
    if (++attempts < 3) goto retry;
    const int* p = data + x;
    int rounds = x / 3 + 1;
    switch (x % 3) {
        do {
            r += *p++;
            [[fallthrough]];
        case 2: r -= 2 * *p++; [[fallthrough]];
        case 1: r += 3 * *p++; [[fallthrough]];
        case 0:;
        } while (--rounds > 0);
    }
    return r;
}
