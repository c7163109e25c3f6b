// Overloaded arithmetic, increment, subscript, call, arrow, conversion and comparison operators.
#include <compare>
#include <cstdint>

struct pair2 {
    int a, b;
    pair2& operator+=(pair2 o) { return *this = {a + o.a, b + o.b}; }
    pair2 operator-() const { return {-a, -b}; }
    pair2& operator++() { return *this += {1, 2}; }
    pair2 operator++(int) {
        const pair2 old = *this;
        ++*this;
        return old;
    }
    int& operator[](int i) { return i ? b : a; }
    int operator()(int t) const { return a * t + b; }
    explicit operator bool() const { return a > b; }
    auto operator<=>(const pair2&) const = default;
    friend pair2 operator+(pair2 l, pair2 r) { return l += r; }
    friend pair2 operator*(int k, pair2 p) { return {k * p.a, k * p.b}; }
};
struct handle {
    pair2* target;
    pair2* operator->() const { return target; }
};

std::int64_t probe(int x, const int* data) {
    pair2 p{data[x] % 3, data[x + 1]};
    const pair2 q = p++;
    pair2 s = 3 * q + -p;
    s[x & 1] += x;
    handle { &s } -> b -= 4;
    const pair2 other{x % 3, data[x + 2]};
    const int order = (p < other) + 2 * (q >= other) + 4 * (p.a == other.a) + 8 * (p != q);
    return (s(1000) * std::int64_t{2} + (s ? 1 : 0)) * 16 + order;
}
