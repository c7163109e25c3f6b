// Tagged and anonymous unions: changing the active member and copying the whole object.
#include <cstdint>

struct span16 {
    short low, high;
};
struct value {
    enum { wide, real, range, bytes } kind;
    union {
        std::int64_t w;
        float f;
        span16 r;
        unsigned char b[3];
    };
};

static value make(int kind, int v) {
    value out{value::wide, {v * std::int64_t{100000007}}};
    if (kind == 1) out = {value::real, {.f = static_cast<float>(v) * 0.25f}};
    if (kind == 2) out = {value::range, {.r = {static_cast<short>(v), 1200}}};
    if (kind == 3) {
        out.kind = value::bytes;
        for (int i = 0; i < 3; ++i) out.b[i] = static_cast<unsigned char>(v >> (3 * i));
    }
    return out;
}

std::int64_t probe(int x, const int* data) {
    value items[3];
    for (int i = 0; i < 3; ++i) items[i] = make((x + i) % 4, data[x + i]);
    std::int64_t sum = 0;
    for (value v : items) {
        sum *= 3;
        if (v.kind == value::wide) sum += v.w;
        if (v.kind == value::real) sum += static_cast<int>(v.f * 8);
        if (v.kind == value::range) sum += v.r.high - v.r.low;
        if (v.kind == value::bytes) sum += v.b[0] + v.b[1] * v.b[2];
    }
    return sum;
}
