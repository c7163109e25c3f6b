kernel void saxpy(float a, global const float* x, global float* y, INDEX n) {
    const INDEX i = get_global_id(0);
    GUARD(i < n);
    y[i] += a * x[i];
}
