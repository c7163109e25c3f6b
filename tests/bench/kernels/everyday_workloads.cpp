// The data of the kernels that have no twin. Built like workloads.cpp.
#include "indexed.hpp"
#include "operands.hpp"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "cpp/everyday.cpp"
#include "cpp/unseen.cpp"
// NOLINTEND(bugprone-suspicious-include)

namespace bench {
namespace {

using cleat::shape;
using std::int64_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;
using operands = std::vector<operand>;

constexpr int64_t many = 1'200'000;
constexpr int64_t some = 100'000;
constexpr int64_t rows = 4000;
const shape picture{1000, 1200};
const shape table{rows, 300};

/// `name` is "FILE::KERNEL", and the file is also the suite.
template <auto Kernel>
entry without_twin(const std::string& name, const shape& range, operands (*make)(),
                   double chaotic_share = 0) {
    const std::string file = name.substr(0, name.find(':'));
    return {file, name.substr(file.size() + 2), [=] {
                return indexed<Kernel>({.file = file,
                                        .range = range,
                                        .operands = make(),
                                        .tolerance = 1e-3,
                                        .chaotic_share = chaotic_share,
                                        .kernel = name,
                                        .has_twin = false});
            }};
}
#define BENCH_KERNEL(kernel, range, ...)                                                           \
    without_twin<kernel>(#kernel, range, [] { return operands{__VA_ARGS__}; })

operand doubles(const shape& extents, double low, double high) {
    return reals<double, double>(extents, low, high);
}

template <class T>
operand of_integers(const shape& extents) {
    operand made = result<T>(extents);
    made.compared_as = unit::integer;
    return made;
}

template <class T>
operand rising(int64_t count, double mean_step) {
    return input<T>(count, [=, sum = 0.0]() mutable {
        return std::exchange(sum, sum + mean_step * 0x1p-31 * random_bits());
    });
}

/// Each of `count` elements has `each` links, to those within a thousand places.
operand nearby(const shape& extents, int64_t count, int each) {
    return input<int>(extents, [=, at = int64_t{0}]() mutable {
        return (at++ / each + random_bits() % 1000) % count;
    });
}

/// Half full, with the keys from 1 on.
operand hash_table(uint64_t size) {
    std::vector<uint64_t> slots(size);
    for (uint64_t key = 1; key <= size / 2; ++key) {
        uint64_t slot = key * 0x9e3779b97f4a7c15 >> 40;
        while (slots[slot % size] != 0) ++slot;
        slots[slot % size] = key;
    }
    return input<uint64_t>(std::ssize(slots), [&, at = 0]() mutable { return slots[at++]; });
}

} // namespace

std::vector<entry> everyday_entries() {
    using everyday::place;
    using everyday::point;
    using everyday::vec3;
    return {
        BENCH_KERNEL(everyday::median, picture, bytes(picture), result<uint8_t>(picture)),
        BENCH_KERNEL(everyday::rotate, picture, value(0.96f), value(0.28f), reals(picture),
                     result<float>(picture)),
        BENCH_KERNEL(everyday::softmax, rows, reals(table, -5, 5), result<float>(rows),
                     result<float>(table)),
        BENCH_KERNEL(everyday::line_levels, rows, bytes({rows, 1200}),
                     of_integers<everyday::line_summary>(rows)),
        BENCH_KERNEL(everyday::mortgage, many, doubles(many, 1e4, 1e6), doubles(many, 0.01, 0.1),
                     doubles(many, 5, 30), result<double>(many)),
        BENCH_KERNEL(everyday::american_put, some / 5, doubles(some / 5, 80, 120),
                     doubles(some / 5, 80, 120), result<double>(some / 5)),
        BENCH_KERNEL(everyday::in_polygon, some, reals<point>(some), reals<point>(40),
                     result<uint8_t>(some)),
        BENCH_KERNEL(everyday::springs, some, reals<vec3>(some), nearby({some, 12}, some, 12),
                     result<vec3>(some)),
        BENCH_KERNEL(everyday::life, picture, integers<uint8_t>(picture, 2),
                     result<uint8_t>(picture)),
        BENCH_KERNEL(everyday::edit_distance, some / 5, integers<uint8_t>({some / 5, 24}, 4),
                     integers<uint8_t>(20, 4), result<int>(some / 5)),
        BENCH_KERNEL(everyday::bucket, many, reals(many, 0, 1000), rising<float>(1000, 1),
                     result<int>(many)),
        BENCH_KERNEL(everyday::fnv, some, bytes({some, 48}), result<uint64_t>(some)),
        BENCH_KERNEL(everyday::smooth_rows, rows, value(0.1f), reals(table), result<float>(rows),
                     result<float>(table)),
        BENCH_KERNEL(everyday::tone_curve, many, bytes(many), reals(256), result<float>(many)),
        BENCH_KERNEL(everyday::haversine, many / 4, reals<place, double>(many / 4, -80, 80),
                     reals<place, double>(many / 4, -80, 80), result<double>(many / 4)),
        BENCH_KERNEL(everyday::darts, some, value(32), result<int>(some)),
    };
}

std::vector<entry> unseen_entries() {
    using unseen::spark;
    using unseen::vec2;
    return {
        BENCH_KERNEL(unseen::bilateral, shape(400, 500), value(0.5f), reals({400, 500}),
                     result<float>({400, 500})),
        BENCH_KERNEL(unseen::spline, many, reals(many, 0, 1), reals(500), result<float>(many)),
        BENCH_KERNEL(unseen::standardize, rows, reals(table), result<float>(rows),
                     result<float>(table)),
        BENCH_KERNEL(unseen::winners, rows, integers(table, 5000),
                     of_integers<unseen::ballot>(rows)),
        BENCH_KERNEL(unseen::bond_yield, some / 2, doubles(some / 2, 80, 120),
                     doubles(some / 2, 1, 8), result<double>(some / 2)),
        BENCH_KERNEL(unseen::drawdown, rows, doubles(table, -0.02, 0.02), result<double>(rows)),
        BENCH_KERNEL(unseen::road_distance, some, reals<vec2>(some), reals<vec2>(50),
                     result<float>(some)),
        BENCH_KERNEL(unseen::page_rank, some, rising<int>(some + 1, 12),
                     nearby(13 * some, some, 12), reals(some, 0, 1), result<float>(some)),
        BENCH_KERNEL(unseen::wireworld, picture, integers<uint8_t>(picture, 4),
                     result<uint8_t>(picture)),
        BENCH_KERNEL(unseen::knapsack, some / 5, integers(20, 12, 1), integers({some / 5, 20}, 100),
                     result<int>(some / 5)),
        BENCH_KERNEL(unseen::lookup, many, integers<uint64_t>(many, 1 << 16, 1),
                     hash_table(1 << 16), result<int>(many)),
        BENCH_KERNEL(unseen::crc, some / 5, bytes({some / 5, 200}), result<uint32_t>(some / 5)),
        BENCH_KERNEL(unseen::hue, picture, input<unseen::pixel, uint8_t>(picture, random_bits),
                     result<float>(picture)),
        BENCH_KERNEL(unseen::collatz, some, result<int>(some)),
        BENCH_KERNEL(unseen::swirl, many / 4, value(0.01f), reals<spark>(many / 4),
                     result<spark>(many / 4)),
        BENCH_KERNEL(unseen::power_mod, some, value(1'000'000'007U),
                     input<uint32_t>(some, random_bits), result<uint32_t>(some)),
    };
}

} // namespace bench
