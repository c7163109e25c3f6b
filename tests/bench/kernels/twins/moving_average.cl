kernel void moving_average(global const float* signal, global float* mean, INDEX n) {
    local float window[72];
    const INDEX i = get_global_id(0), item = get_local_id(0);
    for (INDEX k = item; k < 72; k += 64)
        window[k] = signal[clamp(i - item - 4 + k, (INDEX)0, n - 1)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i >= n) return;
    float sum = 0;
    for (int k = 0; k < 9; ++k) sum += window[item + k];
    mean[i] = sum / 9;
}
