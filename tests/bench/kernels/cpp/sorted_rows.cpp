#include <cleat/kernel.hpp>

#include <algorithm>

[[cleat::kernel]]
void sorted_rows(cleat::index<1> row, [[cleat::in]] cleat::view<const float, 2> values,
                 [[cleat::out]] cleat::view<float, 2> sorted) {
    float* first = &sorted(row, 0);
    std::copy_n(&values(row, 0), values.extent(1), first);
    std::sort(first, first + sorted.extent(1));
}
