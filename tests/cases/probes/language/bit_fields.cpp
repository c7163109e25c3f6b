// Signed, unsigned, bool, enum and 64-bit bit-fields: truncation, promotion and updates.
#include <cstdint>

enum class color : unsigned { red, green, blue, black };
struct record {
    unsigned small : 3;
    int delta : 7;
    bool flag : 1;
    color shade : 2;
    unsigned : 0;
    std::uint64_t stamp : 40;
    std::int64_t offset : 20 = -3;
};

std::int64_t probe(int x, const int* data) {
    record r{};
    const int stored = (r.delta = data[x]);
    r.small = x;
    const int before = r.small++;
    r.delta += 50;
    r.flag = data[x + 1] & 6;
    r.shade = static_cast<color>(x / 4 % 4);
    r.stamp = static_cast<std::uint64_t>(data[x + 2]);
    r.offset *= data[x + 3] * 500;
    const record copy = r;
    const std::int64_t stamp = copy.stamp;
    return stamp + copy.offset * 3 + copy.delta * 5 + (copy.small - 8) / 2 * 7 + copy.flag * 11 +
           static_cast<int>(copy.shade) * 13 + stored * 17 + before * 19 +
           static_cast<int>(sizeof(record));
}
