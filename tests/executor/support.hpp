// What the executor's tests share.
#pragma once

#include "../output.hpp"
#include "../skips.hpp"
#include "api/control.hpp"
#include "os/process.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace cleat::test {

/// A kernel file or translated module. They lie beside the test programs, which can so be copied
/// to a machine that has neither the source nor the translator.
inline std::string data(const std::string& name) {
    return (os::own_directory() / "executor-test-data" / name).string();
}

inline program suite(const executor& ex, const load_options& options = {}) {
    return ex.load(data("suite.json"), options);
}

/// Where a piece of suite.cpp is, as messages give it: "suite.cpp:12".
inline std::string place_of(const std::string& code) {
    const std::string source = os::read_file(data("suite.cpp"));
    return "suite.cpp:" +
           std::to_string(1 + std::ranges::count(source.substr(0, source.find(code)), '\n'));
}

inline program handwritten(const executor& ex) {
    return ex.load(data("handwritten.cl"), {.flags = {"-D", "EXTRA=2"}});
}

inline std::uint64_t builds(const executor& ex) {
    const detail::statistics totals = detail::statistics_of(ex);
    return totals.source_builds + totals.binary_builds;
}

inline int variant_named(const kernel& target, const std::string& name) {
    const std::vector<metadata::variant>& variants = detail::description(target).variants;
    const auto found = std::ranges::find(variants, name, &metadata::variant::name);
    REQUIRE(found != variants.end());
    return static_cast<int>(found - variants.begin());
}

template <class... Arguments>
std::string variant_used(const kernel& target, Arguments&&... arguments) {
    const std::array erased{detail::describe(arguments)...};
    return detail::description(target)
        .variants.at(detail::plan_of(target, {}, erased).variant)
        .name;
}

/// Runs a skipped test case of this program as a process of its own.
inline os::process_result run_alone(const std::string& test_case) {
    os::process_result result = os::run_process(
        {os::own_file().string(), "--no-skip", "--minimal", "--test-case=" + test_case});
    std::erase(result.output, '\r');
    return result;
}

using scoped_variable = os::temporary_variable;

/// An empty cache for as long as it lives.
struct fresh_cache {
    os::temporary_directory folder;
    std::filesystem::path path = folder.path() / "cache";
    scoped_variable variable{"CLEAT_CACHE_DIR", path.string()};
};

/// An executor that copies host arrays, as one for a discrete GPU does.
inline executor copying_executor() {
    const scoped_variable copy("CLEAT_ZERO_COPY", "0");
    return {};
}

/// The default executor in one subcase and a copying one in another.
inline executor either_executor() {
    bool copying = false;
    SUBCASE("by default") {}
    SUBCASE("copying") { copying = true; }
    return copying ? copying_executor() : executor();
}

template <class T>
std::vector<T> counting(std::size_t size, T first = 0) {
    std::vector<T> values(size);
    std::iota(values.begin(), values.end(), first);
    return values;
}

template <class Error, class Action>
void check_error(Action action, const std::vector<std::string>& parts) {
    std::string message = "(nothing was thrown)";
    try {
        action();
    } catch (const Error& failure) {
        message = failure.what();
    }
    REQUIRE(message != "(nothing was thrown)");
    for (const std::string& part : parts) {
        INFO("looking for \"", part, "\" in: ", message);
        CHECK(message.find(part) != std::string::npos);
    }
}

} // namespace cleat::test

/// The expression throws that type, with each of the strings in its message.
#define CHECK_ERROR(type, expression, ...)                                                         \
    do {                                                                                           \
        INFO(#expression);                                                                         \
        cleat::test::check_error<type>([&] { (void)(expression); }, {__VA_ARGS__});                \
    } while (false)
