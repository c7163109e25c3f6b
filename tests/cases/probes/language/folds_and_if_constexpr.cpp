// Parameter packs, folds, pack captures, if constexpr, concepts and constant evaluation.
#include <cstdint>
#include <type_traits>

template <class... T>
int left_minus(T... v) {
    return (... - v);
}
template <class... T>
int right_minus(T... v) {
    return (v - ... - 1);
}
template <class... T>
void number(int from, T&... v) {
    ((v += from++), ...);
}
template <int... I>
int gather(const int* p) {
    return ((p[I] * (I + 1)) + ... + sizeof...(I));
}
template <class... T>
auto later(T... v) {
    return [... w = v * 2] { return (w ^ ...); };
}

template <class T>
concept scored = requires(const T& t) { t.score(); };
struct player {
    int points;
    int score() const { return points * 3; }
};

template <class T, class... Rest>
std::int64_t measure(const T& v, const Rest&... rest) {
    if constexpr (sizeof...(rest) > 0)
        return measure(rest...) * 131 + measure(v);
    else if constexpr (scored<T>)
        return measure(v.score()) + 1;
    else if constexpr (std::is_pointer_v<T>)
        return measure(*v) * 2;
    else
        return v;
}

consteval int cube(int n) { return n * n * n; }
constexpr int phase(int v) { return std::is_constant_evaluated() ? v + 1000 : v - 1; }

std::int64_t probe(int x, const int* data) {
    int a = data[x];
    short b = static_cast<short>(data[x + 1]);
    number(x, a, b);
    const player p{a};
    constexpr int early = phase(cube(3));
    return measure(&p, b, data + x, a > 0) + left_minus(a, b, x) * 3 + right_minus(a, b, x) * 5 +
           gather<0, 3, 9>(data + x) + later(a, x, 5)() + early * phase(x);
}
