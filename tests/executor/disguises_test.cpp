// Devices that are not at hand, as the shim of shim.hpp poses as them.
#include "demanding.cleat.hpp"
#include "kernels/types.hpp"
#include "shimmed.hpp"

using namespace cleat;
using test::counting;
using test::discrete;
using test::disguise;
using test::page;
using test::shim;
using test::shimmed;

TEST_SUITE_BEGIN("disguises");

TEST_CASE_FIXTURE(discrete, "a call waits once, and reuses its buffers") {
    const program p = test::suite(executor());
    std::vector<int> values(100, 5), results(100);
    p.run("invert", values, results);
    shim().waits = shim().buffers = shim().blocking_reads = 0;
    p.run("invert", values, results);
    CHECK(shim().waits == 1);
    CHECK(shim().blocking_reads == 1);
    CHECK(shim().buffers == 0);
}

TEST_CASE_FIXTURE(shimmed, "shared memory is bound in place only where it is aligned") {
    shim().pose = disguise::integrated_gpu;
    const executor ex;
    if (test::skipped_if(!detail::binds_in_place(ex), "arrays are always copied on this driver"))
        return;
    page x{}, y{};
    x.fill(1);
    test::suite(ex).run("saxpy", 2, view<float>(&x[1], 1000), view<float>(y.data(), 1000));
    CHECK(y[999] == 2);
    CHECK(shim().maps == 1);
    CHECK(detail::statistics_of(ex).bytes_uploaded == 4000);
    CHECK(detail::statistics_of(ex).bytes_downloaded == 0);
}

