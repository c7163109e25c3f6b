// Rusticl 22.3 lets a function change its caller's struct, and so gives 0 in place of 7:
//   cleat run rusticl_by_value.cl 'v=[7]' --range 1
typedef struct {
    int first, second;
} pair;
static void clear(pair copy) { copy.first = 0; }
kernel void by_value(global int* v) {
    pair original = {v[0], 1};
    clear(original);
    v[0] = original.first;
}
