// Rusticl 22.3 and 25.0 abort while building this, though the access never runs:
//   cleat run rusticl_null_access.cl 'v=[7]' --range 1
kernel void guarded(global int* v) { v[0] = v[0] != 0 ? 1 : *(global int*)0; }
