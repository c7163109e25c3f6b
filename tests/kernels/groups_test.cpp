#undef NDEBUG
#include "compare.hpp"
#include "groups.cpp" // NOLINT(bugprone-suspicious-include)

#include <numeric>

using namespace testing;
using groups::affine;

namespace {

std::vector<int> count_to(int size) {
    std::vector<int> values(size);
    std::iota(values.begin(), values.end(), 0);
    return values;
}

template <class Twin>
void check_collectives(const Twin& kernel, const cleat::launch& launch, int group_size) {
    std::vector<affine> in;
    for (const unsigned bits : noise<unsigned>(2 * group_size)) in.push_back({bits | 1, bits >> 7});
    const auto results = kernel.agree(exactly, launch, in, zeros<affine>(2 * group_size, 5));

    const cleat::view<const affine, 2> out(std::get<1>(results).data(), 2 * group_size, 5);
    const auto folded = [&](affine initial, int first, int end) {
        return std::accumulate(in.begin() + first, in.begin() + end, initial, groups::then);
    };
    for (int item = 0; item < 2 * group_size; ++item) {
        const int first = item - item % group_size;
        REQUIRE(close(out(item, 0), folded({}, first, first + group_size), exactly));
        REQUIRE(close(out(item, 1), folded({}, first, item + 1), exactly));
        REQUIRE(close(out(item, 2), folded({3, 5}, first, item), exactly));
        REQUIRE(close(out(item, 3), in[first + group_size / 2], exactly));
    }
}

template <class T, class Twin>
void check_atomics(const Twin& kernel) {
    using groups::atomic_cells;
    const auto results = kernel.agree(exactly, {.range = {64}}, std::vector<T>(atomic_cells, 50),
                                      zeros<T>(4, atomic_cells));
    CHECK(std::get<0>(results)[2] == 0);
    CHECK(std::get<0>(results)[7] == 50 + 2 * 64);
}

/// Every pair of some numbers at which an addition that flushes subnormals would show.
template <class T, class Twin>
void check_real_sums(const Twin& kernel) {
    using limits = std::numeric_limits<T>;
    std::vector<T> numbers{
        0, 1.5, 0x1p-101, limits::max(), limits::infinity(), limits::quiet_NaN()};
    if (!cleat::test::skipped_if(cleat::test::on_llvmpipe(), "llvmpipe flushes subnormals"))
        numbers.insert(numbers.end(),
                       {limits::denorm_min(), limits::min() - limits::denorm_min(), limits::min(),
                        0x1p-102, 0x1.fffffep-102, 0x1.000002p-110, 0x1p-110});
    for (const T each : std::vector(numbers)) numbers.push_back(-each);
    std::vector<T> values;
    grid<T, 2> cells{{std::ssize(numbers) * std::ssize(numbers), 8}, {}};
    for (const T value : numbers)
        for (const T old : numbers) {
            values.push_back(value);
            cells.elements.insert(cells.elements.end(), 8, old);
        }
    kernel.agree(exactly, {}, values, cells);
}

template <class... Arguments>
cleat::kernel_error failure_of(const cleat::program& program, const char* kernel,
                               Arguments&&... arguments) {
    try {
        program.run(kernel, arguments...);
    } catch (const cleat::kernel_error& failure) {
        CHECK(failure.file().ends_with("groups.cpp"));
        return failure;
    }
    throw std::logic_error(std::string(kernel) + " did not fail");
}

bool mentions(const std::string& text, const char* part) {
    return text.find(part) != std::string::npos;
}

using item = std::vector<std::int64_t>;

} // namespace

