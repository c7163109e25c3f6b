#include "shared.hpp"

#include <array>
#include <string>

using at = cleat::index<1>;

namespace {

int changed(int value) { return value + 1000; }
int twice(int value) { return 2 * value; }

enum class mode : signed char { up = 1, down = -1 };

struct settings {
    int step;
    char digits[2];
};

template <mode Way, settings Given, int (*Function)(int), auto... More>
void with_values(std::vector<int>& y) {
    check_loop(y, [&](at i) {
        y[i] = Function(y[i]) + static_cast<int>(Way) * Given.step + Given.digits[1] +
               (0 + ... + More);
    });
}

template <class Tag, template <class...> class Operation>
void with_types(std::vector<int>& y) {
    check_loop(y, [&](at i) { y[i] = Operation<int>()(y[i], Tag().value()); });
}

template <class T, int Step>
class stepper {
public:
    template <bool Down>
    void run(std::vector<T>& y) const;

    friend void run_twice(stepper /*self*/, std::vector<T>& y) {
        check_loop(y, [&](at i) { y[i] += 2 * Step; });
    }

    static void run_hidden(std::vector<int>& y) { with_types<hidden, std::plus>(y); }

private:
    struct hidden {
        int value() const { return Step; }
    };
};

template <class U, int By>
template <bool Down>
void stepper<U, By>::run(std::vector<U>& y) const {
    const U down = 3;
    U up = 1;
    check_loop(y, [&](at i) {
        if constexpr (Down)
            y[i] -= By + down;
        else
            y[i] += By + up;
    });
}

template <int Value>
void with_local_class(std::vector<int>& y) {
    struct tag {
        int value() const { return Value; }
    };
    with_types<tag, std::minus>(y);
}

template <class Function>
void apply(std::vector<int>& y, Function /*function*/) {
    check_loop(y, [&](at i) { y[i] = Function()(y[i]); });
}

template <int Value>
constexpr auto adder = [](int x) { return x + Value; };

} // namespace

TEST_CASE("each instance of a template has its own kernel") {
    std::vector<int> y = counting(1);
    std::vector<float> z = counting<float>(1);
    multiply<2>(y);
    multiply<-3>(y);
    multiply<2>(z);
    with_values<mode::up, settings{1, {0, 1}}, changed>(y);
    with_values<mode::up, settings{1, {0, 2}}, changed>(y);
    with_values<mode::down, settings{1, {0, 2}}, changed, 1, 'a'>(y);
    with_values<mode::down, settings{1, {0, 2}}, twice, 1, 'a'>(y);
    stepper<int, 1>().run<true>(y);
    stepper<int, 2>().run<true>(y);
    stepper<int, 2>().run<false>(y);
    run_twice(stepper<int, 1>(), y);
    run_twice(stepper<int, 2>(), y);
}

TEST_CASE("instances that differ in types without names") {
    std::vector<int> y = counting(1);
    stepper<int, 1>::run_hidden(y);
    stepper<int, 2>::run_hidden(y);
    with_local_class<1>(y);
    with_local_class<2>(y);
    // clang-format off
    apply(y, [](int x) { return x + 1; }); apply(y, [](int x) { return x + 2; });
    // clang-format on
    apply(y, adder<3>);
    apply(y, adder<4>);
}

TEST_CASE("generic lambdas") {
    const auto add = [](auto& y, auto amount) {
        check_loop(y, [y = std::span(y)](auto i) { y[i] += decltype(amount)::value; });
    };
    std::vector<int> y = counting();
    std::array<short, length> z{};
    add(y, std::integral_constant<int, 1>());
    add(y, std::integral_constant<int, 2>());
    add(z, std::integral_constant<int, 2>());
}

#define KERNEL [&]
#define BODY(i) KERNEL(at i)
#define CHECKED(state, body) check_loop(state, body)
#define LOOP(state, i, ...) CHECKED(state, BODY(i){__VA_ARGS__})
#define ADD(y, k) LOOP(y, i, y[i] += k;)
#define SET_LINE(y) ADD(y, __LINE__)
#define FOR_SIZES(action)                                                                          \
    action(1);                                                                                     \
    action(2)
#define ADD_TO_Y(k) ADD(y, k)
#define FOR_TYPES(...)                                                                             \
    {                                                                                              \
        using scalar = char;                                                                       \
        constexpr int power = 1;                                                                   \
        __VA_ARGS__;                                                                               \
    }                                                                                              \
    {                                                                                              \
        using scalar = int;                                                                        \
        constexpr int power = 3;                                                                   \
        __VA_ARGS__;                                                                               \
    }

TEST_CASE("macros") {
    std::vector<int> y = counting();
    std::vector<int> k = counting();
    int state = 5;
    check_loop(y, KERNEL(at i) { y[i] += state; });
    LOOP(y, j, y[j] += std::max(state, k[j]););
    // The macro's parameters have these names, the other way round.
    ADD(k, y[0]);
    SET_LINE(y);
    SET_LINE(k);
    FOR_SIZES(ADD_TO_Y);
    FOR_TYPES(check_loop(y, [&](at i) { y[i] += static_cast<int>(sizeof(scalar)) << power; }))
    CHECK_NOTHROW(cleat::for_each(device(), 1, [&](at i) { y[i] = __LINE__; }));
    CHECK(y[0] == __LINE__ - 1);
}

TEST_CASE("headers, shared libraries and unnamed namespaces") {
    std::vector<int> y = counting();
    add_constant(y, 10);
    subtract_in_library(y, 3);
    CHECK(y == counting(7));
    check_loop(y, [&](at i) { y[i] = changed(y[i]); });
    CHECK(std::string(__FILE__).ends_with("offload/places_test.cpp"));
}

// The added code must not mind these.
#define number 1
#define kernels 2
#define found 3
