kernel void transpose(global const float* matrix, global float* turned, INDEX height, INDEX width) {
    const INDEX x = get_global_id(0), y = get_global_id(1);
    turned[y * width + x] = matrix[x * height + y];
}
