// Where OpenCL C's integers differ from C++'s, and the compiler's builtins.
#include <bit>
#include <cctype>
#include <compare>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <utility>

static std::int64_t mix(std::int64_t seed, auto... values) {
    auto hash = std::uint64_t(seed);
    ((hash = hash * 1000003 ^ std::uint64_t(values)), ...);
    return std::int64_t(hash);
}

std::int64_t probe_widths(int x, const int* data) {
    const char c = char(data[x]);
    const long long lowest = x & 1 ? std::numeric_limits<long long>::min() : -2147483647 - 1;
    const std::size_t size = std::size_t(-1) / (x + 1);
    enum class tiny : std::int8_t { low = -128 };
    bool stored[2] = {bool(data[x] & 256), bool(0.25f * x)};
    stored[0] += 2;
    unsigned char byte = 250;
    byte += x;
    short half = short(data[x] * 99);
    half >>= 1;
    return mix(c, lowest, lowest < 0u, size, sizeof('a'), sizeof(1 < 2), alignof(double),
               tiny(x * 4) < tiny{}, stored[0] + stored[1], byte, half, ~byte, -byte, wchar_t(-x),
               char16_t(-x), u8"é"[x & 1], U"a😀"[x & 1], 1LL << x % 63, data[x] << 22, -1 < 1u,
               data[x] / 7, data[x] % 7, std::abs(data[x]) - 2000, std::labs(-x) - 70,
               std::div(data[x], 9).rem, std::lldiv(data[x], -4).quot);
}

std::int64_t probe_wide(int x, const int* data) {
    using wide = __int128;
    using natural = unsigned __int128;
    const wide a = (wide(data[x]) << 90) + data[x + 1] * 0x1234567890abLL;
    natural b = natural(0x9e3779b97f4a7c15ULL) * (0xfedcba9876543210ULL + x);
    b ^= b >> 2 * x;
    b++;
    wide c = -a;
    c %= wide(x + 3) << 40;
    int narrow = 5;
    narrow += c;
    return mix(0, a >> 64, a, b >> 64, b / (x + 1), a / -12345 >> 30, c, a < c, (a <=> 0) > 0, !a,
               ~b >> 70, narrow, std::bit_cast<std::uint64_t>(double(a)),
               std::bit_cast<std::uint32_t>(float(b)), wide(data[x] * 1e25) >> 50);
}

std::int64_t probe_builtins(int x, const int* data) {
    const auto u = unsigned(data[x]) * 2654435761u | 16;
    const std::uint64_t w = std::uint64_t(u) << x % 28;
    int sum;
    unsigned char difference;
    std::int64_t product;
    const bool a = __builtin_add_overflow(u, data[x], &sum),
               b = __builtin_sub_overflow(x, 9, &difference);
    const bool c = __builtin_mul_overflow(w, data[x], &product);
    return mix(a, b, c, sum, difference, product, __builtin_clz(u), __builtin_ctzll(w),
               __builtin_popcountl(w), __builtin_parity(u), __builtin_ffs(x),
               __builtin_clrsb(data[x]), __builtin_bswap16(std::uint16_t(u)), __builtin_bswap64(w),
               std::rotl(std::uint8_t(u), -x), std::rotr(w, x), std::countl_one(std::uint16_t(u)),
               std::bit_ceil(unsigned(x)), std::countr_zero(unsigned(x)), __builtin_expect(x, 0),
               std::gcd(data[x], 360), std::lcm(x, 12), std::midpoint(data[x], x),
               std::cmp_less(data[x], u), std::in_range<std::int8_t>(data[x]));
}

std::int64_t probe_characters(int x, const int*) {
    std::int64_t hash = 0;
    for (int c = 4 * x - 1; c < 4 * x + 4; ++c)
        hash = mix(hash, !std::isalnum(c), !std::isalpha(c), !std::isblank(c), !std::iscntrl(c),
                   !std::isdigit(c), !std::isgraph(c), !std::islower(c), !std::isprint(c),
                   !std::ispunct(c), !std::isspace(c), !std::isupper(c), !std::isxdigit(c),
                   std::tolower(c), std::toupper(c));
    return hash;
}

std::int64_t probe_extensions(int x, const int* data) {
    const int value = ({
        int t = data[x];
        t * 2;
    });
    int kept = x;
    asm("" : "+r"(kept));
    switch (x) {
    case 3 ... 9: return value;
    default: return (x % 3 ?: -4) + kept;
    }
}