TEST_CASE_FIXTURE(discrete, "a small device's limits are kept") {
    const executor ex;
    const program p = test::suite(ex);
    std::vector<float> x(10'007, 1), large(test::small_allocation / 4 + 1);
    p.run("saxpy", 1, x, x);
    CHECK(x == std::vector<float>(x.size(), 2));
    CHECK_ERROR(argument_error, p.run("saxpy", {.group = 33}, 1, x, x), "33", "the limit is 32");
    large.back() = 3;
    p.run("saxpy", {.range = 50, .offset = large.size() - 50}, 1, large, large); // In chunks.
    CHECK(large.back() == 6);
    CHECK_ERROR(argument_error, buffer<float>(ex, large), "1048580", "1048576");
    CHECK_ERROR(build_error, p.run("tenth", x), test::place_of("*= 0.1"), "'tenth'", "cl_khr_fp64");

    for (const std::size_t size : {1024, 1025}) {
        std::vector<int> values{1000};
        const std::vector<int> table = counting<int>(size, 5);
        CHECK(test::variant_used(p.kernel("look_up"), table, values) ==
              (size == 1024 ? "constant" : "portable"));
        p.run("look_up", table, values);
        CHECK(values[0] == 1005);
    }
}

TEST_CASE_FIXTURE(discrete, "a variant for wide registers is passed over on a device without") {
    const kernel matmul = test::suite(executor(), {.variant = "vector"}).kernel("matmul");
    const std::vector<metadata::variant>& variants = detail::description(matmul).variants;
    REQUIRE(variants.at(test::variant_named(matmul, "vector")).native_width == 16);
    float a[6][1] = {}, b[1][256] = {}, c[6][256] = {};
    const std::array arguments{detail::describe(a), detail::describe(b), detail::describe(c)};
    CHECK(variants.at(detail::plan_of(matmul, {}, arguments).variant).native_width == 1);
}

TEST_CASE_FIXTURE(discrete, "what OpenCL 1.2 forbids never reaches the driver") {
    const executor ex;
    const program p = test::suite(ex);
    p.run("saxpy", 1, std::vector<float>(), std::vector<float>());
    p.run_async("saxpy", 1, buffer<float>(ex, 0), buffer<float>(ex, 0)).wait();

    int image[3][7] = {};
    p.run("label", image);
    CHECK(image[2][6] == 26);

    std::vector<int> values(3);
    static_assert(sizeof(shapes::large) > test::small_argument_list);
    p.run("unpack", shapes::large{{5, 6, 7}}, 1, values);
    CHECK(values == std::vector{6, 7, 8});
}

TEST_CASE_FIXTURE(discrete, "a kernel's own group limit holds, even where it is 1") {
    if (test::skipped_on_old_rusticl("does not know a kernel's limit")) return;
    for (const unsigned long limit : {12, 1}) {
        shim().kernel_group = limit;
        const program p = test::suite(executor());
        int image[5][9] = {};
        p.run("label", image);
        CHECK(image[4][8] == 48);
        CHECK_ERROR(argument_error, p.run("label", {.group = {4, 4}}, image), "16",
                    "the limit is " + std::to_string(limit));
    }
    int tiles[2][4] = {};
    CHECK_ERROR(argument_error, test::suite(executor()).run("flip_tiles", tiles), "2x4",
                "the limit is 1");
}

TEST_CASE_FIXTURE(discrete, "a group that the driver runs is not refused for what it says") {
    if (test::skipped_if(test::tested_device().max_group_size < 1024, "the real limit is lower") ||
        test::skipped_on_old_rusticl("does not know a kernel's limit"))
        return;
    shim().device_group = shim().working_group = 1024;
    shim().kernel_group = 256;
    const executor ex;
    std::vector<int> image = counting<int>(32 * 32);
    const auto turn = [&] { demanding_module(ex).turn_tile(view<int, 2>(image.data(), 32, 32)); };
    turn();
    CHECK(image[1] == 32);
    int total = 0;
    test::suite(ex).run("sum_groups", {.group = 512}, counting<int>(5), local<int>(512), total);
    CHECK(total == 10);

    shim().working_group = 0;
    CHECK_ERROR(argument_error, turn(), "32x32", "the limit is 256");
    CHECK(image[1] == 32);
}

TEST_CASE_FIXTURE(discrete, "a kernel's own tables count among its constant arguments") {
    const auto variant_for = [](unsigned slots, std::size_t length) {
        shim().constant_arguments = slots;
        const kernel blend = demanding_module(executor()).kernel("blend");
        const std::vector<int> a(length, 100), b(1, 1000);
        std::vector<int> values{1};
        const std::string used = test::variant_used(blend, a, b, values);
        blend(a, b, values);
        CHECK(values[0] == 1100 + 11 + 21);
        return used;
    };
    CHECK(variant_for(4, 1) == "constant");
    CHECK(variant_for(3, 1) == "portable");
    // The tables take 32 bytes, and `b` 4.
    CHECK(variant_for(4, (test::small_memory - 36) / 4) == "constant");
    CHECK(variant_for(4, (test::small_memory - 36) / 4 + 1) == "portable");
}

TEST_CASE_FIXTURE(discrete, "output that a launch has no room for is an error") {
    const demanding_module m{executor()};
    const std::string text = test::output_of([&] {
        CHECK_ERROR(device_error, m.chatter({.range = 70'000}), "'chatter'", "1 MiB", "missing");
    });
    CHECK(text == std::string((test::small_allocation - 16) / 16, '.'));
    CHECK(test::output_of([&] { m.chatter({.range = 3}); }) == "...");
}

TEST_CASE_FIXTURE(shimmed, "llvmpipe and old versions of rusticl are used only by name") {
    shim().pose = disguise::rusticl;
    const test::scoped_variable unset("CLEAT_DEVICE", "");
    for (const auto& [version, name] : {std::pair{"22.3.6", "AMD Radeon"},
                                        {"24.2.8", "AMD Radeon"},
                                        {"25.0.7", "llvmpipe (LLVM 19.1.7, 256 bits)"},
                                        {"25.0.7", "zink Vulkan 1.4(llvmpipe)"}}) {
        shim().mesa_version = version;
        shim().mesa_device = name;
        for (const char* spec : {"", "all", "gpu", "cpu"})
            CHECK_ERROR(device_error, executor(spec), "miscompiles", "CLEAT_DEVICE=rusticl");
        CHECK(executor("rusticl").device().driver_version == version);
        CHECK(executor("0").device().name == name);
    }
    shim().mesa_device = "AMD Radeon";
    CHECK(executor().device().platform == "rusticl");
}

TEST_CASE_FIXTURE(discrete, "local memory that the driver keeps for itself counts") {
    const bool is_counted_twice = test::on_old_rusticl();
    shim().reserved_local_bytes = is_counted_twice ? 4096 : 2048;
    const program p = test::suite(executor());
    int total = 0;
    p.run("sum_groups", {.group = 4}, counting<int>(5), local<int>(400), total);
    CHECK(total == 10);
    CHECK_ERROR(argument_error,
                p.run("sum_groups", {.group = 4}, counting<int>(5), local<int>(600), total),
                "local memory", "4096");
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
