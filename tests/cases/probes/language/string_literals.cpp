// String literals: escapes, embedded nulls, wide forms, tables of pointers and private copies.
#include <cstdint>

constexpr const char* names[] = {"zero", "one", "t\"w\\o", "what?\?/",
                                 ("\xff\x01"
                                  "a\n")};

static std::uint64_t hash(const char* s) {
    std::uint64_t h = 5381;
    while (*s) h = h * 33 + static_cast<unsigned char>(*s++);
    return h;
}

std::int64_t probe(int x, const int* data) {
    char text[12] = "kernel";
    text[x % 7] = "0123456789abcdef"[data[x] & 15];
    const char* verdict = data[x + 1] < 0 ? "negative" : R"(not "\n" negative)";
    const char gap[] = "ab\0cd";
    std::uint64_t h = hash(text) + 3 * hash(names[x % 5]) + 5 * hash(verdict);
    h += gap[x % 6] * sizeof(gap) + u"\u00e9\u4e16z"[x % 3] + U"\U0001f600y"[x % 2];
    return static_cast<std::int64_t>(h + u8"\u00df"[x % 2]);
}
