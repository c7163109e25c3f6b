// A literal double that becomes a half needs no double on the device.
#include <cleat/kernel.hpp>

[[cleat::kernel]] void constants(cleat::index<1> i, cleat::view<cleat::half> y) {
    const cleat::half near_tie = 1.0004882812509095;
    y[i] = y[i] > 0 ? near_tie : cleat::half(-0.5);
}
// run: constants y=[1,0] => {"y": [1.0009766, -0.5]}
// not in opencl: cl_khr_fp64
