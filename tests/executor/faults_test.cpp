// Tests that need the shim of shim.hpp.
#include "shim.hpp"
#include "support.hpp"

#include <set>

using namespace cleat;
using test::counting;
using test::disguise;
using test::shim;

namespace {

struct shimmed {
    shimmed() {
        shim() = {};
        devices();
        REQUIRE_MESSAGE(shim().calls > 0,
                        "OPENCL_LAYERS must name the shim, and the loader support layers");
        shim() = {};
    }
    ~shimmed() { shim() = {}; }
};

/// Whole pages, as a GPU that shares host memory wants them.
struct alignas(4096) page : std::array<float, 1024> {};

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

void typical_run(const detail::module_files& files, const page& x) {
    const executor ex;
    const program p = detail::load(ex, files);
    page y{};
    borrowing(ex, [&] { p.run("saxpy", 2, x, y); });
    CHECK(y[9] == 18);

    int image[4][4] = {};
    borrowing(ex, [&] { p.run("label", view<int, 2>(image[0], 4, 4).sub({1, 1}, {2, 2})); });
    CHECK(image[2][2] == 11);

    buffer<int> values(ex, std::vector{1, 2, 4}), results(ex, 3);
    std::vector<int> on_host(3);
    borrowing(ex, [&] { p.run("invert", values, on_host); });
    p.kernel("invert")(values, results);
    p.run_async("invert", results, values).seconds();
    results.copy_from(values);
    results.read(on_host);
    const mapping<int> mapped = results.map();
    CHECK(on_host == std::vector{1, 2, 4});
    CHECK(mapped[2] == 4);
}

void handwritten_run(const detail::module_files&, const page& x) {
    const executor ex;
    page y{};
    const program p = ex.load(test::data("plain.cl"));
    borrowing(ex, [&] { p.run("twice", x, y); });
    CHECK(y[9] == 18);
}

/// Fails each OpenCL call of a run in turn, and gives the functions whose failure was reported.
std::set<std::string> sweep(disguise pose, void (*run)(const detail::module_files&, const page&)) {
    const detail::module_files files = *detail::read_module(test::data("suite.json"));
    page x;
    std::iota(x.begin(), x.end(), 0);
    const page original = x;
    std::set<std::string> reported;
    for (long call = -1;; ++call) {
        shim() = {.pose = pose, .fail_at = call};
        try {
            run(files, x);
        } catch (const error& failure) {
            INFO("call ", call, ", ", shim().failed, ": ", std::string(failure.what()));
            REQUIRE_FALSE(shim().failed.empty());
            CHECK(std::string_view(failure.what()).find(shim().failed) != std::string_view::npos);
            reported.insert(shim().failed);
        }
        INFO("call ", call, ", ", shim().failed);
        CHECK(shim().references == 0);
        CHECK(x == original);
        if (call >= 0 && shim().failed.empty()) return reported;
    }
}

} // namespace

TEST_SUITE_BEGIN("faults");

TEST_CASE_FIXTURE(shimmed, "any call may fail while arrays are copied") {
    const std::set<std::string> reported = sweep(disguise::discrete_gpu, typical_run);
    for (const char* name : {"clGetDeviceInfo", "clCreateContext", "clCreateBuffer",
                             "clSetKernelArg", "clEnqueueWriteBuffer", "clEnqueueNDRangeKernel",
                             "clEnqueueReadBufferRect", "clWaitForEvents", "clFlush", "clFinish"})
        CHECK_MESSAGE(reported.contains(name), std::string(name));
}

TEST_CASE_FIXTURE(shimmed, "any call may fail while OpenCL C is built and arrays are mapped") {
    const std::set<std::string> reported = sweep(disguise::integrated_gpu, handwritten_run);
    for (const char* name :
         {"clBuildProgram", "clGetKernelArgInfo", "clEnqueueMapBuffer", "clEnqueueUnmapMemObject"})
        CHECK_MESSAGE(reported.contains(name), std::string(name));
}

TEST_CASE_FIXTURE(shimmed, "a call waits once, and reuses its buffers") {
    shim().pose = disguise::discrete_gpu;
    const program p = test::suite(executor());
    std::vector<int> values(100, 5), results(100);
    p.run("invert", values, results);
    shim().waits = shim().buffers = 0;
    p.run("invert", values, results);
    CHECK(shim().waits == 1);
    CHECK(shim().buffers == 0);
}

TEST_CASE_FIXTURE(shimmed, "shared memory is bound in place only where it is aligned") {
    shim().pose = disguise::integrated_gpu;
    const executor ex;
    page x{}, y{};
    x.fill(1);
    test::suite(ex).run("saxpy", 2, view<float>(&x[1], 1000), view<float>(y.data(), 1000));
    CHECK(y[999] == 2);
    CHECK(shim().maps == 1);
    CHECK(detail::statistics_of(ex).bytes_uploaded == 4000);
    CHECK(detail::statistics_of(ex).bytes_downloaded == 0);
}

TEST_CASE_FIXTURE(shimmed, "a small device's limits are kept") {
    shim().pose = disguise::discrete_gpu;
    const executor ex("gpu");
    const program p = test::suite(ex);
    std::vector<float> x(100'000, 1), large(test::small_allocation / 4 + 1);
    p.run("saxpy", 1, x, x);
    CHECK(x == std::vector<float>(x.size(), 2));
    CHECK_ERROR(argument_error, p.run("saxpy", {.group = 33}, 1, x, x), "33", "the limit is 32");
    CHECK_ERROR(argument_error, p.run("saxpy", 1, large, large), "1048580", "1048576");
    CHECK_ERROR(build_error, p.run("tenth", x), test::place_of("*= 0.1"), "'tenth'", "cl_khr_fp64");

    std::vector<int> values{1};
    CHECK(test::variant_used(p.kernel("look_up"), counting<int>(1024), values) == "constant");
    CHECK(test::variant_used(p.kernel("look_up"), counting<int>(1025), values) == "portable");
}

TEST_CASE_FIXTURE(shimmed, "a new driver misses the cache") {
    const test::fresh_cache cache;
    const auto source_builds = [] {
        const executor ex;
        test::suite(ex).run("saxpy", 1, std::vector<float>(1), std::vector<float>(1));
        return detail::statistics_of(ex).source_builds;
    };
    CHECK(source_builds() == 1);
    CHECK(source_builds() == 0);
    shim().pose = disguise::newer_driver;
    CHECK(source_builds() == 1);
}

TEST_SUITE_END();
