// The ready kernels against the standard library. CLEAT_ALGORITHM_FORM picks the form.
#include "support.hpp"

#include <cleat/random.hpp>

#include <cmath>

namespace {

using std::int64_t;
using sum = wrapped<std::plus<>>;
using product = wrapped<std::multiplies<>>;

/// Calls check(host elements, the same on the device) at each length.
template <class T, class Check>
void at_each_length(Check check) {
    if (std::is_same_v<T, double> && cleat::test::skipped_without("cl_khr_fp64")) return;
    for (const int64_t length : lengths()) {
        INFO(std::string(cleat::detail::name_of<T>()) << " x " << length);
        const std::vector<T> x = numbers<T>(length);
        fenced<T> dx(x);
        check(x, dx);
    }
}

template <class T>
void check_reduce() {
    at_each_length<T>([](const std::vector<T>& x, fenced<T>& dx) {
        CHECK(cleat::reduce(dx.inside) == std::accumulate(x.begin(), x.end(), T{}, sum{}));
        CHECK(cleat::reduce(dx.inside, T{7}) == std::accumulate(x.begin(), x.end(), T{7}, sum{}));
    });
}

template <class T>
void check_dot_product() {
    at_each_length<T>([](const std::vector<T>& x, fenced<T>& dx) {
        const std::vector<T> y = numbers<T>(std::ssize(x), 2);
        CHECK(cleat::transform_reduce(dx.inside, cleat::buffer<T>(device(), y)) ==
              std::inner_product(x.begin(), x.end(), y.begin(), T{}, sum{}, product{}));
    });
}

template <class T, class Wide>
void check_wide_reduce() {
    at_each_length<T>([](const std::vector<T>& x, fenced<T>& dx) {
        const auto total = cleat::reduce(dx.inside, Wide{5});
        static_assert(std::is_same_v<decltype(total), const Wide>);
        CHECK(total == std::accumulate(x.begin(), x.end(), Wide{5}));
    });
}

template <class T>
void check_extremes() {
    at_each_length<T>([](const std::vector<T>& x, fenced<T>& dx) {
        if (x.empty()) return;
        const auto [least, least_at] = cleat::min_element(dx.inside);
        CHECK(least_at == std::min_element(x.begin(), x.end()) - x.begin());
        CHECK(least == x[least_at]);
        CHECK(cleat::max_element(dx.inside).index ==
              std::max_element(x.begin(), x.end()) - x.begin());
    });
}

template <class T>
void check_inclusive_scan() {
    at_each_length<T>([](const std::vector<T>& x, fenced<T>& dx) {
        std::vector<T> expected(x.size());
        fenced<T> dy(expected);
        std::inclusive_scan(x.begin(), x.end(), expected.begin(), sum{});
        cleat::inclusive_scan(dx.inside, dy.inside);
        CHECK(dy.holds(expected));
        std::inclusive_scan(x.begin(), x.end(), expected.begin(), sum{}, T{3});
        cleat::inclusive_scan(dx.inside, dx.inside, std::plus<>(), 3);
        CHECK(dx.holds(expected));
    });
}

template <class T>
void check_exclusive_scan() {
    at_each_length<T>([](const std::vector<T>& x, fenced<T>& dx) {
        std::vector<T> expected(x.size());
        std::exclusive_scan(x.begin(), x.end(), expected.begin(), T{3}, sum{});
        cleat::exclusive_scan(dx.inside, dx.inside, 3);
        CHECK(dx.holds(expected));
    });
}

template <class T, class Wide>
void check_wide_scans() {
    if (std::is_same_v<Wide, double> && cleat::test::skipped_without("cl_khr_fp64")) return;
    at_each_length<T>([](const std::vector<T>& x, fenced<T>& dx) {
        const std::vector<Wide> wide(x.begin(), x.end());
        std::vector<Wide> expected(x.size());
        fenced<Wide> dy(expected);
        std::inclusive_scan(wide.begin(), wide.end(), expected.begin(), sum{});
        cleat::inclusive_scan(dx.inside, dy.inside);
        CHECK(dy.holds(expected));
        std::exclusive_scan(wide.begin(), wide.end(), expected.begin(), Wide{1000}, sum{});
        cleat::exclusive_scan(dx.inside, dy.inside, 1000);
        CHECK(dy.holds(expected));
        CHECK(dx.holds(x));
    });
}

template <class T, class Results>
constexpr bool can_scan =
    requires(cleat::buffer<T> x, cleat::buffer<Results> y) { cleat::inclusive_scan(x, y); };
static_assert(can_scan<bool, int> && can_scan<int64_t, float> && !can_scan<int64_t, int> &&
              !can_scan<int, unsigned> && !can_scan<float, int64_t> && !can_scan<double, float>);

template <class T>
void check_copy_if() {
    at_each_length<T>([](const std::vector<T>& x, fenced<T>& dx) {
        const T bound = x.empty() ? T{} : x[x.size() / 2];
        std::vector<T> expected = x;
        const int64_t kept =
            std::copy_if(x.begin(), x.end(), expected.begin(), [=](T v) { return v <= bound; }) -
            expected.begin();
        CHECK(cleat::count_if(dx.inside, cleat::at_most(bound)) == kept);
        fenced<T> dy{std::vector<T>(kept)};
        CHECK(cleat::copy_if(dx.inside, dy.inside, cleat::at_most(bound)) == kept);
        CHECK(dy.holds({expected.begin(), expected.begin() + kept}));
        cleat::copy_if(dx.inside, dx.inside, cleat::at_most(bound));
        CHECK(dx.holds(expected));
    });
}

template <class T, class Count>
void check_histogram(int64_t low, int64_t high, int64_t bins) {
    at_each_length<T>([=](const std::vector<T>& x, fenced<T>& dx) {
        std::vector<Count> expected(bins);
        for (const T each : x) {
            const auto offset = static_cast<__int128_t>(each) - low;
            if (offset >= 0 && offset < __int128_t{high} - low)
                ++expected[static_cast<int64_t>(offset * bins / (__int128_t{high} - low))];
        }
        fenced<Count> counts(numbers<Count>(bins));
        cleat::histogram(dx.inside, counts.inside, low, high);
        CHECK(counts.holds(expected));
    });
}

/// Floating-point keys get every bit pattern, and many zeros of both signs.
template <class T>
std::vector<T> keys_of(int64_t length) {
    std::vector<T> keys;
    for (const auto bits : numbers<cleat::detail::bits_of<T>>(length))
        keys.push_back(__builtin_bit_cast(T, bits));
    if constexpr (std::is_floating_point_v<T>) {
        using limits = std::numeric_limits<T>;
        const T special[] = {T{0},
                             -T{0},
                             limits::infinity(),
                             -limits::infinity(),
                             limits::quiet_NaN(),
                             -limits::quiet_NaN(),
                             limits::denorm_min()};
        for (int64_t at = 0; at < length; at += 3) keys[at] = special[at % std::ssize(special)];
    }
    return keys;
}

template <class T, class Value, class Order>
void check_sort(Order order) {
    for (const int64_t length : lengths()) {
        INFO(std::string(cleat::detail::name_of<T>()) << " x " << length);
        const std::vector<T> keys = keys_of<T>(length);
        std::vector<int> from(length);
        std::iota(from.begin(), from.end(), 0);
        std::stable_sort(from.begin(), from.end(), [&](int a, int b) {
            return order(keys[a], keys[b]) || (std::isnan(keys[b]) && !std::isnan(keys[a]));
        });
        const auto sorted = [&](auto elements) {
            const auto before = elements;
            for (int64_t at = 0; at < length; ++at) elements[at] = before[from[at]];
            return elements;
        };
        fenced<T> dkeys(keys);
        if constexpr (std::is_void_v<Value>) {
            cleat::sort(dkeys.inside, order);
        } else {
            fenced<Value> dvalues(numbers<Value>(length, 2));
            cleat::sort_by_key(dkeys.inside, dvalues.inside, order);
            CHECK(dvalues.holds(sorted(numbers<Value>(length, 2))));
        }
        CHECK(dkeys.holds(sorted(keys)));
    }
}

template <class T>
void check_elementwise() {
    at_each_length<T>([](const std::vector<T>& x, fenced<T>& dx) {
        std::vector<T> y(x.size());
        fenced<T> dy(y);
        cleat::iota(dy.inside, 5, 3);
        std::exclusive_scan(y.begin(), y.end(), y.begin(), T{5},
                            [](T before, T) { return sum{}(before, T{3}); });
        CHECK(dy.holds(y));
        cleat::transform(dx.inside, dy.inside, dy.inside, std::minus<>());
        std::transform(x.begin(), x.end(), y.begin(), y.begin(), wrapped<std::minus<>>{});
        CHECK(dy.holds(y));
    });
}

template <class T>
void check_uniform(T low, T high) {
    at_each_length<T>([=](std::vector<T> x, fenced<T>& dx) {
        constexpr std::uint64_t first = 0xFFFFFFF0;
        cleat::fill_uniform(dx.inside, 42, low, high, first);
        for (std::size_t at = 0; at < x.size(); ++at)
            x[at] = cleat::random_uniform<T>(42, first + at, low, high);
        CHECK(dx.holds(x));
        CHECK(std::all_of(x.begin(), x.end(), [=](T v) { return v >= low && v <= high; }));
    });
}

template <class T>
void check_normal() {
    at_each_length<T>([](const std::vector<T>&, fenced<T>& dx) {
        cleat::fill_normal(dx.inside, 7, 10, 2);
        T worst = 0;
        for (std::uint64_t at = 0; const T found : dx.inside.read())
            worst = std::max(std::abs(found - cleat::random_normal<T>(7, at++, 10, 2)), worst);
        CHECK(worst <= 128 * std::numeric_limits<T>::epsilon());
    });
}

template <class T>
void check_everything() {
    check_reduce<T>();
    check_dot_product<T>();
    check_extremes<T>();
    check_inclusive_scan<T>();
    check_exclusive_scan<T>();
    check_copy_if<T>();
    check_histogram<T, int>(0, 8, 4);
    check_sort<T, void>(std::less<>());
    check_elementwise<T>();
    check_uniform<T>(2, 100);
    check_matmul(numbers<T>);
}

} // namespace

