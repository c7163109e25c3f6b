// Sixteen rounds of a multiply-and-rotate hash of each key.
#include <cleat/kernel.hpp>

#include <bit>

[[cleat::kernel]]
void hash(cleat::index<1> i, std::uint32_t seed, cleat::view<const std::uint32_t> keys,
          cleat::view<std::uint32_t> hashes) {
    std::uint32_t state = seed;
    for (std::uint32_t round = 0; round < 16; ++round) {
        state ^= std::rotl((keys[i] + round) * 0x9e3779b1u, 15) * 0x2c1b3c6du;
        state = std::rotl(state, 13) * 5 + 0x297a2d39u;
    }
    hashes[i] = state ^ state >> 16;
}
