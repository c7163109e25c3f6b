kernel void histogram(global const uchar* pixels, global uint* counts, INDEX n) {
    local uint group_counts[256];
    const INDEX i = get_global_id(0), item = get_local_id(0);
    group_counts[item] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < n) atomic_inc(&group_counts[pixels[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (group_counts[item] != 0) atomic_add(&counts[item], group_counts[item]);
}
