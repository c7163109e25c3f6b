#include "drivers/workarounds.hpp"
#include "support.hpp"

#include <span>

using namespace cleat;
using test::counting;

TEST_SUITE_BEGIN("buffer");

TEST_CASE("buffers start as zeros, or as a copy in its shape") {
    const executor ex;
    const buffer<short, 2> zeros(ex, {3, std::size_t{5}});
    CHECK(zeros.extents() == shape(3, 5));
    CHECK(zeros.read() == std::vector<short>(15));

    const int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    const buffer<int, 2> copy(ex, grid);
    CHECK(copy.extents() == shape(2, 3));
    int back[3][2] = {};
    copy.read(back);
    CHECK(back[2][0] == 5);
    CHECK(buffer<int>(ex, grid).size() == 6);
    CHECK(buffer<int, 2>(ex, {0, 4}).read().empty());
}

TEST_CASE("wrong sizes are refused") {
    const executor ex;
    buffer<int> values(ex, 4);
    CHECK_ERROR(argument_error, values.write(std::vector<int>(5)), "expected 4", "given 5");
    CHECK_ERROR(argument_error, values.read(std::vector<int>(3)), "expected 4", "given 3");
    CHECK_ERROR(argument_error, values.reshape(5), "reshape");
    CHECK_ERROR(argument_error, values.sub(2, 3), "extent 4");
    CHECK_ERROR(argument_error, values.copy_from(buffer<int>(ex, 2)), "copy_from");
    CHECK_ERROR(argument_error, values.copy_from(buffer<int>(executor(), 4)),
                "different executors");
    CHECK_ERROR(argument_error, (buffer<int>(ex, -1)), "negative");
    CHECK_ERROR(argument_error, (buffer<int, 2>(ex, {1LL << 40, 1LL << 40})), "overflows");
    CHECK_ERROR(argument_error, (buffer<int, 2>(ex, std::vector<int>(4))), "rank 2");
    const std::int64_t limit = ex.device().max_allocation;
    CHECK_ERROR(argument_error, (buffer<char>(ex, limit + 1)), std::to_string(limit + 1),
                std::to_string(limit));
    CHECK(values.size() == 4);
}

TEST_CASE("fill takes elements of any size") {
    const executor ex;
    buffer<float> numbers(ex, 5);
    numbers.sub(1, 3).fill(2);
    CHECK(numbers.read() == std::vector<float>{0, 2, 2, 2, 0});

    using triple = std::array<char, 3>;
    buffer<triple> pixels(ex, 12);
    pixels.sub(1, 11).fill({1, 2, 3});
    std::vector<triple> expected(12, {1, 2, 3});
    expected[0] = {};
    CHECK(pixels.read() == expected);
}

TEST_CASE("parts and other shapes share the memory") {
    const executor ex;
    buffer<int, 2> grid(ex, {3, 2}, counting<int>(6));
    CHECK(grid.sub(1, 2).sub(1, 1).read() == std::vector{4, 5});
    grid.reshape({2, 3});
    grid.sub(1, 1).write(std::array{7, 8, 9});
    buffer<int> flat = grid.reshaped<1>(6);
    flat.sub(0, 5).copy_from(flat.sub(1, 5));
    flat.sub(5, 1).copy_from(flat.sub(0, 1));
    CHECK(grid.read() == std::vector{1, 2, 7, 8, 9, 1});

    const buffer<int, 2> moved = std::move(grid);
    CHECK(moved.size() == 6);
    CHECK(grid.extents() == shape(0, 0)); // NOLINT(bugprone-use-after-move): that is the test.
}

TEST_CASE("a mapping excludes other use until it ends") {
    const executor ex;
    buffer<float, 2> grid(ex, {2, 2});
    const kernel saxpy = test::handwritten(ex).kernel("saxpy");
    {
        const mapping<float, 2> cells = grid.map();
        cells(1, 0) = 5;
        CHECK_ERROR(argument_error, grid.read(), "mapped");
        CHECK_ERROR(argument_error, saxpy(1, grid, grid), "'x'", "mapped");
    }
    saxpy({.range = 4}, 1, grid, grid);
    CHECK(std::as_const(grid).map()(1, 0) == 10);
}

TEST_CASE("launches queue in order, and any handle may be dropped meanwhile") {
    buffer<float> y;
    event last;
    {
        const executor ex;
        const kernel saxpy = test::handwritten(ex).kernel("saxpy");
        y = buffer<float>(ex, 64);
        for (int step = 1; step <= 100; ++step) {
            buffer<float> x(ex, 64);
            x.fill(static_cast<float>(step));
            saxpy(1, x, y);
        }
        last = saxpy.run_async(1, y, y);
        CHECK_ERROR(argument_error, saxpy(1, buffer<float>(executor(), 64), y), "another executor");
    }
    CHECK(last.seconds() >= 0);
    CHECK(last.done());
    last = {};
    CHECK(y.read() == std::vector<float>(64, 10100));
}

TEST_CASE("profiling times what is queued while it is on") {
    const executor ex = test::copying_executor();
    const kernel saxpy = test::handwritten(ex).kernel("saxpy");
    std::vector<float> x(1 << 14), y(x);
    saxpy(1, x, y);
    CHECK(detail::statistics_of(ex).kernel_seconds == 0);
    detail::set_profiling(ex, true);
    saxpy(1, x, y);
    const detail::statistics totals = detail::statistics_of(ex);
    CHECK(totals.launches == 2);
    CHECK(totals.build_seconds > 0);
    // Rusticl's software device has no clock.
    if (ex.device().platform != "rusticl") CHECK(totals.kernel_seconds > 0);
}

TEST_CASE("a device is named by its index, its type or part of its name") {
    const device_info& tested = test::tested_device();
    CHECK(executor(std::to_string(tested.index)).device().name == tested.name);
    CHECK(executor(tested.name.substr(1)).device().name == tested.name);
    if (!test::skipped_if(detail::is_unsound(tested), "the device answers to no type")) {
        const std::array types{"CPU", "GPU", "Accelerator"};
        CHECK(executor(types.at(static_cast<int>(tested.type))).device().type == tested.type);
        CHECK(std::ssize(detail::select_devices("all")) ==
              std::ranges::count_if(devices(), std::not_fn(detail::is_unsound)));
    }
    CHECK_ERROR(device_error, executor("99"), "'99'", tested.name);
    const test::scoped_variable chosen("CLEAT_DEVICE", "no such name");
    CHECK_ERROR(device_error, executor(), "no such name");
}

TEST_SUITE_END();
