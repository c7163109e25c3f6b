kernel void row_sums(global const float* a, global float* total, INDEX rows, INDEX n) {
    const INDEX i = get_global_id(0);
    float sum = 0;
    for (INDEX k = 0; k < n; ++k) sum += a[i * n + k];
    total[i] = sum;
}
