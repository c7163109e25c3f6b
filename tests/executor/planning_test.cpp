// Validation, ranges, transfers and groups, without a device.
#include "plan/geometry.hpp"
#include "plan/transfers.hpp"
#include "sample_module.hpp"
#include "support.hpp"

#include <cleat/half.hpp>

#include <cstring>
#include <random>
#include <set>

using namespace cleat;
using namespace cleat::detail;
using test::kernel_with;
using enum metadata::access_mode;

namespace {

template <class T>
struct pair_of {
    T a, b;
};

struct planner {
    explicit planner(metadata::kernel source) : kernel(std::move(source)) {}

    template <class... Arguments>
    const bound_call& operator()(const launch& overrides, Arguments&&... arguments) {
        const std::vector<argument> erased{describe(std::forward<Arguments>(arguments))...};
        const signature callee(owner, kernel);
        callee.bind(overrides, erased, call);
        plan = plan_regions(callee, {}, call);
        place_host_arrays(plan, call);
        uploads = plan_uploads(callee, call, plan, may_fail);
        downloads = plan_downloads(callee, call, plan);
        return call;
    }

    metadata::module owner{
        .types = {{"geo::pair_of<float>",
                   {.size = 8, .alignment = 4, .fields = {{"a", "float", 0}, {"b", "float", 4}}}},
                  {"triple", {metadata::type_kind::array, 3, 1, {}, "uchar", 3}}}};
    metadata::kernel kernel;
    bool may_fail = false;
    bound_call call;
    transfer_plan plan;
    std::vector<block> uploads, downloads;
};

template <class Stored, class Given>
Stored converted(const char* type, Given given) {
    planner bind(kernel_with({{.name = "n", .type = type}}));
    Stored result;
    std::memcpy(&result, bind({.range = 1}, given).arguments[0].data, sizeof result);
    return result;
}

} // namespace

TEST_SUITE_BEGIN("planning");

TEST_CASE("a number converts where its value fits") {
    CHECK(converted<float>("float", 2) == 2);
    CHECK(converted<float>("float", 0.1) == 0.1F);
    CHECK(converted<std::int16_t>("short", -3.0) == -3);
    CHECK(converted<std::uint64_t>("ulong", UINT64_MAX) == UINT64_MAX);
    CHECK(converted<bool>("bool", 1));
    CHECK(static_cast<float>(converted<half>("half", 1.5)) == 1.5F);
    CHECK_ERROR(argument_error, converted<int>("int", 2.5), "'ns::sample'", "'n'", "int",
                "2.5 does not fit");
    CHECK_ERROR(argument_error, converted<unsigned>("uint", -1), "-1 does not fit");
    CHECK_ERROR(argument_error, converted<std::int64_t>("long", UINT64_MAX),
                "18446744073709551615");
    CHECK_ERROR(argument_error, converted<float>("float", 1e300), "does not fit");
    CHECK_ERROR(argument_error, converted<bool>("bool", 2), "does not fit");
    CHECK_ERROR(argument_error, converted<int>("int", std::vector{1}), "expected a value",
                "given an array");
}

TEST_CASE("element types must be the parameter's") {
    planner pairs(kernel_with({test::array("v", "geo::pair_of<float>", 1, in)}));
    CHECK(pairs({}, std::vector<pair_of<float>>(3)).geometry.range == shape(3));
    CHECK_ERROR(argument_error, pairs({}, std::vector<pair_of<int>>(3)), "pair_of<float>",
                "pair_of<int>");
    CHECK_ERROR(argument_error, pairs({}, std::vector<pair_of<double>>(3)), "size 8", "16");
    CHECK_ERROR(argument_error, pairs({}, std::vector<std::array<float, 2>>(3)), "'v'");
    CHECK_ERROR(argument_error, pairs({}, std::vector<double>(3)), "double");

    planner triples(kernel_with({test::array("v", "triple", 1, in)}));
    CHECK(triples({}, std::vector<std::array<std::uint8_t, 3>>(5)).arguments[0].high == 15);
    CHECK_ERROR(argument_error, triples({}, std::vector<std::array<std::int8_t, 3>>(5)), "'v'");
}

