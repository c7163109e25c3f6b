// Aggregate, designated, parenthesized and value initialization with default member values.
#include <cstdint>

struct range {
    int low = -4, high = low + 10;
};
struct options {
    int id;
    range window;
    int taps[4] = {1, id, window.high};
    bool enabled = id % 2 == 0;
};
struct extended : range {
    short extra[2];
};
struct plain {
    int a, b;
};

static std::int64_t digest(const options& o) {
    std::int64_t r = o.id * 3 + o.window.low * 5 + o.window.high * 7 + o.enabled;
    for (int t : o.taps) r = r * 3 + t;
    return r;
}

std::int64_t probe(int x, const int* data) {
    const options a{.id = x, .window = {.low = data[x]}};
    const options b{.id = data[x + 1], .window = {}, .taps = {x}, .enabled = true};
    const extended e{{x}, {7}};
    const range many[3] = {{data[x + 2], 1}, {x}};
    const plain zero = plain();
    const plain round(x, data[x + 3]);
    return digest(a) * 11 + digest(b) + e.high * e.extra[x & 1] + many[x % 3].high * 13 + zero.b +
           round.a * round.b;
}
