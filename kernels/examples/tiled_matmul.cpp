// c = a * b in the grouped style, as a GPU wants it: each group copies a tile of a and a tile of b
// to local memory, and reads them sixteen times from there.
//
//   cleat run tiled_matmul.cpp a=[[1,2],[3,4],[5,6]] b=[[1,0,2],[0,1,2]]
#include <cleat/kernel.hpp>

constexpr int tile = 16;

[[cleat::kernel]]
void tiled_matmul(cleat::grouped<tile, tile> at, [[cleat::in]] cleat::view<const float, 2> a,
                  [[cleat::in]] cleat::view<const float, 2> b,
                  [[cleat::out]] cleat::view<float, 2> c) {
    cleat::require(a.extent(1) == b.extent(0));
    cleat::require(c.extent(0) == a.extent(0) && c.extent(1) == b.extent(1));
    [[cleat::local]] static float a_tile[tile][tile];
    [[cleat::local]] static float b_tile[tile][tile];

    // Work-items past the edge of c compute nothing, but they load tiles and meet the barriers.
    const auto [row, column] = at.global;
    const auto [y, x] = at.local;
    float sum = 0;
    for (std::int64_t first = 0; first < a.extent(1); first += tile) {
        a_tile[y][x] = row < a.extent(0) && first + x < a.extent(1) ? a(row, first + x) : 0;
        b_tile[y][x] = first + y < b.extent(0) && column < b.extent(1) ? b(first + y, column) : 0;
        at.barrier();
        for (int k = 0; k < tile; ++k) sum += a_tile[y][k] * b_tile[k][x];
        at.barrier();
    }
    if (row < c.extent(0) && column < c.extent(1)) c[at.global] = sum;
}
