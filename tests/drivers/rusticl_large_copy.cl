// llvmpipe (Mesa 22.3 and 25.0) takes many seconds to build this, and minutes with more copies:
//   cleat run rusticl_large_copy.cl 'v=[1]' --range 1
typedef struct {
    int parts[300];
} big;
kernel void copy_twice(global int* v) {
    big first;
    for (int k = 0; k < 300; ++k) first.parts[k] = v[0] + k;
    big second = first;
    second.parts[v[0]] = 1;
    first = second;
    v[0] = first.parts[v[0] + 1];
}
