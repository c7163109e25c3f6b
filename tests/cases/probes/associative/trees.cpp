#include <cstdint>
#include <map>
#include <set>
#include <string>

std::int64_t probe_set(int x, const int* data) {
    std::set<int> keys;
    std::uint64_t sum = 0;
    for (int k = 0; k < 100; ++k) {
        const auto [at, is_new] = keys.insert(data[(x + k * k) % 256] % (5 + x / 2));
        if (!is_new) keys.erase(at);
        if (!keys.empty()) sum = sum * 3 + *keys.begin() + *keys.rbegin();
    }
    for (auto at = keys.rbegin(); at != keys.rend(); ++at) sum = sum * 7 + *at;
    for (; !keys.empty(); keys.erase(keys.begin())) sum = sum * 5 + *keys.begin();
    return std::int64_t(sum);
}

std::int64_t probe_map(int x, const int* data) {
    std::map<int, std::int64_t> totals;
    for (int k = 0; k < 20; ++k) totals[data[x + k] % 7] += k;
    const std::map<int, std::int64_t> copy = totals;
    std::int64_t sum = 0;
    for (auto at = copy.lower_bound(-2); at != copy.end(); ++at)
        sum = sum * 9 + at->first * at->second;
    return sum;
}

std::int64_t probe_multimap(int x, const int* data) {
    std::multimap<int, const int*> places;
    for (int k = 0; k < 12; ++k) places.emplace(data[x + k] % 3, &data[k]);
    std::int64_t sum = 0;
    for (auto [at, end] = places.equal_range(1); at != end; ++at) sum = sum * 3 + *at->second;
    return sum;
}

std::int64_t probe_multiset(int x, const int* data) {
    std::multiset<char> letters;
    for (int k = 0; k < 15; ++k) letters.insert(char('a' + (data[x + k] & 3)));
    letters.erase('b');
    return std::int64_t(letters.count('a') * 100 + letters.size());
}

std::int64_t probe_string_keys(int x, const int* data) {
    std::map<std::string, int> counts;
    for (int k = 0; k < 8; ++k) ++counts[std::string(10 + 4 * (data[x + k] & 3), 'k')];
    return counts.begin()->second * 100 + std::int64_t(counts.rbegin()->first.size());
}
