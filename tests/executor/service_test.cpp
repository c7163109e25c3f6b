// What a long-running program relies on: a clean exit and a plain word on drivers.
#include "common/text.hpp"
#include "support.hpp"

#include <map>

using namespace cleat;

namespace {

void queue_slow_work(const executor& ex) {
    const int side = test::on_simulator() ? 8 : 128;
    buffer<float, 2> a(ex, {side, side}), c(ex, {side, side});
    const kernel matmul = test::suite(ex).kernel("matmul");
    for (int launch = 0; launch < 20; ++launch) matmul(a, a, c);
}

/// If it is made before the driver is loaded, it is destroyed after the driver's own statics.
struct late_reader {
    std::optional<buffer<float>> values;

    ~late_reader() {
        if (values && values->read()[0] != 2) std::_Exit(1);
    }
};

} // namespace

TEST_SUITE_BEGIN("service");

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

TEST_CASE("leaving with a static reader" * doctest::skip()) {
    // A GPU's driver may shut down among its own statics, after which nothing can be read.
    if (os::environment("CLEAT_TEST_DRIVER_FIRST") == "1") devices();
    static late_reader reader;
    const executor ex;
    const buffer<float>& x = reader.values.emplace(ex, std::vector<float>(8, 1));
    test::suite(ex).kernel("saxpy")(1, x, *reader.values);
}

TEST_CASE("a program may exit with work in flight") {
    const bool is_cpu = test::tested_device().type == device_type::cpu;
    const test::scoped_variable order("CLEAT_TEST_DRIVER_FIRST", is_cpu ? "0" : "1");
    for (const char* way :
         {"leaving by exit", "leaving with a static executor", "leaving with a static reader"}) {
        if (detail::contains(way, "static") &&
            test::skipped_if(test::on_simulator(),
                             "Oclgrind crashes if a static destructor calls it"))
            continue;
        // With nothing cached, the driver is still compiling when the program ends.
        const test::fresh_cache cache;
        const test::scoped_variable driver_cache("POCL_CACHE_DIR", cache.path);
        const os::process_result result = test::run_alone(way);
        INFO(std::string(way), ": ", result.output, result.errors);
        CHECK(result.succeeded());
    }
}

TEST_CASE("a profile has the work that was in flight at exit") {
    devices(); // This process reads the variable at its first use of cleat.
    const test::scoped_variable profile("CLEAT_PROFILE", "1");
    const os::process_result result = test::run_alone("leaving by exit");
    INFO(result.errors);
    REQUIRE(result.succeeded());
    std::map<std::string, std::vector<std::string>> rows;
    for (const std::string& line : detail::split(result.errors, "\n"))
        rows[detail::split(line, " ").at(0)] = detail::split(line, " ");
    CHECK(rows.at("matmul").at(2) == "20");
    // The two buffers were filled with zeros.
    CHECK(rows.at("(no").at(2) == "2");
    if (!test::skipped_on_old_rusticl("has no clock"))
        CHECK_FALSE(detail::contains(result.errors, "gave no time"));
}

TEST_CASE("searching" * doctest::skip()) {
    CHECK(devices().empty());
    CHECK_ERROR(device_error, executor(), "pocl-opencl-icd");
}

TEST_CASE("without a driver, the error says what to install") {
    const os::temporary_directory empty;
    const test::scoped_variable vendors("OCL_ICD_VENDORS", empty.path());
    const test::scoped_variable named("OCL_ICD_FILENAMES", "");
    const os::process_result result = test::run_alone("searching");
    INFO(result.output);
    CHECK(result.succeeded());
}

TEST_SUITE_END();
