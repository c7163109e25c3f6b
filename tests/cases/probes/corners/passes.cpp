// Lifetimes, nulls, loop counts and bits that the passes must keep.
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>

std::int64_t probe_pointer_to_counter(int x, const int* data) {
    int other = 7;
    int* p = &other;
    int i = 0;
    for (; i < x; ++i)
        if (data[i] > 0) p = &i;
    return *p;
}

std::int64_t probe_declaration_jumped_over(int x, const int* data) {
    int other = 7;
    int* p = &other;
    if (data[x] & 1) goto done;
    int a;
    a = data[x + 1];
    if (data[x + 2] > 0) p = &a;
done:
    return *p;
}

std::int64_t probe_null_from_memset(int x, const int*) {
    int a = x;
    int* slots[4];
    std::memset(slots, 0, sizeof slots);
    slots[x & 3] = &a;
    int used = 0;
    for (int k = 0; k < 4; ++k)
        if (slots[k]) ++used;
    return used;
}

std::int64_t probe_null_from_integer(int x, const int*) {
    int a = x;
    const auto bits =
        x & 1 ? reinterpret_cast<std::uintptr_t>(&a) : reinterpret_cast<std::uintptr_t>(nullptr);
    int* p = reinterpret_cast<int*>(bits);
    return p ? 1 : 2;
}

struct short_sum {
    int total = 0;
    explicit short_sum(const int* p) {
        struct {
            const int* end;
        } range{p + 2};
        for (int k = 0; k < 4 && p != range.end; ++k, ++p) total += *p;
    }
};
std::int64_t probe_end_of_moving_pointer(int x, const int* data) {
    return short_sum(data + x).total;
}

struct triple {
    int a, b, c;
};
struct packet {
    const int* source;
    union {
        triple bare;
        struct {
            int header;
            triple body;
        } framed;
    };
};
std::int64_t probe_overlapping_copy(int x, const int* data) {
    packet p;
    p.source = data;
    p.bare = {x, x + 1, x + 2};
    p.framed.body = [](triple copy) { return copy; }(p.bare);
    return p.framed.body.a * 10000 + p.framed.body.b * 100 + p.framed.body.c;
}

std::int64_t probe_signalling_nan(int, const int*) {
    float f = std::numeric_limits<float>::signaling_NaN();
    return std::bit_cast<std::uint32_t>(f);
}