TEST_CASE("ranks and ranges") {
    float cube[2][3][4] = {};
    planner flat(kernel_with({test::array("v", "float", 1, inout)}));
    CHECK(flat({}, cube).geometry.range == shape(24));
    CHECK(flat({.range = 5, .offset = 2}, cube).geometry.offset == shape(2));
    CHECK(flat({}, view<float>()).empty);
    CHECK_ERROR(argument_error, flat({.range = {2, 2}}, cube), "range of rank 1", "2x2");
    CHECK_ERROR(argument_error, flat({.range = -1}, cube), "negative");
    CHECK_ERROR(argument_error, flat({.group = 0}, cube), "below 1");
    CHECK_ERROR(argument_error, flat({}, view<float>(cube[0][0], -1)), "negative");
    CHECK_ERROR(argument_error, flat({}, strided_view<float>(cube[0][0], {2}, {2})),
                "not contiguous");
    constexpr std::int64_t huge = std::int64_t{1} << 40;
    CHECK_ERROR(argument_error, flat({}, view<float, 2>(cube[0][0], huge, huge)), "overflows");

    flat.kernel.style = metadata::kernel_style::plain;
    flat.kernel.range_rank = 0;
    CHECK(flat({}, cube).geometry.range == shape(2, 3, 4));
    CHECK_ERROR(argument_error, flat({.range = {huge, huge}}, cube), "too large");

    planner rows(kernel_with({test::array("v", "float", 3, inout)}));
    rows.kernel.range_rank = 2;
    CHECK(rows({}, cube).geometry.range == shape(2, 3));
    CHECK_ERROR(argument_error, rows({}, cube[0]), "rank 3", "rank 2", "3x4");
}

TEST_CASE("a requirement that fails shows the values in it") {
    planner bind(kernel_with({test::array("x", "int", 1, in), test::array("y", "int", 1, in)}));
    bind.kernel.requirements = {{test::apply("==", {test::extent("x", 0), test::extent("y", 0)}),
                                 "x.size() == y.size()",
                                 {"k.cpp", 7}}};
    CHECK_ERROR(argument_error, bind({}, std::vector{1, 2}, std::vector{1}), "x.size() == y.size()",
                "k.cpp:7", "'x' has shape 2", "'y' has shape 1");
    CHECK_THROWS_AS(bind({}, std::vector<int>(), std::vector{1}), argument_error);
    bind.kernel.requirements[0].implied = true;
    CHECK(bind({}, std::vector<int>(), std::vector{1}).empty);
}

TEST_CASE("an upload is skipped only where the launch overwrites everything") {
    planner bind(kernel_with({test::array("o", "int", 1, out), test::array("a", "int", 1, in)}));
    bind.kernel.parameters[0].covered = true;
    std::vector<int> o(10);
    const view<const int> none;
    bind({}, o, none);
    CHECK(bind.uploads.empty());
    CHECK(bind.downloads == std::vector<block>{{.width = 40}});
    bind({.range = 9}, o, none);
    CHECK(bind.uploads.size() == 1);
    bind({.offset = 1}, o, none);
    CHECK(bind.uploads.size() == 1);
    CHECK_FALSE(bind({}, o, view<const int>(&o[9], 1)).arrays_separate);
    CHECK(bind.uploads == std::vector<block>{{.width = 40}});
    CHECK(bind.call.arguments[1].byte_offset == 36);
    bind.may_fail = true;
    bind({}, o, none);
    CHECK(bind.uploads.size() == 1);
}

TEST_CASE("a strided array's blocks are exactly its elements") {
    planner bind(kernel_with({test::array("v", "ushort", 3, inout)}));
    bind.kernel.parameters[0].strided = true;
    std::vector<std::uint16_t> memory(400);
    std::mt19937 random(1);
    const auto between = [&](int low, int high) {
        return std::uniform_int_distribution(low, high)(random);
    };
    for (int trial = 0; trial < 500; ++trial) {
        const strided_view<std::uint16_t, 3> array(
            &memory[200], {between(1, 4), between(1, 4), between(1, 4)},
            {between(-20, 20), between(-8, 8), between(-2, 2)});
        bind({}, array);
        std::set<std::uintptr_t> wanted, planned;
        for (const std::uint16_t& element : array) {
            const auto address = reinterpret_cast<std::uintptr_t>(&element);
            wanted.insert({address, address + 1});
        }
        for (const block& part : bind.downloads) {
            REQUIRE((part.rows == 1 || part.pitch >= part.width));
            for (std::size_t byte = 0; byte < part.rows * part.width; ++byte)
                planned.insert(bind.plan.regions[0].start + part.offset +
                               byte / part.width * part.pitch + byte % part.width);
        }
        REQUIRE(planned == wanted);
    }
}

