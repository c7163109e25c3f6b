// Holds every math function to its bound, in each variant, and to the same bits whatever its
// neighbours are. CLEAT_TEST_SAMPLES sets how many random arguments each gets.
#include "api/control.hpp"
#include "compare.hpp"

#include "math.cpp" // NOLINT(bugprone-suspicious-include)

#include <cstdlib>
#include <numbers>
#include <sstream>

namespace {

using cleat::test::on_simulator;

struct function {
    int most_ulp;
    const char* text;
};

#define DESCRIBE(bound, ...) {bound, #__VA_ARGS__},
const std::vector<function> functions{EACH_MATH_FUNCTION(DESCRIBE)};
const std::vector<function> pair_functions{EACH_PAIR_FUNCTION(DESCRIBE)};

/// A multiple of every tile, so that no argument falls to the scalar tail.
constexpr std::size_t tile = 64;
constexpr std::size_t widest = 16;

template <class T>
std::vector<T> special_values() {
    using limits = std::numeric_limits<T>;
    std::vector<T> values{limits::quiet_NaN()};
    for (const T size : {T(0),
                         limits::denorm_min(),
                         limits::min() / 3,
                         limits::min(),
                         T(1e-20F),
                         limits::epsilon(),
                         T(0.5F),
                         1 - limits::epsilon(),
                         T(1),
                         T(1.5F),
                         T(2),
                         T(3),
                         std::numbers::pi_v<T>,
                         T(360),
                         T(1e7F),
                         T(1e15F),
                         T(1e30F),
                         limits::max() / 3,
                         limits::max(),
                         limits::infinity()})
        values.insert(values.end(), {size, -size});
    // Where the exponentials overflow and underflow.
    for (const T end : {limits::max(), limits::min(), limits::denorm_min()})
        for (const T power : {std::log(end), std::log(end) + std::numbers::ln2_v<T>, std::log2(end),
                              std::log10(end)})
            values.insert(values.end(), {power, std::nextafter(power, T(0))});
    return values;
}

template <class T>
T random_value(std::mt19937_64& engine) {
    using limits = std::numeric_limits<T>;
    const T unit = std::uniform_real_distribution<T>(-1, 1)(engine);
    const auto scaled = [&](int low, int high) {
        return std::ldexp(unit, std::uniform_int_distribution(low, high)(engine));
    };
    switch (engine() % 8) {
    case 0: return scaled(limits::min_exponent - limits::digits, limits::max_exponent);
    case 1: return scaled(-30, 60);
    case 2: return std::round(scaled(0, 10)) / 2;
    case 3: return std::round(scaled(0, 30)) * std::numbers::pi_v<T> / 2;
    case 4: return 1 + scaled(-limits::digits, 0);
    case 5: return unit;
    default: return scaled(0, 10);
    }
}

template <class T>
struct arguments {
    std::vector<int> is_active;
    std::vector<T> x, y;

    void add(T first, T second, bool active = true) {
        is_active.push_back(active);
        x.push_back(first);
        y.push_back(second);
    }