TEST_SUITE("numbers") {
    TEST_CASE("reduce") {
        check_reduce<float>();
        check_reduce<std::int8_t>();
        check_dot_product<double>();
        check_wide_reduce<int, int64_t>();
    }

    TEST_CASE("min_element and max_element find the first") { check_extremes<float>(); }

    TEST_CASE("scans") {
        check_inclusive_scan<float>();
        check_exclusive_scan<int64_t>();
        check_wide_scans<std::uint8_t, int64_t>();
    }

    TEST_CASE("rounding does not depend on where a buffer starts") {
        const int64_t length = lengths().back();
        cleat::buffer<float> aligned(device(), length);
        cleat::buffer<float> odd = cleat::buffer<float>(device(), length + 1).sub(1, length);
        for (cleat::buffer<float>* each : {&aligned, &odd}) cleat::fill_uniform(*each, 5, -1, 1);
        CHECK(cleat::reduce(aligned) == cleat::reduce(odd));
        for (cleat::buffer<float>* each : {&aligned, &odd}) cleat::inclusive_scan(*each, *each);
        CHECK(aligned.read() == odd.read());
    }

    TEST_CASE("count_if and copy_if") {
        check_copy_if<std::int16_t>();
        check_copy_if<float>();
    }

    TEST_CASE("histogram") {
        check_histogram<std::int16_t, unsigned>(-30000, 40000, 5000);
        check_histogram<std::int16_t, unsigned>(-100, 100, 200);
        check_histogram<int64_t, int64_t>(INT64_MIN, INT64_MAX / 2, 7);
    }

    TEST_CASE("sort") {
        check_sort<float, void>(std::less<>());
        check_sort<std::int8_t, int64_t>(std::greater<>());
        check_sort<std::int16_t, void>(std::less<>());
    }

    TEST_CASE("matmul") { check_matmul(numbers<float>); }

    TEST_CASE("iota, transform and random numbers") {
        check_elementwise<int>();
        check_uniform<float>(-1, 3);
        check_uniform<int>(-5, 1 << 30);
        check_normal<float>();
    }
}

TEST_SUITE("types") {
    TEST_CASE_TEMPLATE("every algorithm", T, std::int8_t, std::uint8_t, std::int16_t, std::uint16_t,
                       int, unsigned, long long, std::uint64_t, float, double) {
        check_everything<T>();
    }

    TEST_CASE("wider totals") {
        check_wide_reduce<std::uint8_t, int>();
        check_wide_reduce<std::int16_t, std::uint64_t>();
        check_wide_reduce<unsigned, double>();
        check_wide_reduce<float, double>();
        check_wide_reduce<std::uint8_t, int64_t>();
    }

    TEST_CASE("wider scans") {
        check_wide_scans<std::int8_t, std::int16_t>();
        check_wide_scans<std::uint16_t, int>();
        check_wide_scans<int, std::uint64_t>();
        check_wide_scans<unsigned, long long>();
        check_wide_scans<std::int8_t, float>();
        check_wide_scans<float, double>();
    }

    TEST_CASE("doubles") {
        check_sort<double, std::uint8_t>(std::greater<>());
        check_normal<double>();
    }
}

TEST_SUITE("single_precision") {
    TEST_CASE("float needs no double precision, and neither does sorting doubles") {
        check_everything<float>();
        check_sort<double, int>(std::less<>());
    }
}
