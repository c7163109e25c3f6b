// <bit>: counting, rotation and power-of-two functions at several widths, and bit_cast.
#include <bit>
#include <cstdint>

struct halves {
    std::uint16_t low, high;
};

std::int64_t probe(int x, const int* data) {
    const auto word = static_cast<std::uint32_t>(data[x]) * static_cast<std::uint32_t>(x);
    const auto wide = std::uint64_t{word} << x;
    const auto byte = static_cast<std::uint8_t>(word);
    std::uint64_t h = std::rotl(wide, x - 20) ^ std::rotr(word, x) ^ std::rotl(byte, 3);
    h = h * 67 + std::popcount(wide) + 3 * std::countl_zero(word) + 5 * std::countr_zero(wide);
    h = h * 67 + std::countl_one(byte) + 3 * std::countl_zero(byte) + std::bit_width(wide);
    h = h * 67 + std::bit_ceil(word % 5000) + std::bit_floor(word) + std::has_single_bit(byte);
    const auto parts = std::bit_cast<halves>(static_cast<float>(data[x + 1]));
    return static_cast<std::int64_t>(h * 67 + parts.high * 3 + parts.low);
}
