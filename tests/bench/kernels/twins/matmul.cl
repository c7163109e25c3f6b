kernel void matmul(global const float* a, global const float* b, global float* c, INDEX height,
                   INDEX width, INDEX depth) {
    const INDEX x = get_global_id(0), y = get_global_id(1);
    GUARD(y < height && x < width);
    float sum = 0;
    for (INDEX k = 0; k < depth; ++k) sum += a[y * depth + k] * b[k * width + x];
    c[y * width + x] = sum;
}
