kernel void hash(uint seed, global const uint* keys, global uint* hashes, INDEX n) {
    const INDEX i = get_global_id(0);
    const uint key = keys[i];
    uint state = seed;
    for (uint r = 0; r < 16; ++r) {
        state ^= rotate((key + r) * 0x9e3779b1u, 15u) * 0x2c1b3c6du;
        state = rotate(state, 13u) * 5 + 0x297a2d39u;
    }
    hashes[i] = state ^ state >> 16;
}
