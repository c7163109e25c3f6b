// Rusticl 25.0 unrolls the loop, and then drops the stores of every pass but the last, as in
// rusticl_dead_store.cl. The result should be [1,0,2,1,3,2]:
//   cleat run rusticl_unrolled_copy.cl v=ones:6 --range 1
typedef struct {
    int first, second;
} pair;
kernel void copy_in_each_pass(global int* v) {
    const int start = v[0];
    for (int k = 0; k < 3; ++k) {
        pair next;
        next.first = start + k;
        next.second = k;
        ((global pair*)v)[k] = next;
    }
}
