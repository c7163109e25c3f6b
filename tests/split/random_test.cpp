// Every position that a random kernel reads on the host lies within what its metadata says.
#include "metadata/read.hpp"
#include "plan/footprint.hpp"
#include "support.hpp"

#include <bit>

namespace {

/// The work-item has done what C++ leaves undefined, or goes on for too long.
struct abandoned {};

/// The arrays a to d are never read, and lie this far apart.
constexpr std::int64_t spacing = std::int64_t{1} << 44;
constexpr int first_array = 3;

std::vector<std::int64_t> addresses_read;
int rounds = 0;

template <class A, class B>
auto exact(A a, char sign, B b) {
    decltype(a + b) result = 0;
    const bool overflows = sign == '+'   ? __builtin_add_overflow(a, b, &result)
                           : sign == '-' ? __builtin_sub_overflow(a, b, &result)
                                         : __builtin_mul_overflow(a, b, &result);
    if (overflows && std::is_signed_v<decltype(result)>) throw abandoned();
    return result;
}

} // namespace

#define READ(position) addresses_read.push_back(std::bit_cast<std::int64_t>(position))
#define ROUND                                                                                      \
    if (++rounds > 300) throw abandoned();
#define EXACT(a, sign, b) exact(a, *#sign, b)
#include "random_kernels.cpp" // NOLINT(bugprone-suspicious-include)

namespace {

using namespace cleat;

struct trial {
    int p;
    unsigned q;
    launch geometry;
};

/// Counts the positions that are read, and those for which the metadata is no blank cheque.
struct tally {
    int read = 0;
    int bounded = 0;
};

void check_kernel(const metadata::kernel& kernel, decltype(&random_0) on_host, const trial& given,
                  tally& seen) {
    const std::array data{5, -3, 0, 77, 1, 2, -900, 300, 4, 4, 1};
    detail::bound_call call;
    call.arguments.resize(kernel.parameters.size());
    call.arguments[0].data = &given.p;
    call.arguments[1].data = &given.q;
    call.arguments[2].extents = data.size();
    call.arguments.back().extents = {0, 0};
    call.geometry = given.geometry;

    std::array<metadata::interval, 4> allowed;
    for (const metadata::array_access& each : kernel.accesses.value()) {
        const int array = find_parameter(kernel, each.parameter) - first_array;
        if (array < 0 || array >= std::ssize(allowed) ||
            (each.condition && metadata::bounds_formula(*each.condition, kernel).evaluate(call) ==
                                   metadata::interval{0, 0}))
            continue;
        allowed[array] = hull(allowed[array],
                              metadata::bounds_formula(
                                  each.position.value_or(metadata::expression{.op = "any"}), kernel)
                                  .evaluate(call));
    }

    const auto start = [](int array) { return std::bit_cast<const char*>((array + 1) * spacing); };
    std::array<char, 16> y{};
    for (std::int64_t k = 0; k < given.geometry.range[0] * given.geometry.range[1]; ++k) {
        const cleat::index<2> at{given.geometry.offset[0] + k / given.geometry.range[1],
                                 k % given.geometry.range[1]};
        addresses_read.clear();
        rounds = 0;
        try {
            on_host(at, given.p, given.q, data, start(0), start(1), start(2), start(3),
                    {y.data(), 0, 0});
        } catch (const abandoned&) {
            continue;
        }
        for (const std::int64_t address : addresses_read) {
            const std::int64_t array = (address + spacing / 2) / spacing - 1;
            const std::int64_t position = address - (array + 1) * spacing;
            if (array < 0 || array >= std::ssize(allowed) || std::abs(position) > spacing >> 8)
                break;
            if (position < allowed[array].low || position > allowed[array].high)
                FAIL(kernel.name, " reads array ", array, " at ", position, " in item ", at[0],
                     ", ", at[1], " with p = ", given.p);
            ++seen.read;
            seen.bounded += allowed[array].high - allowed[array].low < 10'000;
        }
    }
}

TEST_CASE("random kernels stay within their accesses" * doctest::test_suite("random")) {
    const metadata::module translated =
        metadata::from_json(os::read_file(test::split_data("random_kernels.json")));
    tally seen;
    for (std::size_t k = 0; k < all_kernels.size(); ++k)
        for (const int first : {0, 1, 6, 19, 254, 32'766})
            for (const int rows : {1, 3})
                for (const auto& [p, q] : {std::pair{4, 3U}, {-7, 1U}, {0, 20U}})
                    check_kernel(translated.kernels.at(k), all_kernels[k],
                                 {p, q, {.range = {rows, rows * 2}, .offset = {first, 0}}}, seen);
    CHECK(seen.bounded > seen.read / 10);
}

} // namespace
