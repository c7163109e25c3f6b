// Rusticl 22.3 and 25.0 do not count the copy as a read, drop the first store, and so lose the 7:
//   cleat run rusticl_dead_store.cl 'v=[7,0,0,0]' --range 1
typedef struct {
    int first, second;
} pair;
kernel void copy_between_stores(global int* v) {
    global pair* original = (global pair*)(v + 2);
    original->first = v[0];
    const pair copy = *original;
    original->first = 1;
    v[0] = copy.first;
}
