#include "analysis/offsets.hpp"

#include <doctest/doctest.h>

#include <vector>

using cleat::analysis::offsets;

namespace {

bool has(const offsets& set, std::int64_t offset) { return !set.within(offset, offset).empty(); }

std::vector<offsets> small_sets() {
    std::vector<offsets> all;
    for (const std::int64_t start : {-5, 0, 4}) {
        all.push_back(offsets::exactly(start));
        for (const std::int64_t size : {2, 3, 8})
            all.push_back(offsets::exactly(start) + offsets::elements(size, 3));
    }
    return all;
}

} // namespace

TEST_CASE("sets of offsets never lose a member") {
    int lost = 0;
    for (const offsets& a : small_sets())
        for (const offsets& b : small_sets())
            for (std::int64_t p = a.low; p <= a.high; p += std::max<std::int64_t>(a.stride, 1))
                for (std::int64_t q = b.low; q <= b.high;
                     q += std::max<std::int64_t>(b.stride, 1)) {
                    const bool overlaps = p < q + 2 && q < p + 4;
                    lost += !has(a + b, p + q) || !has(-a, -p) || !has(a.join(b), p) ||
                            !has(a.join(b), q) || (overlaps && !may_overlap(a, 4, b, 2));
                }
    CHECK(lost == 0);
}

TEST_CASE("the fields of an array of structs stay apart") {
    const offsets firsts = offsets::multiples_of(16);
    CHECK_FALSE(may_overlap(firsts, 8, firsts + offsets::exactly(8), 8));
    CHECK(may_overlap(firsts, 9, firsts + offsets::exactly(8), 8));
}
