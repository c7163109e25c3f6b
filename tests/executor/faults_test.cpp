// Fails each OpenCL call of a piece of work in turn, through the shim of shim.hpp.
#include "kernels/types.hpp"
#include "shimmed.hpp"
#include "telltale.hpp"

#include <cleat/interop.hpp>
#include <cleat/pinned_array.hpp>

#include <set>

using namespace cleat;
using test::counting;
using test::disguise;
using test::page;
using test::shim;

namespace {

/// Runs a call on host arrays, and checks that the device is done with them however it ends.
template <class Call>
void borrowing(const executor& ex, Call call) {
    ex.finish();
    try {
        call();
    } catch (const error&) {
        CHECK_FALSE(shim().unwaited);
        throw;
    }
    CHECK_FALSE(shim().unwaited);
}

/// Measuring and dropped candidates would change the calls from one round of a sweep to the next.
const load_options portable{.variant = "portable"};

/// Every test's handles are gone when this is destroyed, and so must be all that they retained.
struct sweeper : test::shimmed {
    sweeper() { std::iota(input.begin(), input.end(), 0); }
    ~sweeper() { CHECK(shim().references == 0); }

    /// `work` takes a number that changes from round to round, and checks its own results. A
    /// failure must be named or made good, and the same work must succeed straight after it.
    template <class Work>
    void sweep(Work work) {
        const page original = input;
        work(1);
        for (int call = 0;; ++call) {
            shim().fail_at = shim().calls + call;
            shim().failed.clear();
            try {
                work(call + 2);
            } catch (const device_error& failure) {
                const std::string message = failure.what();
                INFO("call ", call, ", ", shim().failed, ": ", message);
                REQUIRE_FALSE(shim().failed.empty());
                CHECK(message.find(shim().failed) != std::string::npos);
                reported.insert(shim().failed);
            }
            shim().fail_at = -1;
            if (shim().failed.empty()) return;
            INFO("after call ", call, ", ", shim().failed);
            CHECK(input == original);
            work(call + 2);
        }
    }

    void sweep_saxpy(const executor& ex, const program& p) {
        sweep([&](int factor) {
            page y{};
            borrowing(ex, [&] { p.run("saxpy", factor, std::as_const(input), y); });
            CHECK(y[9] == 9 * factor);
        });
    }

    void check_reported(std::initializer_list<std::string> names) const {
        for (const std::string& name : names) CHECK_MESSAGE(reported.contains(name), name);
    }

    page input;
    /// The functions whose failure came out as an error.
    std::set<std::string> reported;
};

} // namespace

TEST_SUITE_BEGIN("faults");

TEST_CASE_FIXTURE(sweeper, "any call may fail from start-up to the first result") {
    shim().pose = disguise::discrete_gpu;
    const detail::module_files files = *detail::read_module(test::data("version_1.json"));
    sweep([&](int factor) {
        CHECK(shim().references == 0);
        const executor ex;
        page y{};
        const program p = detail::load(ex, files);
        borrowing(ex, [&] { p.run("saxpy", factor, std::as_const(input), y); });
        CHECK(y[9] == 9 * factor);
    });
    check_reported({"clGetDeviceInfo", "clCreateContext", "clCreateCommandQueue", "clCreateBuffer",
                    "clGetKernelWorkGroupInfo", "clSetKernelArg"});
}

TEST_CASE_FIXTURE(sweeper, "any call may fail while OpenCL C is built and described") {
    const executor ex;
    sweep([&](int) {
        page y{};
        const program p = ex.load(test::data("plain.cl"));
        borrowing(ex, [&] { p.run("twice", std::as_const(input), y); });
        CHECK(y[9] == 18);
    });
    check_reported(
        {"clCreateProgramWithSource", "clBuildProgram", "clCreateKernel", "clGetKernelArgInfo"});
}

TEST_CASE_FIXTURE(sweeper, "any call may fail while host arrays are copied") {
    shim().pose = disguise::discrete_gpu;
    const executor ex;
    const program p = test::suite(ex, portable);
    sweep_saxpy(ex, p);
    sweep([&](int number) {
        int image[4][4] = {};
        image[2][2] = number;
        borrowing(ex, [&] { p.run("label", view<int, 2>(image[0], 4, 4).sub({1, 1}, {2, 2})); });
        CHECK(image[2][2] == number + 11);
    });
    sweep([&](int number) {
        std::vector<int> values(3);
        borrowing(ex, [&] { p.run("unpack", shapes::large{{5, 6, 7}}, number, values); });
        CHECK(values == counting(3, 5 + number));
    });
    sweep([&](int number) {
        std::vector<int> results(1);
        borrowing(ex, [&] { p.run("invert", std::vector{number}, results); });
        CHECK(results[0] == 100 / number);
    });
    check_reported({"clEnqueueWriteBuffer", "clEnqueueNDRangeKernel", "clEnqueueReadBuffer",
                    "clEnqueueWriteBufferRect", "clEnqueueReadBufferRect", "clWaitForEvents"});
}

