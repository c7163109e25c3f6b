kernel void escape_counts(int limit, global int* counts, INDEX height, INDEX width) {
    const INDEX x = get_global_id(0), y = get_global_id(1);
    const float cx = x * (3.0f / width) - 2, cy = y * (3.0f / height) - 1.5f;
    float zx = 0, zy = 0;
    int steps = 0;
    for (; steps < limit && zx * zx + zy * zy <= 4; ++steps) {
        const float next = zx * zx - zy * zy + cx;
        zy = 2 * zx * zy + cy;
        zx = next;
    }
    counts[y * width + x] = steps;
}
