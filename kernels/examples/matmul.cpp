// c = a * b, written the plain way. The requirements are checked before the launch, and tell the
// command line what shape c has.
//
//   cleat run matmul.cpp a=[[1,2],[3,4],[5,6]] b=[[1,0,2],[0,1,2]]
#include <cleat/kernel.hpp>

[[cleat::kernel]]
void matmul(cleat::index<2> at, [[cleat::in]] cleat::view<const float, 2> a,
            [[cleat::in]] cleat::view<const float, 2> b, [[cleat::out]] cleat::view<float, 2> c) {
    cleat::require(a.extent(1) == b.extent(0));
    cleat::require(c.extent(0) == a.extent(0) && c.extent(1) == b.extent(1));
    float sum = 0;
    for (int k = 0; k < a.extent(1); ++k) sum += a(at[0], k) * b(k, at[1]);
    c[at] = sum;
}
