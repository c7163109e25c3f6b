// <algorithm>, <numeric>, <ranges> and <random>.
#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <random>
#include <ranges>
#include <span>

static std::int64_t digest(auto&& range) {
    std::uint64_t hash = 0;
    for (auto&& item : range) hash = hash * 31 + std::uint64_t(item);
    return std::int64_t(hash >> 8);
}

std::int64_t probe_permuting(int x, const int* data) {
    std::array<int, 12> a, b{};
    std::copy_n(data + x, a.size(), a.begin());
    std::rotate(a.begin(), a.begin() + x % 12, a.end());
    std::nth_element(a.begin(), a.begin() + 5, a.end());
    std::partial_sort(a.begin(), a.begin() + 4, a.end(), std::greater<>());
    std::next_permutation(a.begin(), a.end());
    const auto split = std::partition(a.begin(), a.end(), [](int v) { return v % 2; });
    std::ranges::make_heap(a);
    std::ranges::sort_heap(a);
    std::merge(a.begin(), a.begin() + 6, a.begin() + 3, a.begin() + 9, b.rbegin());
    std::fill(std::unique(b.begin(), b.end()), b.end(), 1);
    std::shift_right(b.begin(), b.end(), x % 3);
    std::inclusive_scan(b.begin(), b.end(), b.begin());
    return digest(a) + digest(b) + (split - a.begin()) + std::ranges::equal_range(a, a[3]).size() +
           std::transform_reduce(a.begin(), a.end(), data, 0) + std::ranges::minmax(a).max +
           std::ranges::is_permutation(a, b) +
           (std::search(data, data + 99, data + x, data + x + 2) - data);
}

std::int64_t probe_views(int x, const int* data) {
    namespace views = std::views;
    const std::span all(data + x, 20);
    const std::array<std::array<int, 2>, 3> rows{{{1, x}, {3, 4}, {data[x], 6}}};
    const std::array pairs{std::pair{1, x}, std::pair{data[x], 2}};
    std::int64_t pieces = 0;
    for (auto piece : all | views::transform([](int v) { return v & 3; }) | views::lazy_split(0))
        pieces = pieces * 3 + std::ranges::distance(piece);
    return digest(all | views::filter([](int v) { return v > 0; }) |
                  views::transform([x](int v) { return v * x; }) | views::take(5)) +
           digest(views::iota(0, x) | views::reverse | views::drop(2)) +
           digest(rows | views::join) + digest(pairs | views::values) +
           digest(views::iota(x) | views::take_while([](int v) { return v % 7; })) +
           digest(all | views::drop_while([](int v) { return v < 0; })) +
           std::ranges::max(pairs, {}, &std::pair<int, int>::first).second + pieces +
           digest(views::iota(std::int64_t{0}, std::int64_t{x}) | views::drop(3));
}

std::int64_t probe_engines(int x, const int*) {
    std::mt19937 twister(x);
    std::mt19937_64 wide(x);
    std::ranlux24 lux(x + 1);
    std::knuth_b shuffled(x + 1);
    std::independent_bits_engine<std::minstd_rand, 40, std::uint64_t> bits(x + 1);
    twister.discard(x);
    std::array<int, 7> deck;
    std::iota(deck.begin(), deck.end(), 0);
    std::shuffle(deck.begin(), deck.end(), wide);
    deck[0] += std::uniform_int_distribution(1, 6)(twister);
    return std::int64_t(twister() ^ wide() >> 9 ^ lux() ^ shuffled() ^ bits()) + digest(deck) +
           std::uniform_int_distribution<std::int64_t>(-5, 1000 + x)(wide);
}

double probe_distributions(int x, const int*) {
    std::minstd_rand engine(x * 977 + 5);
    double sum = std::uniform_real_distribution<float>(1, 2)(engine);
    sum += std::normal_distribution<double>(10, 2)(engine);
    sum += std::exponential_distribution<float>(2)(engine);
    sum += std::bernoulli_distribution(0.3)(engine);
    sum += std::gamma_distribution<double>(2, 1)(engine);
    sum += std::poisson_distribution<int>(4 + x)(engine);
    sum += std::binomial_distribution<int>(10 + x, 0.4)(engine);
    sum += std::geometric_distribution<int>(0.2)(engine);
    return sum;
}
