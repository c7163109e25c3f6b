// One probe for each fault in docs/drivers.md that a kernel can show, but for a few ulp.
#include "cli/selftest/comparison.hpp"
#include "cli/selftest/kernels/groups.hpp"
#include "cli/selftest/kernels/math.hpp"
#include "cli/selftest/kernels/scalars.hpp"
#include "groups.cleat.hpp"
#include "math.cleat.hpp"
#include "scalars.cleat.hpp"

#include <numeric>

#define PROBE(file, kernel, ...) make_probe<file##_module>(#kernel, probes::kernel, __VA_ARGS__)

namespace cleat::cli {
namespace {

/// Several tiles of any variant, and a few points over.
constexpr std::size_t points = 259;

template <class T = int>
std::vector<T> counting(std::size_t size = points) {
    std::vector<T> values(size);
    std::iota(values.begin(), values.end(), 1);
    return values;
}

template <class T>
std::vector<T> repeating(std::initializer_list<T> pattern) {
    std::vector<T> values(points);
    for (std::size_t at = 0; at < points; ++at) values[at] = pattern.begin()[at % pattern.size()];
    return values;
}

/// Each 1 is lost beside 2^24, unless the order of the sum changes.
std::vector<probes::sample> ones_between_large_numbers() {
    std::vector<probes::sample> samples(40, {.value = 1});
    samples.front().value = 0x1p24F;
    samples.back().value = -0x1p24F;
    return samples;
}

std::vector<probe> scalar_probes() {
    const launch all{points};
    const std::vector<int> v = counting();
    return {
        PROBE(scalars, private_arrays, "a group's private arrays overflow a stack", {4099},
              counting(4099)),
        PROBE(scalars, sum_order, "a loop's floats are summed in another order", all,
              ones_between_large_numbers(), std::vector<float>(points)),
        PROBE(scalars, float_steps, "(int)(float)n is wrong past 2^24", all, v),
        // The square of 4097 is one more than the nearest float.
        PROBE(scalars, stored_product, "a product is fused into a later statement's sum", all,
              std::vector(points, 16785408.0F), std::vector(points, 4097.0F)),
        PROBE(scalars, dead_store, "a store that only a struct's copy reads is dropped", all, v,
              std::vector<probes::pair>(points)),
        PROBE(scalars, unrolled_copy, "such a store is dropped in an unrolled loop", all, v,
              std::vector<probes::pair>(3 * points)),
        PROBE(scalars, null_access, "an access through null that never runs ends the build", all,
              v),
        PROBE(scalars, by_value, "a function changes its caller's struct", all, v),
        PROBE(scalars, struct_from_buffer, "a struct is miscopied from a buffer to a parameter",
              all, in_buffer<probes::pair>{{3, 4}}, v),
        PROBE(scalars, null_pointers, "pointers in a zeroed struct, which a loop may set", all,
              std::vector{90, 20, 200, 60}, v),
        PROBE(scalars, widened_compare, "an int that was widened to 64 bits compares wrongly", all,
              v),
        PROBE(scalars, small_structs, "a struct of three bytes is miscopied", all,
              repeating<probes::pixel>({{1, 9, 2}, {7, 5, 30}, {4, 80, 6}}), v),
        PROBE(scalars, alignment, "alignas on a private variable is ignored", all, v),
        PROBE(scalars, long_loop, "a long loop ends early", {17},
              std::vector<unsigned>{3, 70'000, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14}),
        PROBE(scalars, large_copy, "copies of a large struct take minutes to build", all, v),
        PROBE(scalars, char_select, "a choice between two chars ends the build", all,
              counting<std::int64_t>(), repeating<std::int64_t>({1, 100, 127})),
        PROBE(scalars, branch_after_loop, "after a loop, all take the first work-item's branch",
              all, 3, counting<unsigned>()),
        PROBE(scalars, byte_atomics, "an atomic on a byte undoes another in the same word", all,
              std::vector<std::uint8_t>(8)),
    };
}

std::vector<probe> group_probes() {
    const launch all{256};
    const std::vector<int> v = counting(256);
    return {
        PROBE(groups, conditional_barrier, "the driver adds a barrier that only some reach", all, 3,
              v),
        PROBE(groups, local_in_helper, "groups share a local variable that a helper uses", {2048},
              counting(2048)),
        PROBE(groups, reload, "a value from before a barrier is loaded again after it", all, v),
        PROBE(groups, tagged_pointers, "stores through a pointer into two spaces are lost", all, v),
        PROBE(groups, any_dimension, "get_group_id(d) does not link, or an id has too few bits",
              {.range = 256, .group = 4}, v),
        PROBE(groups, uneven_fences, "a fence is taken for a barrier", all, 0),
        PROBE(groups, last_group, "a fence does not order memory between groups", all, v, 0, 0),
        PROBE(groups, large_group, "the limits on groups and local memory are misreported", {2048},
              counting(2048)),
        PROBE(groups, sub_groups, "a sub-group's shuffle is wrong", all, v),
    };
}

std::vector<probe> math_probes() {
    const launch all{points};
    const std::vector<float> results(points);
    constexpr double subnormal = std::numeric_limits<double>::denorm_min();
    const auto divisors = repeating({2.0, 0.7, subnormal, 3.0, -1.25});
    const auto near_overflow = repeating({1.0, 710.4, -710.2, 709.5, 0.25});
    return {
        PROBE(math, angles, "one large angle spoils sin, cos and tan of its neighbours", all,
              repeating({0.5F, 1e-3F, 1e8F, -2.0F, 0.01F}), results, results, results),
        PROBE(math, powers, "a zero spoils pow and pown of its neighbours", all,
              repeating({1.5, 0.0, 3.0, subnormal, 0.75}), repeating({2.5, 0.5, 0.25}),
              repeating({3.0, 0.0, 1.0})),
        PROBE(math, remainders, "fmod and remainder are wrong, or never end", all,
              repeating({7.5, 1e30, subnormal, -0.1, 1e6}), divisors, divisors),
        PROBE(math, extremes, "exp, sinh and cosh overflow early, or tgamma loses its sign", all,
              repeating({1.0, 709.7, -3.5}), near_overflow, near_overflow,
              repeating({2.5, -200.5, -201.5})),
        PROBE(math, special_values, "math is wrong of a constant NaN, or of a tiny number", {1},
              std::vector{1e-40F, 7.0F, 7.0F, -87.5F}, std::vector{7, 7, 7, 7}),
        PROBE(math, times_zero, "infinity times zero is taken for zero", {1}, std::vector{INFINITY},
              std::vector{7}),
        PROBE(math, constant_zero, "a quotient or sum with a constant zero is wrong", {1},
              std::vector{-1.0F, -0.0F}, std::vector{7, 7, 7}),
    };
}

} // namespace

std::vector<probe> all_probes() {
    std::vector<probe> all;
    for (const auto& some : {scalar_probes(), group_probes(), math_probes()})
        all.insert(all.end(), some.begin(), some.end());
    return all;
}

} // namespace cleat::cli
