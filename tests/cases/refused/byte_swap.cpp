#include <cstdint>

static unsigned swap_bytes(unsigned v) {
    asm("bswap %0" : "+r"(v)); // error: asm|assembl
    return v;
}

std::int64_t probe(int x, const int* data) { return swap_bytes(static_cast<unsigned>(data[x])); }
