// The choice among candidates on a device whose limits and times the shim of shim.hpp makes up.
#include "shimmed.hpp"
#include "telltale.hpp"

#include <cleat/interop.hpp>

#include <fstream>
#include <future>
#include <set>

using namespace cleat;
using test::shim;
using test::telltale;
using test::told_by;

namespace {

using choice = std::pair<int, int>;
constexpr choice first_choice{1, 16};
constexpr choice fastest{3, 4};

/// Launches take minutes, so that the real time of a build never matters.
struct slow_gpu : test::discrete {
    slow_gpu() {
        shim().seconds_of = [](const std::string& entry, unsigned long group) {
            return entry == "tell_3" && group == 4 ? 900 : 1000;
        };
    }

    /// The candidates that ran.
    static std::set<choice> run(const kernel& tell, int launches = 40, int n = 99) {
        std::set<choice> seen;
        while (launches-- > 0) seen.insert(told_by(tell, n).candidate());
        return seen;
    }

    test::fresh_cache cache;
};

/// The telltale kernel with two vector variants, numbered 1 and 2.
struct slow_cpu : test::shimmed {
    slow_cpu() {
        shim().seconds_of = [this](const std::string& entry, unsigned long) {
            return seconds.at(entry.back() - '0');
        };
    }

    static bool is_skipped() {
        return test::skipped_if(test::tested_device().type != device_type::cpu ||
                                    test::tested_device().platform == "rusticl",
                                "it runs no vector variants");
    }

    /// The variants that ran, in the order of their first launches, and then that of the last.
    std::vector<int> run(const load_options& options = {}) const {
        const detail::module_files files = telltale();
        metadata::module description = *files.description;
        std::vector<metadata::variant>& variants = description.kernels[0].variants;
        variants.pop_back();
        for (metadata::variant& each : std::span(variants).subspan(1)) {
            each = {.name = "vector",
                    .device_class = metadata::device_kind::cpu,
                    .priority = 2,
                    .entry = each.entry,
                    .build_options = each.build_options,
                    .arguments = each.arguments,
                    .geometry = variants[0].geometry,
                    .same_bits_given = same_bits_given,
                    .saving = saving};
        }
        const kernel tell =
            detail::load(executor(),
                         detail::parse_module(to_json(description), files.source, "tell.json"),
                         options)
                .kernel("tell");
        std::vector<int> seen;
        for (int launch = 0; launch < 25; ++launch)
            if (const int variant = told_by(tell).variant; std::ranges::count(seen, variant) == 0)
                seen.push_back(variant);
        seen.push_back(told_by(tell).variant);
        return seen;
    }

    std::array<double, 3> seconds{1000, 1100, 1200};
    std::optional<std::vector<std::string>> same_bits_given{std::in_place};
    std::optional<metadata::expression> saving;
    test::fresh_cache cache;
};

} // namespace

TEST_SUITE_BEGIN("measuring");

TEST_CASE_FIXTURE(slow_gpu, "the fastest is found on the launches that were asked for, and kept") {
    const executor ex;
    const kernel tell = telltale(ex);
    CHECK(run(tell) == std::set<choice>{{1, 16}, {1, 8}, {3, 32}, {3, 4}});
    CHECK(shim().launches == 40);
    shim().profiled_commands = 0;
    CHECK(run(tell) == std::set{fastest});

    const executor later;
    CHECK(run(telltale(later)) == std::set{fastest});
    CHECK(test::builds(later) == 1);
    CHECK(shim().profiled_commands == 0);
    CHECK(told_by(tell, 99, {}, 127).candidate() == fastest);
    CHECK(told_by(tell, 99, {}, 128).candidate() == first_choice);
}

TEST_CASE_FIXTURE(slow_gpu, "the translator's candidates take turns without a change in results") {
    if (test::skipped_if(test::tested_device().max_group_size < 256, "its groups are too small"))
        return;
    shim().kernel_group = shim().device_group = 256;
    std::set<std::pair<std::string, unsigned long>> timed;
    shim().seconds_of = [&](const std::string& entry, unsigned long group) {
        timed.emplace(entry, group);
        return 1000;
    };
    const executor ex;
    const kernel saxpy = test::suite(ex).kernel("saxpy");
    const buffer<float> x(ex, test::counting<float>(1001));
    buffer<float> y(ex, 1001);
    for (int launch = 1; launch <= 60; ++launch) {
        saxpy(1, x, y);
        ex.finish();
    }
    std::vector<float> expected = x.read();
    for (float& each : expected) each *= 60;
    CHECK(y.read() == expected);
    std::size_t listed = 0;
    for (const metadata::variant& each : detail::description(saxpy).variants)
        listed += std::ranges::count_if(each.geometry.groups,
                                        [](const auto& group) { return group[0] <= 256; });
    CHECK(listed > 1);
    CHECK(timed.size() == listed);
}

