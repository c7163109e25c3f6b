#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

static std::int64_t digest(const auto& values) {
    std::uint64_t sum = 0;
    for (const auto& each : values) sum = sum * 31 + std::uint64_t(each);
    return std::int64_t(sum);
}

std::int64_t probe_edits(int x, const int* data) {
    std::string text = "value " + std::to_string(data[x]);
    for (int k = 0; k < x % 6; ++k) text += ", and more";
    text.insert(2, 3, '-');
    text.replace(text.find('e'), 2, "<replaced>");
    return digest(text.substr(1)) + (text < "va---lu=");
}

std::int64_t probe_words(int x, const int* data) {
    std::vector<std::string> words;
    for (int k = 0; k < 5; ++k)
        words.emplace_back(1 + (data[x + k] + 1000) % 24, char('a' + (data[k + 2 * x] & 7)));
    std::sort(words.begin(), words.end());
    return digest(words[x % 5]) ^ std::int64_t(std::hash<std::string>()(words[0]));
}

std::int64_t probe_wide(int x, const int*) {
    std::u32string text(x % 7, U'x');
    text.append(U"\u4e16\u754c");
    return digest(text);
}
