kernel void stencil(global const float* u, global float* next, INDEX height, INDEX width) {
    const INDEX x = get_global_id(0), y = get_global_id(1);
    const INDEX i = y * width + x;
    if (y == 0 || x == 0 || y == height - 1 || x == width - 1)
        next[i] = u[i];
    else
        next[i] = 0.2f * (u[i] + u[i - width] + u[i + width] + u[i - 1] + u[i + 1]);
}