TEST_CASE_FIXTURE(slow_gpu, "a later process goes on where the last one stopped") {
    CHECK(run(telltale(executor()), 10) == std::set<choice>{{1, 16}, {1, 8}, {3, 32}});
    CHECK(run(telltale(executor())) == std::set<choice>{{1, 16}, {3, 32}, {3, 4}});
}

TEST_CASE_FIXTURE(slow_gpu, "a kernel that runs for less than a build takes is left alone") {
    shim().seconds_of = [](const std::string&, unsigned long) { return 1e-6; };
    const executor ex;
    const kernel tell = telltale(ex);
    run(tell, 4);
    shim().profiled_commands = 0;
    CHECK(run(tell) == std::set{first_choice});
    CHECK(shim().profiled_commands == 0);
    for (int n = 0; n <= 32; ++n) run(tell, 5, n);
    CHECK(test::builds(ex) == 4);
}

TEST_CASE_FIXTURE(slow_gpu, "a value that has run for longer than a build takes is compiled in") {
    const kernel tell = telltale(executor());
    // The group leaves one candidate, so the value is all that there is to decide.
    const auto compiled_in = [&](int n) { return told_by(tell, n, {.group = 16}).compiled_in; };
    for (int n = 0; n < 4; ++n) CHECK(compiled_in(n) == n);
    for (int launch = 0; launch < 6; ++launch) CHECK(compiled_in(9) == (launch < 3 ? -1 : 9));
    CHECK(compiled_in(10) == -1);
}

TEST_CASE_FIXTURE(slow_gpu, "measuring can be turned off, and then the cache is not asked") {
    run(telltale(executor()));
    shim().profiled_commands = 0;
    CHECK(run(telltale(executor(), {.tune = false})) == std::set{first_choice});
    {
        const test::scoped_variable off("CLEAT_TUNE", "0");
        CHECK(run(telltale(executor())) == std::set{first_choice});
    }
    const test::scoped_variable candidate("CLEAT_CANDIDATE", "1");
    CHECK(run(telltale(executor())) == std::set<choice>{{3, 32}});
    CHECK(shim().profiled_commands == 0);
}

TEST_CASE_FIXTURE(slow_gpu, "a cache that is damaged or cannot be written does no harm") {
    run(telltale(executor()));
    SUBCASE("damaged") {
        for (const auto& entry : std::filesystem::directory_iterator(cache.path / "tuning"))
            std::ofstream(entry.path(), std::ios::app) << '7';
    }
    SUBCASE("not a folder") {
        std::filesystem::remove_all(cache.path);
        std::ofstream(cache.path) << "mine";
    }
    const kernel tell = telltale(executor());
    CHECK(run(tell).size() == 4);
    CHECK(told_by(tell).candidate() == fastest);
}

TEST_CASE_FIXTURE(slow_gpu, "a candidate that the device has no room for gives way") {
    if (test::skipped_on_old_rusticl("does not know a kernel's limit")) return;
    const auto chosen = [](unsigned long kernel_group, bool tune) {
        shim().kernel_group = kernel_group;
        return told_by(telltale(executor(), {.tune = tune})).candidate();
    };
    for (const bool tune : {false, true}) {
        CHECK(chosen(8, tune) == choice{1, 8});
        CHECK(chosen(4, tune) == choice{3, 4});
        CHECK(chosen(2, tune) == choice{0, 1});
    }
    // Only its local memory is too much for the variant that has this group.
    shim().kernel_group = shim().device_group = 64;
    CHECK(told_by(telltale(executor()), 99, {.group = 64}).variant == 0);
    shim().reserved_local_bytes = 2 * test::small_memory;
    CHECK_ERROR(argument_error, told_by(telltale(executor())), "local memory");
}

