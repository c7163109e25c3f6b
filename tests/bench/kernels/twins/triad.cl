// STREAM's triad, which measures the memory's bandwidth.
kernel void triad(global float* a, global const float* b, global const float* c) {
    const size_t i = get_global_id(0);
    vstore4(vload4(i, b) + 3 * vload4(i, c), i, a);
}
