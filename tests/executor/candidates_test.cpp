// GPU variants on the device at hand: their guards, groups and optional specializations.
#include "telltale.hpp"

#include <cleat/interop.hpp>

#include <set>

using namespace cleat;
using test::report;
using test::telltale;
using test::told_by;

namespace {

const load_options as_a_gpu{.variant = "gpu", .tune = false};

struct alignas(4096) elements : std::array<int, 4096> {};

void check_alignment(int digits) {
    const report seen(digits);
    CHECK(seen.told == seen.actual);
    CHECK((seen.variant == 1) == (seen.actual == 0));
}

} // namespace

TEST_SUITE_BEGIN("candidates");

TEST_CASE("GPU variants run where they are asked for, and by default only on a GPU") {
    const executor ex;
    CHECK(told_by(telltale(ex, {.tune = false})).variant ==
          (ex.device().type == device_type::cpu ? 0 : 1));
    CHECK(told_by(telltale(ex, as_a_gpu)).candidate() == std::pair(1, 16));
    const test::scoped_variable variant("CLEAT_VARIANT", "gpu");
    CHECK(told_by(telltale(ex, {.tune = false})).variant == 1);
    CHECK(told_by(telltale(ex, {.variant = "portable"})).variant == 0);
}

TEST_CASE("a group that the caller names takes the first variant that lists it") {
    const kernel tell = telltale(executor(), as_a_gpu);
    CHECK(told_by(tell, 99, {.group = 8}).candidate() == std::pair(1, 8));
    CHECK(told_by(tell, 99, {.group = 4}).candidate() == std::pair(3, 4));
    CHECK(told_by(tell, 99, {.group = 2}).variant == 0);
}

TEST_CASE("a tuned group is used only if the variant lists it") {
    const kernel tell = telltale(executor());
    CHECK(told_by(detail::tuned(tell, {3, {4}})).candidate() == std::pair(3, 4));
    CHECK(told_by(detail::tuned(tell, {3, {8}})).candidate() == std::pair(3, 32));
}

TEST_CASE("CLEAT_CANDIDATE goes through the variants, and then through their groups") {
    const executor ex;
    const std::vector<std::pair<int, int>> expected{{1, 16}, {2, 64}, {3, 32}, {1, 8},
                                                    {2, 64}, {3, 4},  {1, 16}};
    for (std::size_t number = 0; number < expected.size(); ++number) {
        const test::scoped_variable candidate("CLEAT_CANDIDATE", std::to_string(number));
        CHECK(told_by(telltale(ex, {.variant = "gpu"})).candidate() == expected[number]);
    }
    for (const char* wrong : {"-1", "first"}) {
        const test::scoped_variable candidate("CLEAT_CANDIDATE", wrong);
        CHECK_ERROR(argument_error, telltale(ex), "CLEAT_CANDIDATE", wrong);
    }
}

TEST_CASE("small values are compiled in, but only the first few") {
    const executor ex;
    const kernel tell = telltale(ex, as_a_gpu);
    for (const int n : {0, 32, 5, 7}) CHECK(told_by(tell, n).compiled_in == n);
    for (const int n : {33, -1, 8, 9, 10, 11, 12}) CHECK(told_by(tell, n).compiled_in == -1);
    CHECK(told_by(tell, 5).compiled_in == 5);
    CHECK(test::builds(ex) == 5);
    for (const int n : {33, -1}) CHECK(told_by(telltale(ex, as_a_gpu), n).compiled_in == -1);
}

TEST_CASE("the misalignment of a host array is that on the device") {
    const kernel tell = telltale(test::either_executor(), as_a_gpu);
    for (int first = 0; first < 5; ++first) {
        elements values{};
        tell(99, view<int>(&values[first], 50));
        check_alignment(values[first]);
    }
}

TEST_CASE("a repeated call notices that a buffer's alignment has changed") {
    const executor ex;
    const kernel tell = telltale(ex, as_a_gpu);
    for (const int first : {0, 1, 4, 2, 0}) {
        buffer<int> values(ex, 60);
        tell(99, values.sub(first, 50));
        check_alignment(values.read()[first]);
        CHECK(report(values.read()[first]).told == first % 4 * 4);
    }
}

TEST_CASE("an adopted buffer on the caller's memory is not taken for aligned") {
    const executor ex;
    const kernel tell = telltale(ex, as_a_gpu);
    for (const int host_first : {0, 1, 0}) {
        for (const int first : {0, 3}) {
            elements values{};
            cl_mem memory = clCreateBuffer(native_context(ex), CL_MEM_USE_HOST_PTR, 240,
                                           &values[host_first], nullptr);
            buffer<int> adopted = adopt<int>(ex, memory);
            clReleaseMemObject(memory);
            tell(99, adopted.sub(first, 50));
            CHECK(report(adopted.read()[first]).told == (host_first == 0 ? 4 * first : 1));
        }
    }
}

TEST_CASE("each chunk of a split launch has its own misalignment") {
    const test::scoped_variable limit("CLEAT_MEMORY_LIMIT", "1001");
    const executor ex = test::either_executor();
    std::set<int> seen;
    for (int first = 0; first < 4; ++first) {
        elements values{};
        telltale(ex, as_a_gpu)({.range = 2000, .offset = first}, 99,
                               view<int>(&values[first], 2004));
        for (const int digits : std::set(&values[2 * first], &values[2 * first + 2000])) {
            check_alignment(digits);
            seen.insert(report(digits).actual);
        }
    }
    CHECK(detail::statistics_of(ex).chunk_rows == 8000);
    CHECK(seen.size() > 1);
}

TEST_SUITE_END();
