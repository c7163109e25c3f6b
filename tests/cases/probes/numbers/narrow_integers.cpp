// Reals become narrow integers by dropping the fraction, up to each end of the type's range.
#include <cstdint>
#include <limits>

template <class Narrow>
std::int64_t at_both_ends(int x) {
    const float fraction = static_cast<float>(x) / 64;
    const float below = static_cast<float>(std::numeric_limits<Narrow>::min()) - fraction;
    const float above = static_cast<float>(std::numeric_limits<Narrow>::max()) + fraction;
    return std::int64_t{static_cast<Narrow>(below)} * 100'000 + static_cast<Narrow>(above);
}

std::int64_t probe_int8(int x, const int*) { return at_both_ends<std::int8_t>(x); }
std::int64_t probe_uint8(int x, const int*) { return at_both_ends<std::uint8_t>(x); }
std::int64_t probe_int16(int x, const int*) { return at_both_ends<std::int16_t>(x); }
std::int64_t probe_uint16(int x, const int*) { return at_both_ends<std::uint16_t>(x); }
