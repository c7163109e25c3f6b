// Loading C++ at run time. The only tests here that run the translator.
#include "module/cache.hpp"
#include "support.hpp"

#include <clocale>
#include <future>

using namespace cleat;
using namespace cleat::detail;
namespace fs = std::filesystem;

namespace {

struct project : test::fresh_cache {
    project() {
        fs::create_directories(root / "first");
        fs::create_directories(root / "second");
        os::write_file_atomically(root / "second/amount.hpp", "constexpr float amount = 0.375f;\n");
        os::write_file_atomically(file, R"(#include <cleat/kernel.hpp>
#include <amount.hpp>
[[cleat::kernel]] void add(cleat::index<1> i, float limit, cleat::view<float> v) {
    cleat::require(limit < 12345.5f);
    v[i] += amount * FACTOR;
}
)");
    }

    float result() const {
        std::vector<float> values{0};
        executor().load(file, {flags}).run("add", 12345.25, values);
        return values[0];
    }

    bool is_cached() const { return translate(file, {flags}).from_cache; }

    fs::path root = folder.path() / "a \"folder\" é\n*";
    fs::path file = root / "my kernel's.cpp";
    std::vector<std::string> flags{"-I", root / "first", "-I", root / "second", "-DFACTOR=2"};
};

} // namespace

TEST_SUITE_BEGIN("translation");

TEST_CASE_FIXTURE(project, "a translation is reused until something that decided it changes") {
    CHECK(result() == 0.75F);
    CHECK(is_cached());

    os::write_file_atomically(root / "second/amount.hpp", "constexpr float amount = 1.375f;\n");
    CHECK(result() == 2.75F);
    os::write_file_atomically(root / "first/amount.hpp", "constexpr float amount = 2.375f;\n");
    CHECK(result() == 4.75F);
    flags.back() = "-DFACTOR=0";
    CHECK_FALSE(is_cached());
    CHECK(is_cached());

    const fs::path wrapper = folder.path() / "wrapper";
    const std::string script = "#!/bin/sh\nexec \"$REAL_TRANSLATOR\" \"$@\"\n";
    const test::scoped_variable real("REAL_TRANSLATOR", find_translator());
    const test::scoped_variable chosen("CLEAT_TRANSLATOR", wrapper);
    os::write_file_atomically(wrapper, script, 0700);
    CHECK_FALSE(is_cached());
    os::write_file_atomically(wrapper, script + "# A new version.\n", 0700);
    CHECK_FALSE(is_cached());
}

TEST_CASE_FIXTURE(project, "after an edit, precompiled headers change nothing but the time") {
    const std::string text = os::read_file(file);
    int edits = 0;
    const auto edited = [&](const std::string& more = "") {
        os::write_file_atomically(file, text + more + "// " + std::to_string(++edits) + "\n");
        return translate(file, {flags});
    };
    const auto has_precompiled = [&] {
        return std::ranges::any_of(cache_usage(), [](const cache_section& each) {
            return each.name == "headers" && each.bytes > 200'000;
        });
    };
    const auto set_header = [&](const std::string& header, const char* where = "second") {
        os::write_file_atomically(root / where / "amount.hpp", header + "\n");
    };
    const module_files first = edited();
    CHECK_FALSE(has_precompiled());
    edited();
    REQUIRE(has_precompiled());
    const module_files resumed = edited();
    CHECK(resumed.source == first.source);
    CHECK(resumed.json == first.json);
    CHECK(resumed.inputs == first.inputs);
    CHECK_ERROR(translation_error, edited("int wrong = amount.x;\n"), "my kernel's.cpp:7:");

    // Each is translated often enough to be precompiled.
    const auto settled = [&] {
        edited();
        edited();
        return edited();
    };
    set_header("#undef FACTOR\n#define FACTOR 4\nconstexpr float amount = 0.375f;");
    settled();
    CHECK(result() == 1.5F);
    set_header("constexpr float amount = 2.375f;", "first");
    CHECK(result() == 4.75F);
    set_header("#warning look here\nconstexpr float amount = 1;", "first");
    CHECK(settled().warnings.find("look here") != std::string::npos);
}

TEST_CASE_FIXTURE(project, "a refusal carries the translator's messages") {
    flags.pop_back();
    CHECK_ERROR(translation_error, result(), "my kernel's.cpp:5:", "FACTOR");
}

TEST_CASE_FIXTURE(project, "a decimal comma changes nothing") {
    REQUIRE(
        os::run_process({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder.path() / "de_DE"})
            .succeeded());
    const module_files plain = translate(file, {.flags = flags, .use_cache = false});
    const test::scoped_variable locales("LOCPATH", folder.path());
    const test::scoped_variable german("LC_ALL", "de_DE");
    REQUIRE(std::setlocale(LC_ALL, ""));
    CHECK(*std::localeconv()->decimal_point == ',');
    CHECK(result() == 0.75F);
    CHECK(translate(file, {flags}).json == plain.json);
    std::setlocale(LC_ALL, "C");
}

TEST_CASE("racer" * doctest::skip()) {
    std::vector<float> values{0};
    executor()
        .load(os::environment("RACE_ROOT") + "/my kernel's.cpp",
              {{"-DFACTOR=2", "-I", os::environment("RACE_ROOT") + "/second"}})
        .run("add", 0, values);
    CHECK(values[0] == 0.75F);
}

TEST_CASE_FIXTURE(project, "eight processes may race on a cold cache") {
    const test::scoped_variable race("RACE_ROOT", root);
    std::vector<std::future<os::process_result>> racers(8);
    for (auto& racer : racers) racer = std::async(std::launch::async, test::run_alone, "racer");
    for (auto& racer : racers) {
        const os::process_result result = racer.get();
        INFO(result.output, result.errors);
        CHECK(result.succeeded());
    }
    CHECK(cache_usage().size() == 3);
}

TEST_SUITE_END();
