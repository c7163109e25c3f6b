// The sum of each row, written in eight ways that should all run alike.
#include <cleat/kernel.hpp>

#include <numeric>
#include <span>

namespace row_sums {

using rows = cleat::view<const float, 2>;
using sums = cleat::view<float>;

[[cleat::kernel]] void by_less(cleat::index<1> i, rows a, [[cleat::out]] sums total) {
    const float* row = &a(i, 0);
    const int n = static_cast<int>(a.extent(1));
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += row[k];
    total[i] = sum;
}

[[cleat::kernel]] void by_not_equal(cleat::index<1> i, rows a, [[cleat::out]] sums total) {
    const float* row = &a(i, 0);
    const int n = static_cast<int>(a.extent(1));
    float sum = 0;
    for (int k = 0; k != n; ++k) sum += row[k];
    total[i] = sum;
}

[[cleat::kernel]] void by_while(cleat::index<1> i, rows a, [[cleat::out]] sums total) {
    const float* row = &a(i, 0);
    const int n = static_cast<int>(a.extent(1));
    float sum = 0;
    int k = 0;
    while (k < n) sum += row[k++];
    total[i] = sum;
}

[[cleat::kernel]] void by_do(cleat::index<1> i, rows a, [[cleat::out]] sums total) {
    const float* row = &a(i, 0);
    const int n = static_cast<int>(a.extent(1));
    float sum = 0;
    int k = 0;
    do {
        sum += row[k];
    } while (++k < n);
    total[i] = sum;
}

[[cleat::kernel]] void by_down(cleat::index<1> i, rows a, [[cleat::out]] sums total) {
    const float* row = &a(i, 0);
    const int n = static_cast<int>(a.extent(1));
    float sum = 0;
    for (int k = n - 1; k >= 0; --k) sum += row[k];
    total[i] = sum;
}

[[cleat::kernel]] void by_pointer(cleat::index<1> i, rows a, [[cleat::out]] sums total) {
    const float* row = &a(i, 0);
    const int n = static_cast<int>(a.extent(1));
    float sum = 0;
    for (const float* at = row; at != row + n; ++at) sum += *at;
    total[i] = sum;
}

[[cleat::kernel]] void by_range_for(cleat::index<1> i, rows a, [[cleat::out]] sums total) {
    const float* row = &a(i, 0);
    const int n = static_cast<int>(a.extent(1));
    float sum = 0;
    for (const float each : std::span(row, n)) sum += each;
    total[i] = sum;
}

[[cleat::kernel]] void by_accumulate(cleat::index<1> i, rows a, [[cleat::out]] sums total) {
    const float* row = &a(i, 0);
    const int n = static_cast<int>(a.extent(1));
    float sum = 0;
    sum = std::accumulate(row, row + n, sum);
    total[i] = sum;
}

} // namespace row_sums
