// Range-for over arrays, a braced list and a sentinel range, with structured bindings.
// Needs the global namespace.
#include <cstdint>
#include <initializer_list>
#include <utility>

struct digit {
    int rest;
    template <std::size_t I>
    int get() const {
        return I ? rest / 10 : rest % 10;
    }
};
template <>
struct std::tuple_size<digit> {
    static constexpr std::size_t value = 2;
};
template <std::size_t I>
struct std::tuple_element<I, digit> {
    using type = int;
};

struct digits {
    struct done {};
    int rest;
    digit operator*() const { return {rest}; }
    void operator++() { rest /= 10; }
    bool operator!=(done) const { return rest != 0; }
};
static digits begin(digits d) { return d; }
static digits::done end(digits) { return {}; }

struct term {
    int weight, offset;
};
constexpr term terms[] = {{3, 4}, {-5, 6}};

std::int64_t probe(int x, const int* data) {
    int grid[2][3];
    for (int n = x; auto& row : grid)
        for (int& cell : row) cell = data[n++];
    auto [a, b, c] = grid[0];
    for (auto& [first, middle, last] : grid) first += middle * last;
    std::int64_t r = a + 3 * b + 5 * c;
    for (const auto& [weight, offset] : terms) r += weight * data[x + offset];
    for (int v : {x, grid[0][0], grid[1][x % 3]}) r = r * 5 + v;
    for (auto [low, higher] : digits{data[x] * 13}) {
        if (low == 0) continue;
        r = r * 10 + low - higher;
    }
    return r;
}
