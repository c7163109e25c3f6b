// What a long-running program relies on: threads, flat memory and a clean exit.
#include "support.hpp"

#include <malloc.h>

#include <atomic>
#include <thread>

using namespace cleat;

namespace {

/// Each of four threads makes `calls` calls with numbers of its own, a fifth of them refused or
/// failing. Gives the number that went otherwise than they should.
int count_surprises(const executor& ex, const program& p, int calls) {
    std::atomic<int> surprises = 0;
    const auto work = [&](int own) {
        buffer<int> on_device(ex, 8);
        for (int call = 0; call < calls; ++call) {
            std::vector<int> values(8, call % 10 == 3 ? 0 : own), results(call % 10 == 6 ? 9 : 8);
            bool as_expected = false;
            try {
                if (call % 4 == 1) {
                    p.kernel("invert")(buffer<int>(ex, values), on_device);
                    on_device.read(results);
                } else {
                    p.run("invert", values, results);
                }
                as_expected = values[0] != 0 && results == std::vector(8, 100 / own);
            } catch (const kernel_error&) {
                as_expected = values[0] == 0;
            } catch (const argument_error&) {
                as_expected = results.size() == 9;
            }
            if (!as_expected) ++surprises;
        }
    };
    {
        std::vector<std::jthread> threads;
        for (const int own : {1, 2, 4, 5}) threads.emplace_back(work, own);
    }
    return surprises;
}

std::int64_t heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<std::int64_t>(heap.uordblks + heap.hblkhd);
}

void queue_slow_work(const executor& ex) {
    buffer<float, 2> a(ex, {128, 128}), c(ex, {128, 128});
    const kernel matmul = test::suite(ex).kernel("matmul");
    for (int launch = 0; launch < 20; ++launch) matmul(a, a, c);
}

} // namespace

TEST_SUITE_BEGIN("service");

TEST_CASE("threads share a program, and each sees its own results and failures" *
          doctest::skip(test::on_simulator())) {
    const executor ex = test::either_executor();
    CHECK(count_surprises(ex, test::suite(ex), 100) == 0);
}

// CLEAT_TEST_CALLS=1000000 makes this a soak test.
TEST_CASE("memory stays flat" * doctest::skip(test::on_simulator())) {
    const std::string requested = detail::environment("CLEAT_TEST_CALLS");
    const int calls = requested.empty() ? 20'000 : std::stoi(requested);
    const executor ex = test::either_executor();
    const program p = test::suite(ex);
    REQUIRE(count_surprises(ex, p, 500) == 0);
    const std::int64_t before = heap_bytes();
    CHECK(count_surprises(ex, p, calls / 4) == 0);
    const std::int64_t growth = heap_bytes() - before;
    MESSAGE("the heap grew by ", growth, " bytes in ", calls, " calls");
    // A leak of the smallest block that malloc gives, on every fifth call, would exceed this.
    CHECK(growth < 100'000);
}

TEST_CASE("leaving by exit" * doctest::skip()) {
    const executor ex;
    queue_slow_work(ex);
    std::exit(0);
}

TEST_CASE("leaving with a static executor" * doctest::skip()) {
    static const executor ex;
    static const program p = test::suite(ex);
    queue_slow_work(ex);
    buffer<float> x(ex, 8);
    p.kernel("saxpy")(1, x, x);
}

TEST_CASE("a program may exit with work in flight") {
    for (const char* way : {"leaving by exit", "leaving with a static executor"}) {
        // With nothing cached, the driver is still compiling when the program ends.
        const test::fresh_cache cache;
        const test::scoped_variable driver_cache("POCL_CACHE_DIR", cache.path);
        const detail::process_result result = test::run_alone(way);
        INFO(std::string(way), ": ", result.output, result.errors);
        CHECK(result.succeeded());
    }
}

TEST_CASE("printing" * doctest::skip()) {
    const program p = test::suite(executor());
    std::printf("before\n");
    p.run("print_value", std::vector{42});
    std::printf("after\n");
}

TEST_CASE("a kernel's output is complete when the call returns") {
    CHECK(test::run_alone("printing").output == "before\nvalue 42\nafter\n");
}

TEST_CASE("searching" * doctest::skip()) {
    CHECK(devices().empty());
    CHECK_ERROR(device_error, executor(), "pocl-opencl-icd");
}

TEST_CASE("without a driver, the error says what to install") {
    const detail::temporary_directory empty;
    const test::scoped_variable vendors("OCL_ICD_VENDORS", empty.path());
    const test::scoped_variable named("OCL_ICD_FILENAMES", "");
    const detail::process_result result = test::run_alone("searching");
    INFO(result.output);
    CHECK(result.succeeded());
}

TEST_SUITE_END();
