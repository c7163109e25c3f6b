// A module written by hand, whose one kernel reports which of its candidates ran, and how.
#pragma once

#include "metadata/types.hpp"
#include "sample_module.hpp"
#include "support.hpp"

namespace cleat::test {

/// The kernel adds these to each element, two decimal digits for each.
struct report {
    explicit report(int digits)
        : variant(digits / 100'000'000), group(digits / 1'000'000 % 100),
          compiled_in(digits / 10'000 % 100 - 1), told(digits / 100 % 100), actual(digits % 100) {}

    std::pair<int, int> candidate() const { return {variant, group}; }

    int variant;
    /// 1 for the portable variant.
    int group;
    /// The value of `n`, or -1 if it was left to run time.
    int compiled_in;
    /// The array's misalignment, as the executor gave it and as the kernel found it.
    int told;
    int actual;
};

/// Its kernel is tell(int n, int[] values). After the portable variant come:
///   1. in groups of 16 or 8, for aligned arrays;
///   2. in groups of 64, with 8,000 bytes of local memory;
///   3. in groups of 32 or 4.
/// All three may have `n` compiled in, up to 32.
inline detail::module_files telltale() {
    using metadata::argument_role;
    const std::string source = R"(
#ifndef N
#define N -1
#endif
kernel void ENTRY(int n, global char* start, long bytes, long range, long offset, long told) {
    if (get_global_id(0) >= range) return;
    global int* values = (global int*)(start + bytes);
    const int group = VARIANT == 0 ? 1 : get_local_size(0);
    values[offset + get_global_id(0)] +=
        (((VARIANT * 100 + group) * 100 + (int)N + 1) * 100 + (int)told) * 100 + (size_t)values % 16;
})";
    const expression misalignment{.op = "misalignment", .parameter = "values"};
    metadata::kernel kernel = kernel_with(
        {{.name = "n", .type = "int"}, array("values", "int", 1, metadata::access_mode::inout)});
    kernel.name = "tell";
    kernel.accesses = {{.parameter = "values",
                        .writes = true,
                        .position = apply("*", {{.op = "index"}, integer(4)}),
                        .size = 4}};
    std::vector<metadata::variant>& variants = kernel.variants;
    variants.resize(4, metadata::standard_variant("gpu"));
    for (std::size_t at = 0; at < variants.size(); ++at) {
        metadata::variant& each = variants[at];
        each.entry = "tell_" + std::to_string(at);
        each.build_options = "-DENTRY=" + each.entry + " -DVARIANT=" + std::to_string(at);
        each.geometry = {{0}, {range(0)}};
        each.arguments = {{.parameter = "n"},
                          {.role = argument_role::buffer, .parameter = "values"}};
        for (const expression& number : {expression{.op = "byte_offset", .parameter = "values"},
                                         range(0), expression{.op = "offset"}, misalignment})
            each.arguments.push_back({.role = argument_role::integer, .value = number});
        if (at > 0)
            each.specializations = {{"N", {.op = "value", .parameter = "n", .type = "int"}, 32}};
    }
    variants[1].guard = apply("==", {misalignment, integer(0)});
    variants[1].geometry.groups = {{16}, {8}};
    variants[2].geometry.groups = {{64}};
    variants[2].local_bytes = 8000;
    variants[3].geometry.groups = {{32}, {4}};
    const metadata::module description{
        .source = "tell.cl", .source_digest = metadata::digest(source), .kernels = {kernel}};
    return detail::parse_module(to_json(description), source, "tell.json");
}

inline kernel telltale(const executor& ex, const load_options& options = {}) {
    return detail::load(ex, telltale(), options).kernel("tell");
}

/// Launches once on a host array, and checks that every element got the same.
inline report told_by(const kernel& tell, int n = 99, const launch& overrides = {},
                      std::int64_t size = 70) {
    struct alignas(4096) : std::array<int, 1024> {
    } values{};
    tell(overrides, n, view<int>(values.data(), size));
    CHECK(std::ranges::count(values, values[0]) == size);
    return report(values[0]);
}

} // namespace cleat::test
