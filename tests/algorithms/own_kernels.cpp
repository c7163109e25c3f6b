#include "own_types.hpp"

#include <cleat/algorithm_kernels.hpp>

template struct cleat::reduce_kernels<affine, compose>;
template struct cleat::reduce_kernels<unsigned, compose, make_affine, std::uint8_t>;
template struct cleat::reduce_kernels<bulky>;
template struct cleat::reduce_kernels<int, cleat::maximum, group_size>;
template struct cleat::scan_kernels<affine, compose>;
template struct cleat::scan_kernels<huge>;
template struct cleat::min_max_kernels<affine, by_shift>;
template struct cleat::transform_kernels<unsigned, make_affine, std::uint8_t>;
template struct cleat::transform_kernels<int, times<2>>;
template struct cleat::transform_kernels<int, times<-2>>;
template struct cleat::transform_kernels<unsigned long, times<2, unsigned long>>;
template struct cleat::transform_kernels<int, arithmetic<'+'>>;
template struct cleat::transform_kernels<int, arithmetic<'+'>, int>;
template struct cleat::transform_kernels<int, small_times<3>>;
template struct cleat::reduce_kernels<int, std::plus<>, arithmetic<'+'>>;
template struct cleat::copy_if_kernels<pixel, redder_than>;
template struct cleat::histogram_kernels<pixel, green_less_blue>;
template struct cleat::sort_kernels<pixel, green_less_blue>;
template struct cleat::matmul_kernels<std::complex<float>>;

// Named as a kernel of the library is, and it keeps its launcher.
[[cleat::kernel]]
void apply(cleat::index<1> i, cleat::view<int> x) {
    x[i] = 1;
}
