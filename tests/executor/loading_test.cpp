#include "drivers/workarounds.hpp"
#include "support.hpp"

#include <cmath>

using namespace cleat;
using namespace cleat::detail;

namespace {

struct module_copy {
    module_copy() {
        for (const char* name : {"version_1.json", "version_1.cl"})
            std::filesystem::copy(test::data(name), folder.path());
    }

    os::temporary_directory folder;
    std::string json = folder.path() / "version_1.json";
    std::string source = folder.path() / "version_1.cl";
};

} // namespace

TEST_SUITE_BEGIN("loading");

TEST_CASE("a module of version 1 loads by either file, and runs") {
    const executor ex;
    for (const char* name : {"version_1.json", "version_1.cl"}) {
        const program p = ex.load(test::data(name));
        std::vector<float> y{1, 2};
        p.run("saxpy", 2, std::vector<float>{3, 4}, y);
        CHECK(y == std::vector<float>{7, 10});

        struct sample {
            char tag;
            int weight;
        };
        int total = 0;
        p.run("weigh", std::vector<sample>{{'a', 5}, {'b', 6}}, local<int>(4), total);
        CHECK(total == 11);
        CHECK_ERROR(kernel_error,
                    p.run("weigh", std::vector<sample>{{'a', -1}}, local<int>(4), total),
                    "weight >= 0");
    }
}

TEST_CASE("a module of version 2 reduces, takes a struct, recurses, allocates and prints") {
    const executor ex;
    const program p = ex.load(test::data("version_2.json"));
    struct sample {
        std::span<const int> values;
        int scale;
    };
    const std::vector<int> values = test::counting(1000, 1);
    int sum = 5;
    p.run("total", sample{values, 3}, buffer<int>(ex, std::vector{2}), sum);
    CHECK(sum == 5 + 3 * 500'500 + 2 * 1000);
    CHECK(test::output_of([&] { p.run("say", std::vector{10}); }) == "stored 55\n");
}

TEST_CASE("a stored module's vector math is right beside zeros and huge values") {
    if (test::skipped_without("cl_khr_fp64")) return;
    const executor ex;
    const kernel apply = ex.load(test::data("stored_math.json")).kernel("apply");
    constexpr std::array mixture{0.0, 1.7, 1e30, 2.5, 0.1, 1e-310, 3.25};
    std::vector<double> x(256), power(x), rest(x);
    std::vector<float> sine(x.size());
    for (std::size_t at = 0; at < x.size(); ++at) x[at] = mixture[at % mixture.size()];
    if (ex.device().type == device_type::cpu && quirks_of(ex.device()).runs_cpu_variants)
        REQUIRE(test::variant_used(apply, x, power, rest, sine) == "vector");
    apply(x, power, rest, sine);
    for (std::size_t at = 0; at < x.size(); ++at) {
        INFO("x = ", x[at]);
        CHECK(std::abs(power[at] - std::pow(x[at], 0.75)) <= 16 * 0x1p-52 * std::pow(x[at], 0.75));
        CHECK(rest[at] == std::fmod(x[at], 0.3));
        CHECK(std::abs(sine[at] - std::sin(static_cast<float>(x[at]))) <= 4 * 0x1p-23);
    }
}

TEST_CASE("a stored module prints with the driver's printf") {
    const program p = executor().load(test::data("stored_math.json"));
    CHECK(test::output_of([&] { p.run("say", std::vector{7}); }) == "stored 7\n");
}

TEST_CASE_FIXTURE(module_copy, "files that do not belong together are refused") {
    os::write_file_atomically(source, os::read_file(source) + "// edited\n");
    CHECK_ERROR(error, read_module(json), json, "$.source_digest", "version_1.cl");
    CHECK_ERROR(error, read_module(source), json, "$.source_digest");
    std::filesystem::remove(source);
    CHECK_ERROR(error, read_module(json), json, "$.source", "No such file");
    os::write_file_atomically(json, "[1, 2]");
    CHECK_ERROR(error, read_module(json), json, "expected an object");
    CHECK_ERROR(error, read_module("absent.json"), "absent.json", "No such file");
    CHECK_ERROR(error, read_module("notes.txt"), "notes.txt", ".cpp");
}

TEST_CASE_FIXTURE(module_copy, "a module for another architecture is refused") {
    std::string text = os::read_file(json);
    os::write_file_atomically(json, text.replace(text.find("x86_64"), 6, "sparc"));
    CHECK_ERROR(error, executor().load(json), "sparc", "translate it again");
}

TEST_CASE("a translator that is missing or crashes gives a clear error") {
    const os::temporary_directory folder;
    const std::string source = folder.path() / "k.cpp";
    const std::string script = folder.path() / "translator";
    CHECK_ERROR(translation_error, translate(source), "k.cpp", "No such file");
    os::write_file_atomically(source, "");
    const test::scoped_variable translator("CLEAT_TRANSLATOR", script);
    CHECK_ERROR(translation_error, translate(source), "CLEAT_TRANSLATOR", script);
    os::write_file_atomically(script, "#!/bin/sh\necho last words >&2\nkill -KILL $$\n", 0700);
    CHECK_ERROR(translation_error, translate(source), "crashed", "k.cpp", "last words");
    os::write_file_atomically(script, "#!/bin/sh\n", 0700);
    CHECK_ERROR(translation_error, translate(source), "wrote no module");
}

TEST_CASE("a program's words stay words, and its output may be long") {
    const std::string word = "a b; $(c) 'd\" *";
    const os::process_result result = os::run_process(
        {"sh", "-c", "head -c 200000 /dev/zero >&2; printf %s \"$0\"; exit 3", word});
    CHECK(result.output == word);
    CHECK(result.errors.size() == 200000);
    CHECK(result.exit_status == 3);
    CHECK_ERROR(error, os::run_process({"/nonexistent/program"}), "cannot run", "No such file");
}

TEST_SUITE_END();
