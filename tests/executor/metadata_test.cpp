#include "metadata/formula.hpp"
#include "metadata/read.hpp"
#include "plan/signature.hpp"
#include "sample_module.hpp"
#include "support.hpp"

#include <cmath>

using namespace cleat::test;
namespace metadata = cleat::metadata;
using metadata::argument_role;

namespace {

/// Uses every key.
metadata::module full_module() {
    using enum metadata::type_kind;
    metadata::kernel kernel =
        kernel_with({{.name = "p", .type = "pair", .object_offset = 16},
                     cleat::test::array("x", "float", 1, metadata::access_mode::out)});
    kernel.parameters[1].covered = true;
    kernel.object_size = 24;
    kernel.prints = true;
    kernel.needs_whole_words = true;
    kernel.not_vectorized = "it prints";
    const expression second{.op = "value", .parameter = "p", .type = "float", .integer = 4};
    kernel.requirements = {
        {apply("<", {second, real(INFINITY)}), "p.b < \"inf\"\n", {"a.cpp", 4}},
        {apply("<=", {range(0), extent("x", 0)}), "x covers the range", {}, true}};
    metadata::variant vector = kernel.variants[0];
    vector.name = "vector";
    vector.lanes = 8;
    vector.guard = apply("separate", {});
    vector.geometry.preferred_group = {4};
    vector.features = {{"cl_khr_fp64", {"a.cpp", 9}}};
    vector.specializations = {{"B", convert("float", real(2))}};
    vector.arguments = {
        {.role = argument_role::buffer, .parameter = "x"},
        {.role = argument_role::table},
        {.role = argument_role::failure},
        {.role = argument_role::packed,
         .size = 16,
         .members = {{.parameter = "p"},
                     {.role = argument_role::integer, .value = extent("x", 0), .offset = 8}}}};
    kernel.variants.push_back(vector);
    metadata::variant gpu = kernel.variants[0];
    gpu.name = "gpu";
    gpu.local_bytes = 512;
    gpu.guard = {.op = "misalignment", .parameter = "x"};
    gpu.geometry.groups = {{256}, {64}};
    gpu.specializations = {{"N", extent("x", 0), 32}};
    kernel.variants.push_back(gpu);
    return {.source = "a.cl",
            .source_digest = metadata::digest("source"),
            .types = {{"pair", {structure, 8, 4, {{"a", "colour", 0, 1, 2}, {"b", "float", 4}}}},
                      {"colour", {enumeration, 4, 4, {}, "int", 0, {{"red", -1}}}}},
            .kernels = {kernel},
            .failures = {{"out of bounds", {"a.cpp", 5}, "sample", "x", 0}},
            .tables = {std::string("\0\xff", 2)},
            .lines = {{3, {"a.cpp", 5}}}};
}

std::string edited(const std::string& before, const std::string& after) {
    std::string text = to_json(full_module());
    const std::size_t at = text.find(before);
    REQUIRE(at != std::string::npos);
    return text.replace(at, before.size(), after);
}

std::string evaluated(const expression& source) {
    return to_string(metadata::formula(source, {}).evaluate(cleat::detail::bound_call()));
}

} // namespace

TEST_SUITE_BEGIN("metadata");

TEST_CASE("a module survives being written and read") {
    const metadata::module original = full_module();
    const metadata::module copy = metadata::from_json(to_json(original));
    CHECK(to_json(copy) == to_json(original));
    CHECK(copy.tables == original.tables);
    CHECK(copy.kernels[0].requirements[0].condition ==
          original.kernels[0].requirements[0].condition);
    CHECK(copy.kernels[0].variants[1].specializations[0].value.operands[0].op == "real");
    CHECK(copy.kernels[0].variants[1].arguments[3].members[1].offset == 8);
    CHECK(copy.types.at("pair").fields[0].bit_width == 2);
}

