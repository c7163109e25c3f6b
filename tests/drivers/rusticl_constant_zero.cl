// llvmpipe of Mesa 25.0 takes x / 0 and 0 / x for 0, and x + 0 for x, where it knows the zero.
//   cleat run rusticl_constant_zero.cl x=[-1,-1,-0.0] --range 1
// gives [0.0 0.0 -0.0], and should give [-inf -0.0 0.0].
kernel void constant_zero(global float* x) {
    x[0] = x[0] / 0.0f;
    x[1] = 0.0f / x[1];
    x[2] = x[2] + 0.0f;
}
