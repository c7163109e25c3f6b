// Staging, pinned arrays and the two queues of a discrete GPU, as the shim of shim.hpp poses as
// one.
#include "shimmed.hpp"

#include <cleat/interop.hpp>
#include <cleat/pinned_array.hpp>

#include <future>

using namespace cleat;
using test::counting;
using test::shim;

namespace {

/// Elements of 4 bytes: five whole blocks of staging, and a part of one.
constexpr std::int64_t large = (5 << 19) + 3;

struct roomy_gpu : test::discrete {
    roomy_gpu() { shim().largest_allocation = 64 << 20; }
    ~roomy_gpu() { CHECK(shim().references == 0); }

    /// Measuring would profile some launches.
    static program suite(const executor& ex) { return test::suite(ex, {.tune = false}); }
    /// Keeps a launch on a large array short, on slow drivers too.
    const launch at_the_end{.range = 10, .offset = large - 10};
};

} // namespace

TEST_SUITE_BEGIN("transfers");

TEST_CASE_FIXTURE(roomy_gpu, "large copies go through pinned memory, and small ones do not") {
    if (test::skipped_without_staging()) return;
    const executor ex;
    const std::vector<int> numbers = counting<int>(large);
    std::vector<int> values = numbers, expected = numbers;
    suite(ex).run("add<1>", at_the_end, values);
    for (int& last : std::span(expected).last(10)) last += 1;
    CHECK(values == expected);
    CHECK_FALSE(shim().unwaited);

    buffer<int> on_device(ex, large + 2);
    on_device.sub(1, large).write(numbers);
    CHECK(on_device.sub(1, large).read() == numbers);
    CHECK(shim().pageable_bytes == 0);
    CHECK(shim().maps == 1);
    CHECK(detail::statistics_of(ex).bytes_uploaded == 8 * large);
    CHECK(detail::statistics_of(ex).bytes_downloaded == 8 * large);

    CHECK(on_device.sub(large, 2).read() == std::vector<int>{large - 1, 0});
    CHECK(shim().pageable_bytes == 8);
}

TEST_CASE_FIXTURE(roomy_gpu, "chunks are staged too") {
    if (test::skipped_without_staging() || test::skipped_if(test::on_simulator(), "too slow"))
        return;
    const test::scoped_variable limit("CLEAT_MEMORY_LIMIT", "40M");
    const executor ex;
    std::vector<int> values = counting<int>(5 * large);
    suite(ex).run("add<1>", values);
    CHECK(values == counting<int>(5 * large, 1));
    CHECK(detail::statistics_of(ex).chunk_rows == 5 * large);
    CHECK(shim().pageable_bytes < 20 * large);
}

TEST_CASE_FIXTURE(roomy_gpu, "a large copy does without pinned memory where there is none") {
    shim().can_pin = false;
    const executor ex;
    const std::vector<int> numbers = counting<int>(large);
    CHECK(buffer<int>(ex, numbers).read() == numbers);
    CHECK(shim().pageable_bytes == 8 * large);
    CHECK_ERROR(device_error, pinned_array<int>(ex, 4), ex.device().name, "CL_OUT_OF_HOST_MEMORY");
}

TEST_CASE_FIXTURE(roomy_gpu, "a pinned array, or a part of one, is copied directly") {
    const executor ex;
    const pinned_array<int> values(ex, large);
    CHECK(std::ranges::count(values, 0) == large);
    suite(ex).run("add<1>", at_the_end, values);
    CHECK(std::ranges::count(values, 1) == 10);
    buffer<int>(ex, std::span(values.data() + 1, large - 1))
        .read(std::span(values.data(), large - 1));
    CHECK(std::ranges::count(values, 1) == 11);
    CHECK(shim().pageable_bytes == 0);
    CHECK(shim().maps == 1);
    CHECK(shim().blocking_reads == 2);
    CHECK_ERROR(argument_error, pinned_array<int>(ex, 17 << 20), "pinned_array", "67108864");
}