    std::vector<T> results(const cleat::kernel& sweep, int which) const {
        std::vector<T> result(x.size());
        sweep(which, is_active, x, y, result);
        return result;
    }
};

/// Every pair of special values, each among ordinary ones, and some of them in idle lanes.
template <class T>
arguments<T> mixed_arguments() {
    const char* setting = std::getenv("CLEAT_TEST_SAMPLES");
    const std::size_t samples = setting ? std::stoul(setting) : on_simulator() ? 100 : 8000;
    std::mt19937_64 engine;
    const std::vector<T> special = special_values<T>();
    const auto any_special = [&] { return special[engine() % special.size()]; };
    std::vector<std::tuple<T, T, bool>> all;
    for (const T x : special)
        for (const T y : special)
            if (!on_simulator() || engine() % 16 == 0) all.emplace_back(x, y, true);
    for (std::size_t k = 0; k < samples || all.size() % tile != 0; ++k) {
        const bool is_idle = k % 20 == 0;
        const T x = is_idle || k % 20 == 1 ? any_special() : random_value<T>(engine);
        all.emplace_back(x, k % 20 == 2 ? any_special() : random_value<T>(engine), !is_idle);
    }
    std::ranges::shuffle(all, engine);
    arguments<T> mixed;
    for (const auto& [x, y, is_active] : all) mixed.add(x, y, is_active);
    return mixed;
}

template <class T>
bool is_identical(T a, T b) {
    return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

template <class T>
bool meets_subnormal(std::string_view function, T x, T y, long double exact) {
    const auto is_subnormal = [](long double value) {
        return value != 0 && std::abs(value) < std::numeric_limits<T>::min();
    };
    const bool takes_y = function.find('y') != std::string_view::npos;
    return is_subnormal(x) || is_subnormal(exact) || (takes_y && is_subnormal(y));
}

/// Infinity counts as the number after the largest.
template <class T>
long double ulp_between(T got, long double exact) {
    using limits = std::numeric_limits<T>;
    if (is_identical(got, static_cast<T>(exact))) return 0;
    if (std::isnan(got) || !std::isfinite(exact) || (got == 0 && exact == 0)) return INFINITY;
    const long double beyond = std::ldexp(1.0L, limits::max_exponent);
    exact = std::clamp(exact, -beyond, beyond);
    const int exponent =
        std::clamp(std::ilogb(exact), limits::min_exponent - 1, limits::max_exponent - 1);
    return std::ldexp(std::abs(std::clamp<long double>(got, -beyond, beyond) - exact),
                      limits::digits - 1 - exponent);
}

template <class T>
struct sweep_of {
    const std::vector<function>& list;
    T (*on_host)(int, T, T);
    long double (*precisely)(int, long double, long double);

    bool is_right(int which, T x, T y, T got) const {
        const function& tested = list[which];
        if (tested.most_ulp == any_value) return true;
        const std::string_view text = tested.text;
        // C leaves the sign open.
        if (x == 0 && y == 0 && (text.starts_with("std::fmax") || text.starts_with("std::fmin")))
            return got == 0;
        const long double exact = precisely(which, x, y);
        // It says that it has none.
        if (cleat::test::on_llvmpipe() && meets_subnormal(text, x, y, exact)) return true;
        // Glibc's remainder for doubles gives some zeros the wrong sign.
        if (tested.most_ulp == 0 && !text.starts_with("std::remainder"))
            return is_identical(got, on_host(which, x, y));
        // Oclgrind calls the host's functions, and glibc's cbrt is past the bound.
        if (on_simulator() && text.starts_with("std::cbrt") &&
            is_identical(got, on_host(which, x, y)))
            return true;
        if (tested.most_ulp >= 0) return ulp_between(got, exact) <= tested.most_ulp;
        return is_identical(got, static_cast<T>(exact)) ||
               std::abs(got - exact) <=
                   64 * std::numeric_limits<T>::epsilon() * (1 + std::abs(exact));
    }

    void check(const cleat::kernel& sweep, int which, const arguments<T>& mixed,
               const arguments<T>* alone) const {
        const std::vector<T> got = mixed.results(sweep, which);
        const std::vector<T> got_alone = alone ? alone->results(sweep, which) : std::vector<T>();
        std::ostringstream faults;
        faults.precision(std::numeric_limits<T>::max_digits10);
        int count = 0;
        for (std::size_t k = 0; k < got.size(); ++k) {
            const T x = mixed.x[k];
            const T y = mixed.y[k];
            const T by_itself = alone ? got_alone[k * widest] : got[k];
            if (mixed.is_active[k] == 0
                    ? got[k] == 0
                    : is_right(which, x, y, got[k]) && is_identical(got[k], by_itself))
                continue;
            if (++count <= 4)
                faults << "\n  x = " << x << ", y = " << y << ": " << got[k] << ", by itself "
                       << by_itself << ", on the host " << on_host(which, x, y);
        }
        CHECK_MESSAGE(count == 0, std::string(list[which].text), faults.str());
    }

    /// `first` is the number that the kernel gives to the first function of the list.
    void check_constants(const cleat::kernel& folded, int first) const {
        for (int which = 0; which < std::ssize(list); ++which) {
            constexpr T unwritten = 777;
            std::vector<T> got(math::constants<T>.size(), unwritten);
            folded(cleat::launch{.range = {1}}, first + which, got);
            for (std::size_t k = 0; k < got.size(); ++k) {
                const auto [x, y] = math::constants<T>.at(k);
                INFO(std::string(list[which].text), " of ", x, " and ", y, " is ", got[k]);
                CHECK((got[k] != unwritten && is_right(which, x, y, got[k])));
            }
        }
    }

    /// Returns how many vector variants there were.
    int check_all(const std::string& name) const {
        const arguments<T> mixed = mixed_arguments<T>();
        arguments<T> alone;
        for (std::size_t k = 0; k < mixed.x.size() * widest; ++k)
            alone.add(mixed.x[k / widest], mixed.y[k / widest]);

        const cleat::kernel kernel = testing::module("math").kernel(name);
        const auto& variants = cleat::detail::description(kernel).variants;
        int vectors = 0;
        for (int number = 0; number < std::ssize(variants); ++number) {
            const int lanes = variants[number].lanes;
            const bool is_vector =
                variants[number].device_class == cleat::metadata::device_kind::cpu;
            vectors += is_vector;
            if (is_vector && cleat::test::skipped_if(cleat::test::on_llvmpipe(), "vector variants"))
                continue;
            INFO(name, ", ", variants[number].name, " variant of ", lanes, " lanes");
            const cleat::kernel sweep = cleat::detail::tuned(kernel, {.variant = number});
            for (int which = 0; which < std::ssize(list); ++which)
                check(sweep, which, mixed, on_simulator() ? nullptr : &alone);
        }
        return vectors;
    }
};

template <class T>
void check_precision(const std::string& type) {
    const sweep_of<T> singles{functions, math::evaluate<T>, math::evaluate<long double>};
    CHECK(singles.check_all("math::sweep<" + type + ">") == 2);
    const sweep_of<T> pairs{pair_functions, math::evaluate_pair<T>,
                            math::evaluate_pair<long double>};
    pairs.check_all("math::sweep_pairs<" + type + ">");
    const cleat::kernel folded = testing::module("math").kernel("math::folded<" + type + ">");
    singles.check_constants(folded, 0);
    pairs.check_constants(folded, static_cast<int>(functions.size()));
}

} // namespace

TEST_SUITE("math") {

    TEST_CASE("float functions keep their bounds, whatever their neighbours") {
        check_precision<float>("float");
    }

    TEST_CASE("double functions keep their bounds, whatever their neighbours") {
        if (!cleat::test::skipped_without("cl_khr_fp64")) check_precision<double>("double");
    }

    TEST_CASE("the gamma functions of constants that no integer holds") {
        if (cleat::test::skipped_without("cl_khr_fp64")) return;
        std::vector<double> results(3);
        testing::module("math").run("math::few_calls", cleat::launch{.range = {1}}, results);
        CHECK(std::isnan(results[0]));
        CHECK(std::isnan(results[1]));
        CHECK(results[2] == INFINITY);
    }
}