TEST_CASE_FIXTURE(sweeper, "any call may fail while copies are staged or memory is pinned") {
    if (test::skipped_without_staging()) return;
    shim().pose = disguise::discrete_gpu;
    shim().largest_allocation = 16 << 20;
    const executor ex;
    const program p = test::suite(ex, portable);
    const std::vector<int> numbers = counting<int>((2 << 20) + 1);
    sweep([&](int number) {
        std::vector<int> values = numbers;
        borrowing(ex, [&] { p.run("add<1>", {.range = 1, .offset = number}, values); });
        values[number] -= 1;
        CHECK(values == numbers);
    });
    check_reported({"clEnqueueWriteBuffer", "clEnqueueReadBuffer", "clWaitForEvents"});
    std::vector<pinned_array<int>> kept; // A failure to unmap has nobody to be reported to.
    sweep([&](int) {
        p.run("add<1>", kept.emplace_back(ex, 4));
        CHECK(kept.back()[3] == 1);
    });
    check_reported({"clCreateBuffer", "clEnqueueMapBuffer"});
}

TEST_CASE_FIXTURE(sweeper, "any call may fail while candidates are measured") {
    shim().pose = disguise::discrete_gpu;
    shim().seconds_of = [](const std::string&, unsigned long) { return 1000; };
    const executor ex;
    const program p = detail::load(ex, test::telltale());
    const kernel untimed = test::telltale(ex, {.tune = false});
    sweep([&](int) {
        borrowing(ex, [&] { test::told_by(untimed); });
        // A new handle starts the contest again, and these launches reach its first duel.
        const kernel tell = detail::tuned(p.kernel("tell"), {});
        for (int launch = 0; launch < 4; ++launch) borrowing(ex, [&] { test::told_by(tell); });
    });
    check_reported({"clEnqueueMarkerWithWaitList", "clEnqueueBarrierWithWaitList", "clFlush"});
}

TEST_CASE_FIXTURE(sweeper, "any call may fail between chunks") {
    shim().pose = disguise::discrete_gpu;
    const test::scoped_variable limit("CLEAT_MEMORY_LIMIT", "6K");
    const executor ex;
    const program p = test::suite(ex, portable);
    sweep([&](int factor) {
        page y{};
        try {
            borrowing(ex, [&] { p.run("saxpy", {.range = 100}, factor, std::as_const(input), y); });
        } catch (const device_error& failure) {
            CHECK(std::string(failure.what()).find(ex.device().name) != std::string::npos);
            throw;
        }
        CHECK(y[99] == 99 * factor);
    });
    CHECK(detail::statistics_of(ex).chunk_rows > 0);
    check_reported({"clEnqueueWriteBuffer", "clEnqueueNDRangeKernel", "clEnqueueReadBuffer"});
}

TEST_CASE_FIXTURE(sweeper, "any call may fail while host arrays are bound in place") {
    shim().pose = disguise::integrated_gpu;
    const executor ex;
    if (test::skipped_if(!detail::binds_in_place(ex), "arrays are always copied on this driver"))
        return;
    sweep_saxpy(ex, test::suite(ex, portable));
    check_reported({"clCreateBuffer", "clEnqueueMapBuffer", "clEnqueueUnmapMemObject"});
}

TEST_CASE_FIXTURE(sweeper, "any call may fail while work on buffers is queued") {
    const executor ex;
    const program p = test::suite(ex, portable);
    sweep([&](int number) {
        buffer<int> values(ex, std::vector{1, 2, number}), results(ex, 3);
        p.kernel("invert")(values, results);
        values.copy_from(results);
        results.fill(4);
        p.run_async("invert", results, results).seconds();
        const std::vector<int> inverses = values.read();
        const mapping<int> mapped = results.map();
        CHECK(inverses == std::vector{100, 50, 100 / number});
        CHECK(mapped[2] == 25);
    });
    sweep([&](int number) {
        using triple = std::array<int, 3>;
        buffer<triple> triples(ex, 3);
        triples.fill({1, 2, number});
        const std::vector<triple> filled = triples.read();
        CHECK(filled[2][2] == number);
    });
    check_reported({"clEnqueueFillBuffer", "clEnqueueCopyBuffer", "clEnqueueMapBuffer", "clFlush",
                    "clGetEventProfilingInfo"});
}

TEST_CASE_FIXTURE(sweeper, "any call may fail while a queue and memory are adopted") {
    const executor theirs;
    const buffer<int> values(theirs, std::vector{1, 2});
    sweep([&](int) {
        const executor ex = adopt(native_queue(theirs));
        const std::vector<int> seen = adopt<int>(ex, native_memory(values)).read();
        CHECK(seen == std::vector{1, 2});
    });
    check_reported({"clGetCommandQueueInfo", "clGetMemObjectInfo"});
}

TEST_CASE_FIXTURE(sweeper, "a command that fails after it was queued is reported") {
    shim().pose = disguise::discrete_gpu;
    const executor ex;
    const kernel saxpy = test::suite(ex, portable).kernel("saxpy");
    buffer<float> on_device(ex, 8);
    page y{};
    shim().commands_fail = true;
    CHECK_ERROR(device_error, borrowing(ex, [&] { saxpy(1, input, y); }), "'saxpy'",
                "CL_OUT_OF_RESOURCES");
    CHECK_ERROR(device_error, saxpy.run_async(1, on_device, on_device).wait(),
                "CL_OUT_OF_RESOURCES");
    CHECK_ERROR(device_error, on_device.read(), "CL_OUT_OF_RESOURCES");
    CHECK_ERROR(device_error, on_device.write(std::vector<float>(8)), "CL_OUT_OF_RESOURCES");
}

TEST_SUITE_END();