TEST_SUITE("groups") {

    TEST_CASE("reduce, scan and broadcast keep the order of their operands") {
        check_collectives(TWIN("groups", groups::fixed_collectives), {.range = {8, 12}}, 48);
        // Past 256 items a group takes several rounds, but some GPUs allow no more.
        const bool is_cpu = cleat::executor().device().type == cleat::device_type::cpu;
        for (const int size : {1, 31, is_cpu ? 300 : 256})
            check_collectives(TWIN("groups", groups::dynamic_collectives),
                              {.range = {2 * size}, .group = {size}}, size);
    }

    TEST_CASE("axes are in array order, and the range is rounded up") {
        TWIN("groups", groups::places)
            .agree(exactly, {.range = {3, 5, 9}, .group = {2, 3, 4}},
                   zeros<std::int64_t>(4, 6, 12, 3, 4));
    }

    TEST_CASE("OpenCL's spellings of barriers and atomics") {
        const auto results = TWIN("groups", groups::ported)
                                 .agree(exactly, {.range = {24}, .group = {8}}, count_to(24),
                                        cleat::local<int>(8), std::vector<int>(5));
        CHECK(std::get<0>(results)[8] == 15);
        CHECK(std::get<2>(results) == std::vector{24, -24, 1, 10, 9});
    }

    TEST_CASE("local views sized at launch, beside a constant array") {
        TWIN("groups", groups::two_local_views)
            .agree(exactly, {.range = {6, 10}, .group = {3, 5}}, cleat::local<short, 2>(3, 5),
                   cleat::local<affine>(3), std::vector<short>{1, 2, 3, 4, 5}, zeros<int>(6, 10));
    }

    TEST_CASE("a local static and a barrier in a helper") {
        const auto results =
            TWIN("groups", groups::local_in_helper).agree(exactly, {}, count_to(96));
        CHECK(std::get<0>(results)[63] == 33);
    }

} // TEST_SUITE

TEST_SUITE("atomics") {

    TEST_CASE("atomics of every type, in global and local memory") {
        check_atomics<int>(TWIN("groups", groups::atomics<int>));
        check_atomics<unsigned>(TWIN("groups", groups::atomics<unsigned int>));

        check_atomics<float>(TWIN("groups", groups::atomics<float>));
        if (cleat::test::skipped_without("cl_khr_int64_base_atomics")) return;
        check_atomics<long>(TWIN("groups", groups::atomics<long>));
        check_atomics<unsigned long>(TWIN("groups", groups::atomics<unsigned long>));
        if (cleat::test::skipped_without("cl_khr_fp64")) return;
        check_atomics<double>(TWIN("groups", groups::atomics<double>));
    }

    TEST_CASE("floating-point sums round as the host's do, down to subnormals") {
        check_real_sums<float>(TWIN("groups", groups::add_reals<float>));
        if (cleat::test::skipped_without("cl_khr_int64_base_atomics")) return;
        if (cleat::test::skipped_without("cl_khr_fp64")) return;
        check_real_sums<double>(TWIN("groups", groups::add_reals<double>));
    }

    TEST_CASE("a fence is no barrier") {
        const auto results = TWIN("groups", groups::count_unevenly)
                                 .agree(exactly, {.range = {128}}, std::vector<int>(64));
        CHECK(std::get<0>(results)[0] == 2 * 63);
    }

} // TEST_SUITE

TEST_SUITE("failures") {

    TEST_CASE("an assert before a barrier") {
        std::vector<int> v = count_to(96);
        v[40] = -1;
        const auto failure = failure_of(module("groups"), "assert_before_barrier", v);
        CHECK(failure.line() == groups::assert_before_barrier_line);
        CHECK(failure.work_item() == item{40});
        CHECK(mentions(failure.message(), "v[at.global] >= 0"));

        TWIN("groups", groups::assert_before_barrier).agree(exactly, {}, count_to(96));
    }

    TEST_CASE("an assert inside a loop with barriers") {
        std::vector<int> v = count_to(96);
        v[70] = 1000;
        const auto failure = failure_of(module("groups"), "assert_in_loop", 9, v);
        CHECK(failure.line() == groups::assert_in_loop_line);
        CHECK(failure.work_item() == item{67});

        TWIN("groups", groups::assert_in_loop).agree(exactly, {}, 9, count_to(96));
    }

    TEST_CASE("a throw, and a library's noreturn call") {
        int v[3][5] = {};
        v[2][1] = -4;
        const auto thrown = failure_of(module("groups"), "roots", v);
        CHECK(thrown.line() == groups::throw_line);
        CHECK(mentions(thrown.function(), "checked_root"));
        CHECK(mentions(thrown.message(), "no real root"));
        CHECK(thrown.work_item() == item{2, 1});

        v[2][1] = 5;
        CHECK(failure_of(module("groups"), "roots", v).line() == groups::throw_line + 1);
    }

    TEST_CASE("a checked access names the array, the index and the extent") {
        const int table[2][13] = {};
        std::vector<int> out(4);
        const auto failure =
            failure_of(module("groups", true), "gather", std::vector{0, 12, 17, 3}, table, out);
        CHECK(failure.line() == groups::gather_line);
        CHECK(failure.work_item() == item{2});
        for (const char* part : {"table", "17", "13"}) CHECK(mentions(failure.message(), part));
    }

} // TEST_SUITE
