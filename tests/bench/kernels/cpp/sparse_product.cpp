// y = A x, with A in compressed rows.
#include <cleat/kernel.hpp>

[[cleat::kernel]]
void sparse_product(cleat::index<1> row, cleat::view<const int> starts,
                    cleat::view<const int> columns, cleat::view<const float> values,
                    cleat::view<const float> x, cleat::view<float> y) {
    float sum = 0;
    for (int k = starts[row]; k < starts[row + 1]; ++k) sum += values[k] * x[columns[k]];
    y[row] = sum;
}
