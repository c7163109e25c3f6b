// Implicit and explicit conversions among bool, narrow integers, 64-bit integers and floats.
#include <cstdint>

std::int64_t probe(int x, const int* data) {
    const int v = data[x] * 77;
    const signed char tiny = static_cast<signed char>(v);
    const unsigned short half_word = static_cast<unsigned short>(v);
    const bool flag = v & 0x300;
    const bool from_fraction = static_cast<bool>(0.25f * static_cast<float>(x % 3));
    short narrow = static_cast<short>(data[x + 1]);
    narrow *= 301;
    int scaled = data[x + 2];
    scaled *= 0.75;
    const int truncated = static_cast<int>(static_cast<float>(v) * 0.125f);
    const float rounded = static_cast<float>(16777217 + 2 * x);
    const std::int64_t zero_extended = static_cast<unsigned>(data[x + 3]);
    const unsigned common = data[x + 4] + 5u;
    return zero_extended + tiny + half_word * 3 + (flag + from_fraction) * 100003 + narrow * 5 +
           scaled * 7 + truncated + static_cast<std::int64_t>(rounded) + common / 3;
}
