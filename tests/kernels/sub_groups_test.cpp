#undef NDEBUG
#include "api/control.hpp"
#include "compare.hpp"
#include "sub_groups.cpp" // NOLINT(bugprone-suspicious-include)

#include <numeric>

using namespace testing;
using sub_groups::affine;

namespace {

/// The items of the sub-group that `item` is in.
struct members {
    members(int item, int group_size)
        : rank(item % group_size % 32), first(item - rank),
          size(std::min(32, group_size - first % group_size)) {}

    int rank;
    int first;
    int size;
};

template <class Twin>
void check_exchange(const Twin& kernel, const cleat::shape& range, int group_size) {
    const std::vector<int> in = noise<int>(2 * group_size);
    const auto results =
        kernel.agree(exactly, {.range = range}, in, zeros<int>(2 * group_size, sub_groups::facts));
    for (int item = 0; item < 2 * group_size; ++item) {
        const auto [rank, first, size] = members(item, group_size);
        const auto of = [&, first = first, size = size](int other) {
            return other >= 0 && other < size ? in[first + other] : in[item];
        };
        unsigned ballot = 0;
        int total = 0;
        int before = 0;
        for (int other = 0; other < size; ++other) {
            ballot |= of(other) < 0 ? 1U << other : 0;
            total += of(other) >> 8;
            before += other < rank ? of(other) >> 8 : 0;
        }
        const bool has_33 = first <= 33 && 33 < first + size;
        const std::array<int, sub_groups::facts> expected{size * 1000000 + rank * 10000 +
                                                              item % group_size / 32 * 100 + 2,
                                                          of(0),
                                                          static_cast<signed char>(of(3)),
                                                          of((in[item] % size + size) % size),
                                                          of(rank - 3),
                                                          of(rank + 5),
                                                          of(rank ^ 9),
                                                          static_cast<int>(ballot),
                                                          has_33,
                                                          !has_33,
                                                          total,
                                                          before};
        REQUIRE(std::equal(expected.begin(), expected.end(),
                           std::get<1>(results).data() + std::ssize(expected) * item));
    }
}

template <class Twin>
void check_combine(const Twin& kernel, int group_size) {
    const int items = 2 * group_size;
    std::vector<affine> in;
    for (const unsigned bits : noise<unsigned>(items)) in.push_back({bits | 1, bits >> 7, 1});
    // Sums of these round differently in any other order.
    grid<float, 2> sums = noise_grid<float>(items, 2);
    const auto results = kernel.agree(exactly, {}, in, zeros<affine>(items, 3), sums);
    const cleat::view<const affine, 2> out(std::get<1>(results).data(), items, 3);
    const auto folded = [&](affine initial, int first, int end) {
        return std::accumulate(in.begin() + first, in.begin() + end, initial, sub_groups::then);
    };
    for (int item = 0; item < items; ++item) {
        const auto [rank, first, size] = members(item, group_size);
        REQUIRE(close(out(item, 0), folded({}, first, first + size), exactly));
        REQUIRE(close(out(item, 1), folded({}, first, item + 1), exactly));
        REQUIRE(close(out(item, 2), folded({3, 5, 7}, first, item), exactly));
    }
}

/// What the kernel's native variant needs of a device, or nothing if it has none.
std::string native_feature(const std::string& name) {
    const cleat::kernel kernel = module("sub_groups").kernel(name);
    for (const cleat::metadata::variant& each : cleat::detail::description(kernel).variants)
        if (each.name == "sub_group") return each.features.back().name;
    return {};
}

template <class Run>
cleat::kernel_error failure_of(Run run) {
    try {
        run();
    } catch (const cleat::kernel_error& failure) {
        return failure;
    }
    throw std::logic_error("the kernel did not fail");
}

} // namespace

TEST_SUITE("sub_groups") {

    TEST_CASE("places, shuffles and votes, in whole sub-groups and in a short one") {
        check_exchange(TWIN("sub_groups", sub_groups::exchange<64>), {128}, 64);
        check_exchange(TWIN("sub_groups", sub_groups::exchange<3, 15>), {6, 15}, 45);
        // Elsewhere this one runs as the last did.
        if (std::ranges::count(cleat::test::tested_device().extensions, "cleat_warps") != 0)
            check_exchange(TWIN("sub_groups", sub_groups::exchange<8, 8>), {16, 8}, 64);
    }

    TEST_CASE("reduce and scan keep the order of their operands, and round as the host's do") {
        check_combine(TWIN("sub_groups", sub_groups::combine<64>), 64);
        check_combine(TWIN("sub_groups", sub_groups::combine<43>), 43);
    }

    TEST_CASE("sub-groups go different ways") {
        const std::vector<int> in = noise<int>(192);
        const auto results = TWIN("sub_groups", sub_groups::two_levels)
                                 .agree(exactly, {192}, in, std::vector<int>(2));
        CHECK(std::get<1>(results)[1] ==
              std::accumulate(in.begin() + 96, in.end(), 0,
                              [](int a, int b) { return a + (b >> 8); }));
        TWIN("sub_groups", sub_groups::uneven_rounds)
            .agree(exactly, {}, noise_grid<unsigned>(6, 32));
    }

    TEST_CASE("a call that only some of a sub-group make is a failure") {
        const auto kernel = TWIN("sub_groups", sub_groups::some_stay_away);
        std::vector<int> v(64, 1);
        std::fill_n(v.begin(), 32, -1);
        CHECK(std::get<0>(kernel.agree(exactly, {}, v))[63] == 32);
        v[40] = -1;
        const auto on_device = failure_of([&] { kernel.device(v); });
        CHECK(on_device.line() == sub_groups::missed_line);
        CHECK(on_device.message() == "only some work-items of the sub-group make this call");
        const auto on_host = failure_of([&] { cleat::host::run(kernel.host, {}, v); });
        CHECK(on_host.message() == cleat::detail::sub_group_call_missed_message);
        CHECK(on_host.work_item() == std::vector<std::int64_t>{40});
    }

    TEST_CASE("a work-item that fails leaves no sub-group waiting") {
        const cleat::kernel kernel = module("sub_groups").kernel("may_fail");
        std::vector<int> v(64, 1);
        v[40] = -1;
        CHECK(failure_of([&] { kernel(v); }).line() == sub_groups::assert_line);
    }

    TEST_CASE("a native variant is made only where the whole sub-group makes each call") {
        for (const char* name : {"exchange<64>", "combine<64>", "two_levels", "uneven_rounds"})
            CHECK_MESSAGE(native_feature(name) == "cleat_sub_groups", std::string(name));
        CHECK(native_feature("exchange<8, 8>") == "cleat_warps");
        for (const char* name : {"combine<43>", "some_stay_away", "may_fail"})
            CHECK_MESSAGE(native_feature(name).empty(), std::string(name));
    }

    TEST_CASE("a device with sub-groups runs the native variant") {
        if (cleat::test::skipped_without("cleat_sub_groups")) return;
        // Asked for by name, a variant that does not build is an error.
        const cleat::kernel kernel = cleat::executor()
                                         .load(module_file("sub_groups"), {.variant = "sub_group"})
                                         .kernel("two_levels");
        std::vector<int> in(96, 256);
        std::vector<int> totals(1);
        const std::array arguments{cleat::detail::describe(in), cleat::detail::describe(totals)};
        for (const cleat::kernel& each : {kernel, module("sub_groups").kernel("two_levels")}) {
            const int used = cleat::detail::plan_of(each, {96}, arguments).variant;
            CHECK(cleat::detail::description(each).variants.at(used).name == "sub_group");
        }
    }

} // TEST_SUITE