TEST_CASE_FIXTURE(roomy_gpu, "a pinned array works on any device, and outlives its executor") {
    SUBCASE("discrete") {}
    SUBCASE("integrated") { shim().pose = test::disguise::integrated_gpu; }
    SUBCASE("as it is") { shim().pose = test::disguise::none; }
    const pinned_array<int, 2> image = [] {
        const executor ex;
        CHECK(pinned_array<int>(ex, 0).size() == 0);
        const pinned_array<int, 2> made(ex, {3, 7});
        suite(ex).run("label", made);
        if (detail::binds_in_place(ex)) CHECK(detail::statistics_of(ex).bytes_uploaded == 0);
        CHECK(buffer<int, 2>(ex, made).read()[8] == 11);
        return made;
    }();
    CHECK(image(2, 6) == 26);
}

TEST_CASE_FIXTURE(roomy_gpu, "only a launch that returns an event is profiled") {
    const executor ex;
    const kernel add = suite(ex).kernel("add<1>");
    std::vector<int> values(10);
    buffer<int> on_device(ex, values);
    add(values);
    add(on_device);
    CHECK(shim().profiled_commands == 0);
    const event timed = add.run_async(on_device);
    add(on_device);
    add(values);
    CHECK(on_device.read()[0] == 3);
    CHECK(shim().profiled_commands == 1);
    shim().seconds_of = [](const std::string&, unsigned long) { return 2; };
    CHECK_NOTHROW(timed.seconds());
    CHECK(add.run_async(values).seconds() == 2);
}

TEST_CASE_FIXTURE(roomy_gpu, "work keeps its order from one queue to the other") {
    const executor ex;
    const kernel dawdle = suite(ex).kernel("dawdle");
    cl_command_queue lent = nullptr;
    buffer<unsigned> values(ex, 1);
    unsigned expected = 0;
    const auto queue = [&](unsigned step, int turns, bool is_timed) {
        is_timed ? void(dawdle.run_async(step, turns, values)) : dawdle(step, turns, values);
        while (turns-- > 0) expected = expected * expected + step;
    };
    for (int round = 0; round < 40; ++round) {
        if (round == 30) lent = native_queue(ex);
        // A short launch would overtake the long one before it.
        queue(1, test::on_simulator() || test::on_llvmpipe() ? 1000 : 1'000'000, round % 2);
        queue(2, 1, round % 2 == 0);
        unsigned result = 0;
        if (lent)
            clEnqueueReadBuffer(lent, native_memory(values), CL_TRUE, 0, 4, &result, 0, nullptr,
                                nullptr);
        CHECK((lent ? result : values.read()[0]) == expected);
        values.fill(expected = round);
    }
}

TEST_CASE_FIXTURE(roomy_gpu, "another thread's launches never overlap, or cut a staged copy") {
    if (test::skipped_without_staging() || test::skipped_if(test::on_simulator(), "too slow"))
        return;
    const executor ex;
    const kernel add = suite(ex).kernel("add<1>");
    buffer<int> values(ex, large);
    buffer<int> first = values.sub(0, 100), last = values.sub(large - 100, 100);
    const auto count_up = [&](bool is_timed) {
        for (int launch = 0; launch < 200; ++launch) {
            is_timed ? void(add.run_async(first)) : add(first);
            is_timed ? add.run_async(last).wait() : add(last);
        }
    };
    auto timed = std::async(std::launch::async, count_up, true);
    auto plain = std::async(std::launch::async, count_up, false);
    std::vector<int> seen(large);
    do {
        values.read(seen);
        // Each thread is at most one launch ahead at the front.
        CHECK(seen.front() - seen.back() >= 0);
        CHECK(seen.front() - seen.back() <= 2);
    } while (timed.wait_for(std::chrono::seconds(0)) != std::future_status::ready);
    timed.get();
    plain.get();
    values.read(seen);
    CHECK(std::ranges::count(seen, 400) == 200);
}

TEST_SUITE_END();
