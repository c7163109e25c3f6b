// Conditional, assignment, pre-increment and comma expressions used as lvalues.
#include <cstdint>

struct point {
    int x, y;
};
static void twice(int& v) { v *= 2; }

std::int64_t probe(int x, const int* data) {
    int a = data[x], b = data[x + 1], c = x, count = 0;
    (a < b ? a : b) += 100;
    (x % 3 == 0 ? a : x % 3 == 1 ? b : c) = data[x + 2];
    (c += 5) *= 3;
    ++ ++a;
    (++count, b) -= 7;
    twice(c = c + a);
    twice(--b);
    int* where = &(x & 4 ? (++count, a) : ++c);
    *where ^= 0x30;
    point p{a, b}, q{b, c};
    (x & 8 ? p : q).y += count;
    (x & 16 ? p : q) = {p.y, q.y};
    return (((p.x * std::int64_t{1009} + p.y) * 1009 + q.x) * 1009 + q.y) * 3 + count;
}
