// Rusticl 22.3 takes a fence for a barrier, and ends a group when its first work-items end. The
// result should be [64]:
//   cleat run rusticl_fence.cl 'count=[0]' --range 64 --group 64
#undef mem_fence // The workaround.
kernel void count_items(global int* count) {
    for (size_t turn = 0; turn < get_local_id(0); ++turn) mem_fence(CLK_GLOBAL_MEM_FENCE);
    atomic_inc(count);
}
