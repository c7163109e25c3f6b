// Unless POCL_FORCE_PARALLEL_OUTER_LOOP=0, which cleat sets, PoCL 7.1 never ends this. Longer kernels
// of the same shape send the whole group down the branch that its first item takes. To see it, launch
// one group of 8 from another OpenCL host, with turns = 3 and count = 8.
static void item(long at, int turns, global uint* v) {
    uint h = at;
    for (long k = 0; k < turns; ++k) h = h * 31 + v[at];
    if (at & 1)
        h = h * 7 + v[at] / (h | 1);
    else if (h % 7 == 0)
        return;
    v[at] = h;
}
kernel void branch_after_loop(int turns, long count, global uint* v) {
    const long at = get_global_id(0);
    if ((get_group_id(0) + 1) * get_local_size(0) <= count)
        item(at, turns, v);
    else if (at < count)
        item(at, turns, v);
}
