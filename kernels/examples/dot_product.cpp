// A group reduction. Each group sums its products, and one of its work-items adds that to the
// result, which is a single number.
//
//   cleat run dot_product.cpp x=[1,2,3] y=[4,5,6] result=0
#include <cleat/kernel.hpp>

[[cleat::kernel]]
void dot_product(cleat::grouped<256> at, [[cleat::in]] cleat::view<const float> x,
                 [[cleat::in]] cleat::view<const float> y, [[cleat::inout]] float& result) {
    cleat::require(x.size() == y.size());
    const float product = at.global < x.size() ? x[at.global] * y[at.global] : 0;
    const float sum = cleat::group_reduce(at, product);
    if (at.local == 0) cleat::atomic_add(result, sum);
}
