// y = a * x + y. The body runs once for each element, and the arrays give the range.
//
//   cleat run saxpy.cpp a=2 x=[1,2,3] y=[10,20,30]
#include <cleat/kernel.hpp>

[[cleat::kernel]]
void saxpy(cleat::index<1> i, float a, [[cleat::in]] cleat::view<const float> x,
           [[cleat::inout]] cleat::view<float> y) {
    y[i] += a * x[i];
}
