// rusticl 22.3 and 25.0 take x * 0 for 0, whatever x is. Without the workaround, which 22.3 ignores,
//   cleat run rusticl_times_zero.cl x=[inf,-1] --range 2
// gives [0.0 0.0], and should give [nan -0.0].
kernel void times_zero(global float* x) {
    x[get_global_id(0)] *= 0.0f;
}
