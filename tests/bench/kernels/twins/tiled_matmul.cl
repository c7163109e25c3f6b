kernel void tiled_matmul(global const float* a, global const float* b, global float* c,
                         INDEX height, INDEX width, INDEX depth) {
    local float a_tile[16][16], b_tile[16][16];
    const INDEX column = get_global_id(0), row = get_global_id(1);
    const INDEX x = get_local_id(0), y = get_local_id(1);
    float sum = 0;
    for (INDEX first = 0; first < depth; first += 16) {
        a_tile[y][x] = row < height && first + x < depth ? a[row * depth + first + x] : 0;
        b_tile[y][x] = first + y < depth && column < width ? b[(first + y) * width + column] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 16; ++k) sum += a_tile[y][k] * b_tile[k][x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (row < height && column < width) c[row * width + column] = sum;
}
