// std::tuple and <utility>: tie, apply, tuple_cat, reference elements, pair, swap and exchange.
#include <cstdint>
#include <tuple>
#include <utility>

static std::tuple<int, short, bool> split(int v) {
    return {v / 10, static_cast<short>(v % 10), v < 0};
}

std::int64_t probe(int x, const int* data) {
    int a = 0, b = x;
    bool negative = false;
    std::tie(a, std::ignore, negative) = split(data[x]);
    for (int i = 0; i < 4; ++i) a = std::exchange(b, a + b);
    std::pair<int, std::int64_t> p{data[x], a};
    auto q = std::make_pair(data[x + 1], std::int64_t{5});
    if (q < p) std::swap(p, q);
    const auto joined = std::tuple_cat(split(q.first), std::make_tuple(p.second));
    const auto fold = [](auto... v) {
        std::int64_t h = 0;
        ((h = h * 211 + v), ...);
        return h;
    };
    const std::tuple<const int&, int&> links(data[x + 2], b);
    std::get<1>(links) += std::get<0>(links);
    return std::apply(fold, joined) * 4 + 2 * (split(data[x]) < split(data[x + 3])) + negative +
           b * std::get<short>(joined);
}
