// Seeded data and awkward lengths for the algorithms' tests.
#pragma once

#include "../skips.hpp"

#include <cleat/algorithms.hpp>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <random>

/// Never destroyed: Oclgrind takes no calls once exit() has begun.
inline const cleat::executor& device() {
    static const auto* const shared = new cleat::executor;
    return *shared;
}

using cleat::test::on_simulator;
using cleat::test::skipped_if;

/// A simulator gets one length beside 0: two tiles, unless CLEAT_TEST_LENGTH says.
inline std::int64_t only_length() {
    const char* const given = std::getenv("CLEAT_TEST_LENGTH");
    return given ? std::stoll(given) : on_simulator() ? 3901 : 0;
}

/// Around the sizes of runs, lanes, groups, tiles and pieces, and then two primes.
inline std::vector<std::int64_t> lengths() {
    if (only_length() > 0) return {0, only_length()};
    return {0, 1, 2, 15, 16, 33, 65, 255, 257, 1793, 3839, 3840, 3841, 8193, 32771, 100003, 104729};
}

/// Integers of every bit pattern; or whole numbers, so that floating-point sums are exact.
template <class T>
std::vector<T> numbers(std::int64_t length, std::uint64_t seed = 1) {
    std::mt19937_64 engine(seed * 1000003 + length);
    std::vector<T> made(length);
    for (T& each : made)
        if constexpr (std::is_integral_v<T>)
            each = static_cast<T>(engine());
        else
            each = static_cast<T>(static_cast<int>(engine() % 19) - 9);
    return made;
}

/// A buffer inside a larger one, whose other elements must stay as they are. Some lengths start
/// where wide loads can be used, and the rest at an odd place.
template <class T>
class fenced {
public:
    explicit fenced(const std::vector<T>& contents)
        : margin_(contents.size() % 4 == 1 || contents.size() % 32 == 0 ? 16 : 3),
          whole_(device(), std::ssize(contents) + 2 * margin_) {
        whole_.fill(fence());
        inside = whole_.sub(margin_, std::ssize(contents));
        inside.write(contents);
    }

    /// Compares bytes, so that NaNs and the two zeros count.
    bool holds(const std::vector<T>& expected) const {
        std::vector<T> wanted(whole_.size(), fence());
        if (std::ssize(expected) != inside.size()) return false;
        std::copy(expected.begin(), expected.end(), wanted.begin() + margin_);
        std::vector<T> found(whole_.size(), fence());
        whole_.read(found);
        return std::memcmp(found.data(), wanted.data(), wanted.size() * sizeof(T)) == 0;
    }

    cleat::buffer<T> inside;

private:
    static T fence() {
        std::array<unsigned char, sizeof(T)> bytes{};
        bytes.fill(0x5A);
        return __builtin_bit_cast(T, bytes);
    }

    std::int64_t margin_;
    cleat::buffer<T> whole_;
};

/// Integer arithmetic that wraps round, as the ready kernels' does.
template <class Op>
struct wrapped {
    template <class T>
    T operator()(T a, T b) const {
        if constexpr (std::is_integral_v<T>)
            return static_cast<T>(
                Op{}(static_cast<std::uint64_t>(a), static_cast<std::uint64_t>(b)));
        else
            return Op{}(a, b);
    }
};

template <class T>
cleat::buffer<T, 2> matrix(std::int64_t rows, std::int64_t columns,
                           const std::vector<T>& elements) {
    return {device(), {rows, columns}, elements};
}

/// Checks matmul against three loops. make(length, seed) gives elements whose sums are exact.
template <class Make, class... From>
void check_matmul(Make make, const From&... from) {
    using T = typename decltype(make(0, 0))::value_type;
    std::vector<std::array<int, 3>> shapes{{0, 3, 2}, {2, 0, 3}, {7, 17, 19}};
    if (only_length() == 0)
        shapes.insert(shapes.end(),
                      {{1, 1, 1}, {6, 5, 16}, {65, 33, 129}, {200, 3, 1}, {13, 2051, 17}});
    // Large enough for a GPU's blocks of 4 x 4, over two slabs, and for those of 8 x 8.
    if (only_length() == 0 && std::is_arithmetic_v<T>)
        shapes.insert(shapes.end(), {{181, 1043, 183}, {728, 20, 724}});
    for (const auto [m, k, n] : shapes) {
        INFO(m << "x" << k << "x" << n);
        const std::vector<T> a = make(m * k, 1);
        const std::vector<T> b = make(k * n, 2);
        std::vector<T> expected(m * n);
        for (int at = 0; at < m * n; ++at)
            for (int inner = 0; inner < k; ++inner)
                expected[at] = wrapped<std::plus<>>{}(
                    expected[at],
                    wrapped<std::multiplies<>>{}(a[at / n * k + inner], b[inner * n + at % n]));
        fenced<T> c(make(m * n, 3));
        cleat::matmul(matrix(m, k, a), matrix(k, n, b), c.inside.template reshaped<2>({m, n}),
                      from...);
        CHECK(c.holds(expected));
    }
}
