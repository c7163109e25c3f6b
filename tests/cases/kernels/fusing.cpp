// Only a product and a sum that the source wrote in one expression may fuse, and only where the
// source allows it. 4097 * 4097 is one more than the nearest float, so a fused residue is not 0.
#include <cleat/kernel.hpp>

using floats = cleat::view<float>;
using at1 = cleat::index<1>;

[[cleat::kernel]] void stored(at1 i, floats y) {
    const float square = y[i] * y[i];
    const float again = y[i] * y[i];
    y[i] = again - square;
}
// run: stored y=[4097,4097,4097,4097,4097,4097,4097,4097,4097,4097,4097,4097,4097,4097,4097,4097,4097]
//   --variant vector => {"y": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}

// Away from the row's start the choice goes, which leaves the product beside the sum.
[[cleat::kernel]] void chosen(at1 i, floats y) {
    const float square = y[i] * y[i];
    y[i] = (i > 0 ? y[i] * y[i] : square) - square;
}
// run: chosen y=[4097,4097,4097,4097,4097,4097,4097,4097,4097,4097,4097,4097,4097,4097,4097,4097,4097]
//   --variant vector => {"y": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}

[[cleat::kernel]] void standard_pragma(at1 i, floats y) {
#pragma STDC FP_CONTRACT OFF
    const float square = y[i] * y[i];
    y[i] = y[i] * y[i] - square;
}
// run: standard_pragma y=[4097] => {"y": [0]}

[[cleat::kernel]] void clangs_pragma(at1 i, floats y) {
#pragma clang fp contract(off)
    float residue = -(y[i] * y[i]);
    residue += y[i] * y[i];
    y[i] = residue;
}
// run: clangs_pragma y=[4097] => {"y": [0]}

[[cleat::kernel]] void allowed(at1 i, float gain, float bias, floats z) {
    z[i] = gain * z[i] + bias;
}
// opencl: cleat_mul_add\(gain, z\[i\], bias\)
// not in opencl: cleat_mul_add\([^;]*(square|residue)
// opencl: #pragma OPENCL FP_CONTRACT OFF
