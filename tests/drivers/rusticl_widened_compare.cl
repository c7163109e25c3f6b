// Rusticl 22.3 gets `<` and `>` wrong between a constant and an int widened to long, and so gives 0:
//   cleat run rusticl_widened_compare.cl 'v=[9]' --range 1
kernel void is_small(global int* v) {
    const long wide = v[0];
    v[0] = wide < 100;
}
