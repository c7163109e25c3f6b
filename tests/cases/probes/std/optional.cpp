// std::optional: construction, emplace, reset, value_or, checked access and comparison.
#include <cstdint>
#include <optional>

struct match {
    int index, value;
};

static std::optional<match> first_above(const int* p, int count, int limit) {
    for (int i = 0; i < count; ++i)
        if (p[i] > limit) return match{i, p[i]};
    return std::nullopt;
}

std::int64_t probe(int x, const int* data) {
    const auto found = first_above(data + x, 4, 400);
    std::optional<int> a, b = data[x + 5];
    if (found) a.emplace(found->value + found.value().index);
    if (x % 5 == 0) b.reset();
    if (x % 3 == 0) a.swap(b);
    const int order = (a < b) + 2 * (a == std::nullopt) + 4 * (b > 0);
    return (a.value_or(-x) * std::int64_t{2003} + (b.has_value() ? *b : 7)) * 8 + order;
}
