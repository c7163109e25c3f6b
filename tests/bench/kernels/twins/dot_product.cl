kernel void dot_product(global const float* x, global const float* y, global float* result, INDEX n) {
    local float partial[256];
    const INDEX i = get_global_id(0), item = get_local_id(0);
    partial[item] = i < n ? x[i] * y[i] : 0;
    for (int stride = 128; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < stride) partial[item] += partial[item + stride];
    }
    if (item == 0) {
        volatile global uint* bits = (volatile global uint*)result;
        uint old;
        do old = *bits;
        while (atomic_cmpxchg(bits, old, as_uint(as_float(old) + partial[0])) != old);
    }
}
