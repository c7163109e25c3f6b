// Mesa 22's llvmpipe ends a work-item's loops after 65,535 turns in all, so this gives too little:
//   cleat run rusticl_long_loop.cl 'v=[100000]'
kernel void count(global volatile int* v) {
    int turns = 0;
    while (turns < v[0]) ++turns;
    v[0] = turns;
}
