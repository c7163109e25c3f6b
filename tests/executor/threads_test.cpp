// Handles that threads share. The `threads` preset runs this under ThreadSanitizer.
#include "support.hpp"

#include <malloc.h>
#include <unistd.h>

#include <atomic>
#include <future>
#include <latch>
#include <random>
#include <thread>

using namespace cleat;

namespace {

/// Starts four threads together, each with a number of its own, and sums what they give.
template <class Work>
int sum_over_threads(Work work) {
    std::latch start(4);
    std::vector<std::future<int>> threads;
    for (const int own : {1, 2, 4, 5})
        threads.push_back(std::async(std::launch::async, [&, own] {
            start.arrive_and_wait();
            return static_cast<int>(work(own));
        }));
    int sum = 0;
    for (std::future<int>& thread : threads) sum += thread.get();
    return sum;
}

constexpr int long_turns = 80'000'000;

bool skipped_without_long_loops() {
    return test::skipped_if(test::on_simulator(), "too slow") ||
           test::skipped_on_old_rusticl("cuts long loops short");
}

unsigned dawdled(unsigned step, int turns) {
    unsigned value = 0;
    for (int turn = 0; turn < turns; ++turn) value = value * value + step;
    return value;
}

/// Each of four threads makes `calls` calls, a fifth of them refused or failing. Gives the number
/// that went otherwise than they should.
int count_surprises(const executor& ex, const program& p, int calls) {
    return sum_over_threads([&](int own) {
        int surprises = 0;
        buffer<int> on_device(ex, 8);
        for (int call = 0; call < calls; ++call) {
            std::vector<int> values(8, call % 10 == 3 ? 0 : own), results(call % 10 == 6 ? 9 : 8);
            bool as_expected = false;
            try {
                if (call % 4 == 1) {
                    p.kernel("invert")(buffer<int>(ex, values), on_device);
                    on_device.read(results);
                } else if (call % 12 == 7) {
                    p.run_async("invert", buffer<int>(ex, values), on_device).wait();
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
        return surprises;
    });
}

std::int64_t heap_bytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<std::int64_t>(heap.uordblks + heap.hblkhd);
}

std::int64_t resident_bytes() {
    const std::string pages = os::read_file("/proc/self/statm");
    return std::stoll(pages.substr(pages.find(' '))) * ::sysconf(_SC_PAGESIZE);
}

} // namespace

TEST_SUITE_BEGIN("threads");

TEST_CASE("threads share a program, and each sees its own results and failures") {
    const executor ex = test::either_executor();
    CHECK(count_surprises(ex, test::suite(ex), 100) == 0);
}

TEST_CASE("threads build, specialise and queue the same kernels at once") {
    const test::fresh_cache cache;
    // On a slow device, measuring would build other variants.
    const test::scoped_variable untuned("CLEAT_TUNE", "0");
    const executor ex;
    const program p = test::suite(ex);
    const buffer<float> ones(ex, std::vector<float>(64, 1));
    const int right = sum_over_threads([&](int own) {
        buffer<float> sums(ex, 64);
        std::vector<int> powers(1);
        for (int step = 0; step < 50; ++step) {
            p.kernel("saxpy")(own, ones, sums);
            p.run("power", own % 2, std::vector{own}, powers);
            if (step % 10 == own) ex.finish();
        }
        return sums.read() == std::vector(64, 50.0F * static_cast<float>(own)) &&
               powers[0] == (own % 2 == 0 ? 1 : own);
    });
    CHECK(right == 4);
    CHECK(test::builds(ex) == 3);
}

TEST_CASE("threads make executors of their own") {
    CHECK(sum_over_threads([](int own) {
              std::vector<int> result(1);
              test::suite(executor()).run("invert", std::vector{own}, result);
              return result[0];
          }) == 100 + 50 + 25 + 20);
}

TEST_CASE("threads wait for one event, and each sees its failure") {
    const executor ex;
    const kernel invert = test::suite(ex).kernel("invert");
    buffer<int> results(ex, 1);
    for (int round = 0; round < 20; ++round) {
        const event launched = invert.run_async(buffer<int>(ex, std::vector{round % 2}), results);
        CHECK(sum_over_threads([&](int) {
                  try {
                      launched.wait();
                  } catch (const kernel_error&) {
                      return launched.done();
                  }
                  return false;
              }) == (round % 2 == 0 ? 4 : 0));
    }
}

TEST_CASE("a kernel runs on while its binary is saved") {
    if (skipped_without_long_loops()) return;
    const test::fresh_cache cache;
    const executor ex;
    const kernel dawdle = test::suite(ex).kernel("dawdle");
    const unsigned step = std::random_device()();
    buffer<unsigned> values(ex, std::vector{0U});
    const event first = dawdle.run_async(step, 1, values);
    for (int launch = 0; launch < 40; ++launch) dawdle(step, long_turns / 40, values);
    first.wait();
    CHECK(values.read()[0] == dawdled(step, 1 + long_turns));
}

TEST_CASE("executors run one kernel at once, over different ranges") {
    if (skipped_without_long_loops()) return;
    const test::scoped_variable a_thread_each("POCL_MAX_PTHREAD_COUNT", "4");
    const os::process_result child = test::run_alone("three executors overlap");
    INFO(child.output, child.errors);
    CHECK(child.succeeded());
}

TEST_CASE("three executors overlap" * doctest::skip()) {
    std::vector<kernel> kernels;
    std::vector<buffer<unsigned>> values;
    for (const int size : {1, 1, 2}) {
        const executor ex;
        kernels.push_back(test::suite(ex).kernel("dawdle"));
        values.emplace_back(ex, std::vector(size, 0U));
        kernels.back().run_async(3U, 0, values.back().sub(0, 1)).wait();
    }
    kernels[0](3U, long_turns, values[0]);
    kernels[1](3U, long_turns, values[1]);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    kernels[2](3U, 1, values[2]);
    CHECK(values[0].read()[0] == dawdled(3, long_turns));
    CHECK(values[1].read() == values[0].read());
    CHECK(values[2].read() == std::vector{3U, 3U});
}

// CLEAT_TEST_CALLS=1000000 makes this a soak test.
TEST_CASE("memory stays flat") {
    const std::string requested = os::environment("CLEAT_TEST_CALLS");
    const int calls = requested.empty() ? 20'000 : std::stoi(requested);
    const executor ex = test::either_executor();
    const program p = test::suite(ex);
    REQUIRE(count_surprises(ex, p, 500) == 0);
    const std::int64_t resident = resident_bytes();
    // A driver's pools grow now and then, but a leak grows in every round.
    constexpr int rounds = 4;
    std::int64_t least_growth = INT64_MAX;
    for (int round = 0; round < rounds; ++round) {
        const std::int64_t heap = heap_bytes();
        CHECK(count_surprises(ex, p, calls / rounds / 4) == 0);
        least_growth = std::min(least_growth, heap_bytes() - heap);
    }
    MESSAGE("in the best of ", rounds, " rounds the heap grew by ", least_growth,
            " bytes, and in all ", calls, " calls resident memory by ",
            resident_bytes() - resident);
    // A leak of the smallest block that malloc gives, on every fifth call, would exceed this.
    CHECK(least_growth < 25'000);
}

TEST_SUITE_END();