TEST_CASE("the reader names the path of what it refuses") {
    const std::vector<std::array<std::string, 3>> cases{
        {"cleat.module", "other", "$.format"},
        {"\"version\": 1", "\"version\": 3", "$.version: version 3 is newer"},
        {"\"source\": \"a.cl\"", "\"source\": \"../a.cl\"", "$.source"},
        {"\"entry\"", "\"Entry\"", "$.kernels[0].entry: missing"},
        {"\"mode\": \"out\"", "\"mode\": \"up\"", "$.kernels[0].parameters[1].mode"},
        {"\"rank\": 1, \"mode\"", "\"rank\": \"1\", \"mode\"",
         ".rank: expected an integer, found string"},
        {"\"from\": \"x\"", "\"from\": \"p\"", "$.kernels[0].range.from"},
        {"\"type\": \"pair\"", "\"type\": \"pear\"", "unknown type \"pear\""},
        {"\"type\": \"colour\"", "\"type\": \"pair\"", "contains itself"},
        {"\"offset\": 4", "\"offset\": 6", "$.types.pair.fields[1].offset"},
        {"[\"value\", \"p\", 4", "[\"value\", \"p\", 5", "requirements[0].condition[1][2]"},
        {"[\"extent\", \"x\", 0]", "[\"extent\", \"x\", 1]", "outside 0..0"},
        {"[\"separate\"]", "[\"!\"]", "too few operands"},
        {"[\"separate\"]", "[\"sqrt\", 2]", "unknown operator"},
        {"[\"separate\"]", "[\"range\", 2]", "2 is outside 0..0"},
        {"[\"misalignment\", \"x\"]", "[\"misalignment\", \"p\"]", "is of kind value"},
        {"[64]", "[64, 2]", "geometry.groups[1]: expected one entry for each"},
        {"[64]", "[0]", "geometry.groups[1][0]"},
        {"\"name\": \"gpu\"", "\"name\": \"portable\"", "any group must do"},
        {"\"at_most\": 32", "\"at_most\": -1", "specializations[0].at_most"},
        {"\"table\": 0", "\"table\": 1", "arguments[1].table"},
        {"\"offset\": 8}", "\"offset\": 9}", "members[1].offset"},
        {"\"portable\"", "\"future\"", "portable variant must come first"},
        {"[0, 255]", "[0, 256]", "$.tables[0]"},
        {"{", "", "not JSON"},
    };
    for (const auto& row : cases)
        CHECK_ERROR(metadata::format_error, metadata::from_json(edited(row[0], row[1])), row[2]);

    std::string deep;
    for (int level = 0; level < 100'000; ++level) deep += "[\"!\", ";
    deep += "1" + std::string(100'000, ']');
    CHECK_ERROR(metadata::format_error, metadata::from_json(edited("[\"separate\"]", deep)),
                "nested too deeply");
}

TEST_CASE("the reader ignores unknown keys and skips unknown variants") {
    CHECK(metadata::from_json(edited("\"style\"", "\"new\": [1], \"style\"")).kernels.size() == 1);
    metadata::module future = full_module();
    future.kernels[0].variants[1].name = "tensor";
    future.kernels[0].variants[1].lanes = -7;
    CHECK(metadata::from_json(to_json(future)).kernels[0].variants.size() == 2);
}

TEST_CASE("only a module with an output argument has a version that older hosts refuse") {
    metadata::module printing = full_module();
    CHECK(to_json(printing).find("\"version\": 1,") != std::string::npos);
    printing.kernels[0].variants[1].arguments.push_back({.role = argument_role::output});
    CHECK(to_json(printing).find("\"version\": 2,") != std::string::npos);
    CHECK(to_json(metadata::from_json(to_json(printing))) == to_json(printing));
}

TEST_CASE("formulas are exact, or fail") {
    const expression top = convert("ulong", integer(-1));
    CHECK(evaluated(top) == "18446744073709551615");
    CHECK(evaluated(apply("<", {integer(-1), top})) == "1");
    CHECK(evaluated(apply("/", {integer(-7), integer(2)})) == "-3");
    CHECK(evaluated(apply("%", {integer(-7), integer(2)})) == "-1");
    CHECK(evaluated(apply("/", {integer(1), real(4)})) == "0.25");
    CHECK(evaluated(convert("char", integer(200))) == "-56");
    CHECK(evaluated(convert("int", real(-2.9))) == "-2");
    CHECK(evaluated(convert("half", real(2049))) == "2048");
    CHECK(evaluated(convert("float", integer(16'777'217))) == "16777216");

    const expression by_zero = apply("/", {integer(1), integer(0)});
    CHECK(evaluated(apply("||", {integer(5), by_zero})) == "1");
    CHECK(evaluated(apply("?:", {integer(0), by_zero, integer(9)})) == "9");
    CHECK_ERROR(metadata::formula_error, evaluated(by_zero), "division by zero");
    CHECK_ERROR(metadata::formula_error, evaluated(apply("*", {top, top})), "overflows");
    CHECK_ERROR(metadata::formula_error, evaluated(apply("+", {top, integer(1)})), "overflows");
    CHECK_ERROR(metadata::formula_error, evaluated(convert("uchar", real(256))), "overflows");
}

TEST_CASE("a kernel is found by an unambiguous suffix") {
    metadata::module names;
    for (const char* name :
         {"a::scale<float>", "a::blur", "b::blur", "blur", "a::sum<int, 2>", "b::sum<int, 2>"})
        names.kernels.push_back({.name = name});
    using cleat::detail::find_kernel;
    CHECK(find_kernel(names, "scale<float>").name == "a::scale<float>");
    CHECK(find_kernel(names, "blur").name == "blur");
    CHECK(find_kernel(names, "::blur").name == "blur");
    CHECK(find_kernel(names, "b::sum<int,2>").name == "b::sum<int, 2>");
    CHECK_ERROR(cleat::argument_error, find_kernel(names, "sum<int, 2>"), "ambiguous", "a::sum",
                "b::sum");
    CHECK_ERROR(cleat::argument_error, find_kernel(names, "cale<float>"), "no kernel",
                "a::scale<float>");
}

TEST_SUITE_END();
