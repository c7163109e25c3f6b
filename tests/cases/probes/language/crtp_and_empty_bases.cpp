// CRTP through an empty base, a no_unique_address member and reused tail padding.
#include <cstdint>

template <class Derived>
struct reducer {
    int prepare(int v) const { return v; }
    std::int64_t run(const int* first, int count) {
        Derived& self = static_cast<Derived&>(*this);
        for (int i = 0; i < count; ++i) self.take(self.prepare(first[i]));
        return self.result;
    }
};
struct shifting {
    int apply(int v) const { return v + 19; }
};
struct summer : reducer<summer> {
    std::int64_t result;
    [[no_unique_address]] shifting shift;
    void take(int v) { result += shift.apply(v); }
};

struct threshold {
    threshold(int f, char k) : floor(f), kind(k) {}
    int floor;
    char kind;
};
struct energy : threshold, reducer<energy> {
    explicit energy(char g) : threshold(0, 'e'), gain(g) {}
    char gain;
    std::int64_t result = 1;
    int prepare(int v) const { return v < floor ? floor : v; }
    void take(int v) { result += v * v * gain + kind; }
};

std::int64_t probe(int x, const int* data) {
    summer s{{}, x + 1, {}};
    static_cast<reducer<summer>&>(s) = {};
    s.shift = {};
    energy e(static_cast<char>(x + 1));
    static_cast<threshold&>(e) = threshold(-10 * x, 't');
    const int sizes = sizeof(s) * 64 + sizeof(e);
    return s.run(data + x, x % 7 + 1) * 3 + e.run(data + 2 * x, 6) + sizes;
}
