#include <algorithm>
#include <cstdint>
#include <numeric>
#include <queue>
#include <valarray>
#include <vector>

static std::int64_t digest(const auto& values) {
    std::uint64_t sum = 0;
    for (const auto& each : values) sum = sum * 31 + std::uint64_t(each);
    return std::int64_t(sum);
}

std::int64_t probe_edits(int x, const int* data) {
    std::vector<int> values;
    for (int k = 0; k < x % 20; ++k) values.push_back(data[k]);
    values.insert(values.begin() + std::ssize(values) / 2, data + x, data + x + 3);
    std::erase_if(values, [](int v) { return v % 3 == 0; });
    values.resize(values.size() + 2, 7);
    values.shrink_to_fit();
    return digest(values);
}

std::int64_t probe_nested(int x, const int* data) {
    std::vector<std::vector<short>> rows(3);
    for (int k = 0; k < 10; ++k) rows[(data[x + k] + 1000) % 3].emplace_back(short(k));
    std::vector<std::vector<short>> copy = rows;
    std::swap(copy[0], copy[2]);
    return digest(copy[0]) - digest(rows[1]);
}

std::int64_t probe_bits(int x, const int*) {
    std::vector<bool> is_composite(x + 70);
    for (std::size_t k = 2; k < is_composite.size(); ++k)
        for (std::size_t multiple = 2 * k; multiple < is_composite.size(); multiple += k)
            is_composite[multiple] = true;
    return digest(is_composite);
}

std::int64_t probe_stable_sort(int x, const int* data) {
    std::vector<int> order(20 + x % 9);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](int a, int b) { return data[x + a] % 5 < data[x + b] % 5; });
    return digest(order);
}

std::int64_t probe_priority_queue(int x, const int* data) {
    std::priority_queue<int> waiting(data + x, data + x + 9);
    for (int k = 0; k < 5; ++k) {
        const int top = waiting.top();
        waiting.pop();
        waiting.push(top / 3);
    }
    return waiting.top();
}

std::int64_t probe_valarray(int x, const int* data) {
    const std::valarray<int> values(data + x, 8);
    return (values * values.cshift(1) + 3).sum();
}

std::int64_t probe_static_table(int x, const int*) {
    static const std::vector<int> table{3, 1, 4, 1, 5};
    const std::vector<int> own(5, x);
    return table[x % 5] + own[x % 5];
}
