// Nested structs with padding, passed, returned and assigned by value.
#include <cstdint>

struct point {
    short x;
    int y;
};
struct box {
    char tag;
    point low, high;
    std::int64_t weight;
    bool open;
};

static box grow(box b, point p) {
    if (p.x < b.low.x) b.low.x = p.x;
    if (p.y < b.low.y) b.low.y = p.y;
    if (p.x > b.high.x) b.high.x = p.x;
    if (p.y > b.high.y) b.high.y = p.y;
    b.weight += p.x * p.y;
    b.open = !b.open;
    return b;
}

std::int64_t probe(int x, const int* data) {
    const box start{'b', {0, 0}, {1, 1}, x, false};
    box b = start;
    for (int i = 0; i <= x % 5; ++i)
        b = grow(b, {static_cast<short>(data[x + i]), data[x + i + 100]});
    const box* p = &b;
    return (p->high.x - p->low.x) * (b.high.y - b.low.y) + b.weight - 3 * start.weight + b.open +
           b.tag * static_cast<int>(sizeof(box));
}
