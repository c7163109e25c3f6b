#include <cstdint>
#include <deque>
#include <forward_list>
#include <list>
#include <queue>
#include <stack>

static std::int64_t digest(const auto& values) {
    std::uint64_t sum = 0;
    for (const auto& each : values) sum = sum * 31 + std::uint64_t(each);
    return std::int64_t(sum);
}

std::int64_t probe_list(int x, const int* data) {
    std::list<int> values(data + x, data + x + 6);
    std::list<int> others(x % 3, 5);
    values.swap(others);
    values.splice(values.begin(), others, std::next(others.begin()), others.end());
    values.reverse();
    values.pop_front();
    const std::int64_t before = digest(values);
    values.sort();
    values.unique();
    return before ^ digest(values) ^ digest(others);
}

std::int64_t probe_forward_list(int x, const int* data) {
    std::forward_list<int> values;
    for (int k = 0; k < 9; ++k) values.push_front(data[x + k]);
    values.remove_if([](int v) { return v % 4 == 0; });
    values.sort();
    return digest(values);
}

std::int64_t probe_deque(int x, const int* data) {
    std::deque<std::int64_t> values;
    for (int k = 0; k < 90 + x; ++k) {
        if (data[k] % 2)
            values.push_front(k);
        else
            values.push_back(data[k]);
    }
    values.pop_back();
    return digest(values) ^ values[x];
}

std::int64_t probe_adaptors(int x, const int* data) {
    std::queue<int> waiting;
    std::stack<int> done;
    for (int k = 0; k < 7; ++k) waiting.push(data[x + k]);
    for (; waiting.size() > std::size_t(x % 5); waiting.pop()) done.push(waiting.front());
    return done.top() * 10 + std::int64_t(done.size());
}