TEST_CASE_FIXTURE(slow_gpu, "a candidate that does not build is dropped, unless it was asked for") {
    shim().unbuildable = "tell_1";
    CHECK(run(telltale(executor())) == std::set<choice>{{3, 32}, {3, 4}});
    CHECK_ERROR(build_error, told_by(telltale(executor(), {.variant = "gpu", .tune = false})),
                "'tell' (gpu variant)");
    const test::fresh_cache another;
    shim().unbuildable = "tell_3";
    CHECK(run(telltale(executor())) == std::set<choice>{{1, 16}, {1, 8}});
}

TEST_CASE_FIXTURE(slow_gpu, "a candidate that does not launch is dropped") {
    int refusals = 0;
    shim().is_too_demanding = [&](const std::string& entry, unsigned long group) {
        return entry != "tell_0" && group > 8 && ++refusals > 0;
    };
    const kernel tell = telltale(executor());
    CHECK(run(tell) == std::set<choice>{{1, 8}, {3, 4}});
    CHECK(told_by(tell).candidate() == fastest);
    CHECK(refusals == 2);

    shim().is_too_demanding = [](const std::string& entry, unsigned long) {
        return entry != "tell_0";
    };
    CHECK(run(tell) == std::set<choice>{{0, 1}});
    {
        const test::scoped_variable limit("CLEAT_MEMORY_LIMIT", "1K");
        std::vector<int> values(1000);
        telltale(executor())(99, values);
        CHECK(std::ranges::all_of(values, [](int digits) { return digits / 1'000'000 == 1; }));
    }
    shim().is_too_demanding = [](const std::string&, unsigned long) { return true; };
    CHECK_ERROR(device_error, told_by(tell), "CL_OUT_OF_RESOURCES");
}

TEST_CASE_FIXTURE(slow_gpu, "a queue that does not profile keeps the first choice") {
    const executor theirs;
    cl_command_queue queue =
        clCreateCommandQueue(native_context(theirs), native_device(theirs), 0, nullptr);
    const executor ex = adopt(queue);
    clReleaseCommandQueue(queue);
    CHECK(run(telltale(ex)) == std::set{first_choice});
}

TEST_CASE_FIXTURE(slow_gpu, "threads that queue launches share one contest") {
    const executor ex;
    const kernel tell = telltale(ex);
    const auto work = [&] {
        int wrong = 0;
        for (int launch = 0; launch < 30; ++launch) {
            buffer<int> values(ex, 70);
            tell(99, values);
            const std::vector<int> digits = values.read();
            wrong += std::ranges::count(digits, digits[0]) != 70 || digits[0] % 1'000'000 != 0;
        }
        return wrong;
    };
    std::array<std::future<int>, 4> threads;
    for (std::future<int>& each : threads) each = std::async(std::launch::async, work);
    for (std::future<int>& each : threads) CHECK(each.get() == 0);
    CHECK(shim().launches == 120);
    run(tell);
    CHECK(told_by(tell).candidate() == fastest);
}

TEST_CASE_FIXTURE(slow_cpu, "a vector variant that is slower than the portable one gives way") {
    if (is_skipped()) return;
    CHECK(run() == std::vector{1, 0, 2, 0});
    CHECK(run() == std::vector{0, 0});
    CHECK(run({.variant = "vector"}) == std::vector{1, 1});
    CHECK(run({.tune = false}) == std::vector{1, 1});
}

TEST_CASE_FIXTURE(slow_cpu, "a vector variant whose bits may differ is not measured") {
    if (is_skipped()) return;
    same_bits_given = {"lgamma"};
    saving = test::integer(1);
    CHECK(run() == std::vector{1, 1});
    same_bits_given.reset();
    CHECK(run() == std::vector{1, 1});
}

TEST_CASE_FIXTURE(slow_cpu, "a small launch gets a vector variant once that would pay") {
    if (is_skipped()) return;
    saving = test::integer(10);
    seconds = {1e-6, 1e-7, 1e-7};
    CHECK(run() == std::vector{0, 0});
    seconds = {1000, 900, 950};
    CHECK(run() == std::vector{0, 1, 2, 1});
}

TEST_CASE_FIXTURE(slow_cpu,
                  "a large launch starts with vectors, unless the translator doubts them") {
    if (is_skipped()) return;
    seconds = {1e-6, 1e-7, 1e-7};
    saving = test::integer(1'000'000);
    CHECK(run() == std::vector{1, 1});
    saving = test::integer(0);
    CHECK(run() == std::vector{0, 0});
    CHECK(run({.tune = false}) == std::vector{0, 0});
}

TEST_SUITE_END();
