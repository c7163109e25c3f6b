// The plain style: raw pointers and OpenCL's own work-item functions, for porting OpenCL C as it
// is. Evaluates a polynomial, highest coefficient first, at each x.
//
//   cleat run polynomial.cpp x=[0,1,2,3] coefficients=[2,0,1] count=3
#include <cleat/kernel.hpp>

[[cleat::kernel]]
void polynomial([[cleat::in]] const float* x, [[cleat::constant]] const float* coefficients,
                int count, [[cleat::out]] float* y) {
    const std::size_t i = cleat::opencl::get_global_id(0);
    float sum = 0;
    for (int k = 0; k < count; ++k) sum = sum * x[i] + coefficients[k];
    y[i] = sum;
}
