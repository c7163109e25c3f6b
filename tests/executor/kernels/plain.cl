kernel void twice(global const float* x, global float* y) {
    y[get_global_id(0)] = 2 * x[get_global_id(0)];
}
