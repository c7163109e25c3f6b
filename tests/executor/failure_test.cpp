#include "support.hpp"

#include <thread>

using namespace cleat;

namespace {

struct inversion {
    executor ex;
    kernel invert = test::suite(ex).kernel("invert");
    buffer<int> good{ex, std::vector{1, 2, 4}};
    buffer<int> bad{ex, std::vector{1, 2, 0}};
    buffer<int> results{ex, 3};
};

} // namespace

TEST_SUITE_BEGIN("failure");

TEST_CASE("a failed assertion says where, and the executor goes on working") {
    const program p = test::suite(test::either_executor());
    std::vector<int> values(100, 5), results(100, -1);
    values[77] = 0;
    try {
        p.run("invert", values, results);
        FAIL("nothing was thrown");
    } catch (const kernel_error& failure) {
        CHECK(failure.kernel() == "invert");
        CHECK(failure.message().find("a \\\"zero\\\"") != std::string::npos);
        CHECK(failure.file() + ":" + std::to_string(failure.line()) == test::place_of("assert("));
        CHECK(failure.function().find("reciprocal") != std::string::npos);
        CHECK(failure.work_item() == std::vector<std::int64_t>{77});
    }
    CHECK(results[77] == -1);
    values[77] = 5;
    p.run("invert", values, results);
    CHECK(results == std::vector(100, 20));
}

TEST_CASE("a checked program names the array, the index and the extent") {
    const program p = test::suite(executor(), {.checked = true});
    int columns[2][2] = {{0, 1}, {2, 1}};
    const int from[2][3] = {{1, 2, 3}, {4, 5, 6}};
    int to[2][2] = {};
    p.run("gather", columns, from, to);
    CHECK(to[1][0] == 6);
    columns[1][0] = 3;
    CHECK_ERROR(kernel_error, p.run("gather", columns, from, to), test::place_of("columns[at]"),
                "index 3", "axis 1", "'from'", "extent is 3", "[1, 0]");
}

TEST_CASE_FIXTURE(inversion, "a queued failure is reported by the next wait, once") {
    invert(bad, results);
    invert(good, results);
    SUBCASE("finish") { CHECK_THROWS_AS(ex.finish(), kernel_error); }
    SUBCASE("read") { CHECK_THROWS_AS(good.read(), kernel_error); }
    SUBCASE("map") { CHECK_THROWS_AS(results.map(), kernel_error); }
    SUBCASE("a call") { CHECK_THROWS_AS(invert(good, std::vector<int>(3)), kernel_error); }
    SUBCASE("an event") { CHECK_THROWS_AS(invert.run_async(good, results).wait(), kernel_error); }
    CHECK(results.read() == std::vector{100, 50, 25});
    ex.finish();
}

TEST_CASE_FIXTURE(inversion, "an event carries its own failure") {
    const event failed = invert.run_async(bad, results);
    const event passed = invert.run_async(good, results);
    passed.wait();
    CHECK_ERROR(kernel_error, failed.wait(), "[2]");
    CHECK_THROWS_AS(failed.wait(), kernel_error);
    ex.finish();

    const event on_host = invert.run_async(std::vector{0}, std::vector{0});
    CHECK(on_host.done());
    CHECK_THROWS_AS(on_host.wait(), kernel_error);
}

TEST_CASE_FIXTURE(inversion, "the failure of a dropped event is not lost") {
    invert.run_async(bad, results);
    for (int launch = 0; launch < 100; ++launch) invert.run_async(good, results);
    CHECK_THROWS_AS(ex.finish(), kernel_error);
}

TEST_CASE_FIXTURE(inversion, "another thread's failure comes with its results") {
    std::thread([&] { invert(bad, results); }).join();
    CHECK(good.read().size() == 3);
    CHECK_THROWS_AS(results.read(), kernel_error);
}

TEST_CASE_FIXTURE(inversion, "a later write does not hide another thread's failure") {
    std::thread([&] { invert(bad, results); }).join();
    SUBCASE("a launch") { invert(good.sub(0, 1), results.sub(0, 1)); }
    SUBCASE("a copy") { results.sub(0, 1).copy_from(good.sub(0, 1)); }
    CHECK_THROWS_AS(results.read(), kernel_error);
}

TEST_CASE_FIXTURE(inversion, "one thread's failure does not swallow another's") {
    buffer<int> own_results(ex, 3);
    std::thread([&] { invert(bad, results); }).join();
    invert(bad, own_results);
    CHECK_THROWS_AS(results.read(), kernel_error);
    CHECK_THROWS_AS(own_results.read(), kernel_error);
    ex.finish();
}

TEST_CASE("a driver's build error is mapped back to the C++ line") {
    detail::module_files files = *detail::read_module(test::data("suite.json"));
    const std::size_t constant = files.source.find("100 / ");
    REQUIRE(constant != std::string::npos);
    files.source.replace(constant, 3, "undeclared");
    const test::fresh_cache cache;
    const program p = detail::load(executor(), files, {.variant = "portable"});
    CHECK_ERROR(build_error, p.run("invert", std::vector{1}, std::vector{1}), "'invert'",
                test::place_of("100 / ") + ": ", "undeclared");
}

TEST_SUITE_END();
