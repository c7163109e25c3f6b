#include <cleat/kernel.hpp>

[[cleat::kernel]]
void transpose(cleat::index<2> at, cleat::view<const float, 2> matrix,
               cleat::view<float, 2> turned) {
    turned[at] = matrix(at[1], at[0]);
}
