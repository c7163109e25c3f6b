// A matrix times a vector, with one work-item for each row.
#include <cleat/kernel.hpp>

[[cleat::kernel]]
void matvec(cleat::index<1> i, cleat::view<const float, 2> matrix, cleat::view<const float> vector,
            [[cleat::out]] cleat::view<float> product) {
    float sum = 0;
    for (int k = 0; k < matrix.extent(1); ++k) sum += matrix(i, k) * vector[k];
    product[i] = sum;
}
