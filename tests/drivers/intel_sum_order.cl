// In order, each 1 is lost beside 2^24, and the sum is 0. Intel's CPU runtime 2026.2 gives more:
//   cleat run intel_sum_order.cl v=zeros:160 n=40 --range 1
kernel void sum(global float* v, int n) {
    for (int k = 0; k < n; ++k) v[4 * k + 1] = k == 0 ? 0x1p24f : k == n - 1 ? -0x1p24f : 1;
    float total = 0;
    for (int k = 0; k < n; ++k) total += v[4 * k + 1];
    v[0] = total;
}
