#include "support.hpp"

#include <cleat/algorithms.hpp>

#include <algorithm>

namespace {

std::vector<int> scattered() {
    std::vector<int> values = counting(0, 300);
    for (int& each : values) each = each * 37 % 101 - 20;
    return values;
}

} // namespace

TEST_CASE("transform, count_if, copy_if and histogram") {
    const std::vector<int> x = scattered();
    const cleat::buffer<int> dx(device(), x);
    cleat::buffer<short> dy(device(), x.size());
    const std::vector<int> table = counting(0, 8);
    int bias = 3;
    const auto map = [&](int a, int b) { return a * b + bias + table[a & 7]; };
    cleat::transform(dx, dx.view(), dy, map);
    std::vector<short> y(x.size());
    std::ranges::transform(x, x, y.begin(), map);
    CHECK(dy.read() == y);

    const auto passes = [=](auto value) { return value % bias == 0; };
    cleat::buffer<int> kept(device(), cleat::count_if(dx, passes));
    cleat::copy_if(dx, kept, passes);
    std::vector<int> expected;
    std::ranges::copy_if(x, std::back_inserter(expected), passes);
    CHECK(kept.read() == expected);

    cleat::buffer<int> counts(device(), 2);
    cleat::histogram(dx, counts, passes);
    CHECK(counts.read()[1] == std::ssize(expected));
}

TEST_CASE("reductions and scans") {
    const std::vector<int> x = scattered();
    const cleat::buffer<int> dx(device(), x);
    const int modulus = 1009;
    int scale = 20'000'000;
    const auto add = [m = modulus](int a, int b) { return (a + b + m) % m; };
    CHECK(cleat::reduce(dx, 5, add) == std::accumulate(x.begin(), x.end(), 5, add));
    const auto large = [&](int value) { return value * scale; };
    CHECK(cleat::transform_reduce(dx, 0LL, std::plus<>(), large) ==
          std::accumulate(x.begin(), x.end(), 0LL) * scale);

    cleat::buffer<int> dy(device(), x.size());
    cleat::exclusive_scan(dx, dy, 1, add);
    std::vector<int> y(x.size());
    std::exclusive_scan(x.begin(), x.end(), y.begin(), 1, add);
    CHECK(dy.read() == y);
}

TEST_CASE("orders that look in another buffer") {
    const std::vector<int> keys = scattered();
    const cleat::buffer<int> on_device(device(), keys);
    std::vector<int> order = counting(0, 300);
    cleat::buffer<int> positions(device(), order);
    const auto by_key = [key = on_device.view()](int a, int b) { return key[a] < key[b]; };
    CHECK(cleat::max_element(positions, by_key).value ==
          std::ranges::max_element(keys) - keys.begin());

    cleat::sort(positions, [key = on_device.view()](int k) { return key[k]; });
    std::ranges::stable_sort(order, {}, [&](int k) { return keys[k]; });
    CHECK(positions.read() == order);
}
