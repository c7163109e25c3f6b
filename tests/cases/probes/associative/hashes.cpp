// The order of the elements is the host's too.
#include <cstdint>
#include <unordered_map>
#include <unordered_set>

std::int64_t probe_set(int x, const int* data) {
    std::unordered_set<int> keys;
    if (x % 4 == 1) keys.reserve(x);
    if (x % 4 == 2) keys.max_load_factor(0.3f);
    for (int k = 0; k < x + 5; ++k) keys.insert(data[k]);
    keys.erase(data[3]);
    std::uint64_t sum = keys.bucket_count();
    for (const int key : keys) sum = sum * 31 + key;
    return std::int64_t(sum);
}

std::int64_t probe_map(int x, const int* data) {
    std::unordered_map<float, int> counts;
    for (int k = 0; k < 20; ++k) counts[float(data[x + k] % 16)] += k;
    std::uint64_t sum = 0;
    for (const auto& [key, count] : counts) sum = sum * 31 + int(key) * count;
    return std::int64_t(sum);
}

std::int64_t probe_multimap(int x, const int* data) {
    std::unordered_multimap<int, int> values;
    for (int k = 0; k < 16; ++k) values.emplace(data[x + k] % 4, k);
    std::int64_t sum = 0;
    for (auto [at, end] = values.equal_range(1); at != end; ++at) sum = sum * 3 + at->second;
    return sum;
}

std::int64_t probe_multiset(int x, const int* data) {
    const std::unordered_multiset<int> values{data[x] % 2, data[x + 1] % 2, data[x + 2] % 2};
    return std::int64_t(values.count(0));
}
