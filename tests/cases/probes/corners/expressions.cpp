// Expressions whose meaning in C++ is not their meaning in C.
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <utility>

struct triple {
    int a, b, c;
};
static triple rotated(const triple& t) { return {t.b, t.c, t.a}; }
static int poke(int& v) { return v += 10; }

std::int64_t probe_self_assignment(int x, const int* data) {
    triple t{x, data[x], 3};
    t = {t.c, t.a, t.b};
    t = rotated(t);
    t = triple{t.b, t.a, poke(t.c)};
    std::array<triple, 2> both{t, rotated(t)};
    both = {both[1], both[0]};
    std::swap(both[x & 1], both[x >> 1 & 1]);
    int cells[4] = {1, 0, 3, 2}, k = x & 1;
    cells[cells[k]] += cells[k];
    cells[k++] = k;
    const int before = (k += 1) << poke(k) % 3;
    const triple listed{k, poke(k), k};
    return both[0].a + both[1].b * 7 + both[0].c * 49 + cells[0] + cells[1] * 5 + cells[2] +
           before + listed.a * listed.c;
}

std::int64_t probe_loop_carried(int x, const int* data) {
    int a = 0, b = 1, older = -1;
    int* target = &a;
    const int* last = nullptr;
    for (int k = 0; k < x % 9; ++k) {
        const int saved = *target;
        older = std::exchange(a, std::exchange(b, a + b));
        target = k & 1 ? &a : &b;
        *target += saved;
        if (data[k] > 0) last = data + k;
    }
    int n = x;
    do {
        if (n % 3 == 0) continue;
        older += n;
    } while (n-- > 60);
    return a + b * 100 + older * 10000 + (last ? last - data : -1);
}

union word {
    std::uint32_t whole;
    float real;
    struct {
        std::uint16_t low, high;
    };
    std::uint8_t bytes[4];
    bool truth;
};
struct tagged {
    char kind = 1;
    union {
        std::int64_t big = 7;
        short small[3];
    };
};

std::int64_t probe_punning(int x, const int* data) {
    word w{std::uint32_t(data[x])};
    w.bytes[x & 3] ^= 0x55;
    w.high += 3;
    word copy = w;
    copy.real = float(x);
    tagged t, u{2, {}};
    if (x & 1) t.small[0] = 1, t.small[1] = 2, t.small[2] = short(x);
    const auto halves = std::bit_cast<std::array<std::uint16_t, 4>>(double(data[x]));
    const auto back = std::bit_cast<triple>(std::array{x, 2, 3});
    const auto* bytes = reinterpret_cast<const std::byte*>(&back);
    bool truth;
    const char one = x & 1;
    std::memcpy(&truth, &one, 1);
    return w.whole + copy.high + (x & 1 ? t.small[2] : t.big) + u.big + halves[3] +
           std::to_integer<int>(bytes[offsetof(triple, a)] << 1) + truth +
           std::bit_cast<char>(x > 5);
}

template <class T>
class small_vector {
public:
    void push(const T& item) { new (room_ + sizeof(T) * size_++) T(item); }
    T& operator[](int k) { return *std::launder(reinterpret_cast<T*>(room_) + k); }
    int size() const { return size_; }

private:
    alignas(T) std::byte room_[4 * sizeof(T)];
    int size_ = 0;
};

std::int64_t probe_raw_storage(int x, const int* data) {
    small_vector<std::pair<const int*, double>> items;
    const int own = 5;
    for (int k = 0; k <= x % 4; ++k) items.push({k & 1 ? &own : data + x, k * 0.5});
    auto copy = items;
    copy[0].second += 8;
    return *copy[copy.size() - 1].first + std::int64_t(2 * (copy[0].second + items[x % 4].second));
}

struct proxy {
    int& target;
    proxy& operator=(int v) { return target = v * 2, *this; }
    operator int() const { return target / 2; }
    const proxy* operator->() const { return this; }
    friend int operator,(proxy p, int v) { return p.target - v; }
    friend bool operator&&(proxy p, int v) { return p.target > v; }
    int get() const& { return 1; }
    int get() && { return 2; }
};
template <std::integral auto Value>
constexpr int constant = Value * 2;
constexpr int operator""_dozen(unsigned long long n) { return int(12 * n); }
static int defaulted(int a, const triple& t = {1, 2, 3}) { return a + t.c; }
struct defaults {
    int a, b = a * 2, c[2] = {a, b};
    const int& same = b;
};

std::int64_t probe_overloading(int x, const int* data) {
    int cell = 0;
    proxy p{cell};
    p = data[x];
    const defaults d{x}, list[2] = {{1}, {.a = 2, .b = x}};
    const int clipped = x > 3 ? cell : cell = 1;
    const triple parenthesised(x, 2);
    return (p, 3) + (p && x) + p->target + p.get() + proxy{cell}.get() + constant<'a'> + 2_dozen +
           defaulted(p) + d.c[1] + d.same + list[1].same + list[x & 1].c[1] + parenthesised.c +
           x[data] + clipped;
}

struct sealed {
    const int fixed;
    int cells[2];
    mutable int reads;
    int read() const { return fixed + ++reads; }
};
static sealed seal(int v) { return {v, {v + 1, v + 2}, 0}; }

std::int64_t probe_temporaries(int x, const int*) {
    const sealed s = seal(x);
    constexpr sealed shared{1, {}, 0};
    volatile int spill = x;
    spill = spill + 1;
    s.read(), shared.read();
    int grid[3][4]{};
    for (auto& row : grid)
        for (int& each : row) each = x++;
    const char text[8] = "ab\0c";
    return s.read() + shared.read() + seal(x).cells[x & 1] + spill + (&grid[1])[1][x & 3] +
           text[x & 7] + __func__[x & 7];
}
