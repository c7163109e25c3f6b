// The launchers that cleat_add_kernels writes.
#include "kernels/types.hpp"
#include "suite.cleat.hpp"
#include "support.hpp"

#include <chrono>

using namespace cleat;

namespace {

template <auto Launcher, class... Arguments>
constexpr bool takes =
    std::is_invocable_v<decltype(std::declval<suite_module&>().*Launcher), Arguments...>;

using floats = std::vector<float>;
using ints = std::vector<int>;

constexpr auto saxpy = &suite_module::saxpy;
static_assert(takes<saxpy, int, const floats&, floats&>);
static_assert(takes<saxpy, launch, double, const buffer<float>&, buffer<float, 2>&>);
static_assert(!takes<saxpy, float, floats&>);
static_assert(!takes<saxpy, float, floats&, floats&, floats&>);
static_assert(!takes<saxpy, floats&, floats&, floats&>);
static_assert(!takes<saxpy, float, std::vector<double>&, floats&>);
static_assert(!takes<saxpy, float, floats&, const floats&>);
static_assert(!takes<saxpy, float, floats&, const buffer<float>&>);
static_assert(!takes<saxpy, float, floats&, view<const float>>);
static_assert(!takes<saxpy, float, float*, floats&>);
static_assert(!takes<saxpy, const char*, floats&, floats&>);

using matrix = view<float, 2>;
static_assert(takes<&suite_module::matmul, matrix, float (&)[2][2], buffer<float, 2>&>);
static_assert(!takes<&suite_module::matmul, matrix, floats&, matrix>);

struct other {
    char tag;
    alignas(8) float xy[2];
    short tail;
};
using shapes::padded;
static_assert(takes<&suite_module::move, padded, shapes::side, bool, std::vector<padded>&>);
static_assert(!takes<&suite_module::move, other, shapes::side, bool, std::vector<padded>&>);
static_assert(!takes<&suite_module::move, padded, short, bool, std::vector<padded>&>);

static_assert(takes<&suite_module::sum_groups, ints&, local<int>, int&>);
static_assert(!takes<&suite_module::sum_groups, ints&, local<int>, int>);
static_assert(!takes<&suite_module::sum_groups, ints&, local<float>, int&>);
static_assert(!takes<&suite_module::sum_groups, ints&, ints&, int&>);

template <class T>
concept scales = requires(suite_module& m, std::vector<T>& values) { m.scale<T>(2, values); };
static_assert(scales<unsigned> && !scales<int>);

template <class T>
constexpr bool is_named(std::string_view name) {
    return detail::same_name(name, detail::spelling_of<T>());
}
template <int Bits>
struct fixed {};
static_assert(is_named<fixed<8>>("fixed<8>") && !is_named<fixed<16>>("fixed<8>"));
static_assert(!is_named<fixed<-8>>("fixed<8>"));
constexpr std::string_view milliseconds = "std::chrono::duration<long, std::ratio<1, 1000>>";
static_assert(is_named<std::chrono::milliseconds>(milliseconds));
static_assert(!is_named<std::chrono::microseconds>(milliseconds));
static_assert(!is_named<std::chrono::seconds>(milliseconds));
static_assert(is_named<std::chrono::seconds>("std::chrono::duration<long, std::ratio<1, 1>>"));
static_assert(detail::same_name("vec<3, float, highp>", "vec<3, float, (qualifier)0>"));

} // namespace

TEST_SUITE_BEGIN("typed");

TEST_CASE("launchers run the embedded module") {
    const executor ex;
    const suite_module m(ex);
    floats y{1, 2};
    m.saxpy(2.0F, floats{3, 4}, y);
    m.saxpy({.range = 1}, 1, y, y);
    CHECK(y == floats{14, 10});

    buffer<float> dy(ex, y);
    m.saxpy.run_async(1, dy, dy).wait();
    m.run("saxpy", 1, dy, y);
    CHECK(y == floats{42, 30});
}

TEST_CASE("templates and classes have launchers too") {
    const suite_module m{executor()};
    floats reals{1};
    m.scale<float>(2, reals);
    m.scale(3, reals);
    m.scale_float(5, reals);
    CHECK(reals[0] == 30);

    ints values{10};
    m.add<1>(values);
    m.add<-2>(launch{.range = 1}, values);
    CHECK(values[0] == 9);
    ints other{0};
    m.add_minus_2(other);
    CHECK(other[0] == -2);

    m.shift(1, values, values);
    m.shift(shapes::shift{10, view<int>(values.data(), 1), view<int>(values.data(), 1)});
    CHECK(values[0] == 20);
}

TEST_SUITE_END();