TEST_CASE("a variant is chosen by its record, whatever its name") {
    using enum metadata::device_kind;
    planner bind(kernel_with({test::array("v", "int", 1, inout)}));
    std::vector<metadata::variant>& variants = bind.kernel.variants;
    variants.resize(5, variants[0]);
    variants[1].checks = true;
    variants[1].priority = 9;
    variants[2].priority = 1;
    variants[2].guard = test::apply("<", {test::range(0), test::integer(20)});
    variants[3].priority = variants[4].priority = 2;
    variants[3].device_class = cpu;
    variants[3].guard = test::apply("<", {test::range(0), test::integer(10)});
    variants[4].device_class = gpu;
    variants[4].name = "asked for";
    const auto chosen = [&](device_type type, std::size_t size, const load_options& options = {}) {
        const device_limits device{.info = {.type = type}};
        const prepared_kernel prepared({bind.owner, bind.kernel}, device, options, {});
        std::vector<int> values(size);
        return candidates_for(prepared, bind({}, values))[0].variant - prepared.variants.data();
    };
    CHECK(chosen(device_type::cpu, 5) == 3);
    CHECK(chosen(device_type::cpu, 15) == 2);
    CHECK(chosen(device_type::cpu, 25) == 0);
    CHECK(chosen(device_type::gpu, 5) == 4);
    CHECK(chosen(device_type::cpu, 5, {.variant = "asked for"}) == 4);
    CHECK(chosen(device_type::cpu, 5, {.checked = true}) == 1);
}

TEST_CASE("a range is padded to whole groups, and only a GPU gets to try a doubtful one") {
    planner bind(kernel_with({test::array("v", "int", 1, inout)}));
    std::vector<int> values(1000);
    const auto sizes = [&](device_type type, int group) {
        const device_limits device{.info = {.type = type, .max_group_size = 1024},
                                   .max_group = {1024, 1024, 64}};
        const prepared_kernel prepared({bind.owner, bind.kernel}, device, {}, {});
        return plan_range(prepared, bind({.group = group}, values), {prepared.variants.data()},
                          {256});
    };
    CHECK(sizes(device_type::cpu, 256).global == work_size{1024, 1, 1});
    CHECK(sizes(device_type::gpu, 256).doubt.empty());
    CHECK_FALSE(sizes(device_type::gpu, 512).doubt.empty());
    CHECK_ERROR(argument_error, sizes(device_type::cpu, 512), "the limit is 256");
    CHECK_ERROR(argument_error, sizes(device_type::gpu, 2048), "the limit is 1024");
}

TEST_CASE("CPU groups come from a small set and leave no core idle") {
    const group_limits cpu{true, 8, 4096, {4096, 4096, 4096}};
    std::set<work_size> seen;
    for (std::size_t items = 1; items < 3'000'000; items += items / 7 + 1) {
        const work_size group = choose_group({items, 1, 1}, {}, cpu);
        seen.insert(group);
        CHECK(groups_along(items, group[0]) >= std::min(items, cpu.compute_units));
    }
    CHECK(seen.size() <= 6);
    CHECK(choose_group({3, 1'000'000, 1}, {}, cpu) == work_size{1, 64, 1});
    const std::array<std::int64_t, 2> preferred{1, 256};
    CHECK(choose_group({4096, 4096, 1}, preferred, cpu) == work_size{1, 256, 1});
    CHECK(choose_group({1, 300, 1}, preferred, cpu) == work_size{1, 16, 1});
    CHECK(choose_dividing_group({1 << 20, 1, 1}, cpu) == work_size{1024, 1, 1});
    CHECK(choose_dividing_group({1'000'003, 1, 1}, cpu) == work_size{});
}

TEST_CASE("GPU groups fill warps and respect limits") {
    const group_limits gpu{false, 100, 1024, {1024, 1024, 64}};
    CHECK(choose_group({1'000'003, 1, 1}, {}, gpu) == work_size{256, 1, 1});
    CHECK(choose_group({1000, 1, 1}, {}, gpu) == work_size{64, 1, 1});
    CHECK(choose_group({4096, 4096, 1}, {}, gpu) == work_size{32, 8, 1});
    CHECK(choose_group({3, 100'000, 1}, {}, gpu) == work_size{4, 64, 1});
    CHECK(choose_group({1, 1, 100'000}, {}, gpu) == work_size{1, 1, 64});
    CHECK(choose_group({4096, 4096, 1}, {}, {false, 4, 48, {8, 8, 8}}) == work_size{8, 4, 1});
}

TEST_SUITE_END();
