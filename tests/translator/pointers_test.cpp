#include "ir_builders.hpp"
#include "legalize/address_spaces.hpp"

#include <doctest/doctest.h>

using namespace cleat;
using namespace cleat::ir;
using analysis::offsets;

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

TEST_CASE("each element of an array of pointers has its own targets") {
    const expr data = named("data", pointer_to(int_type())), k = named("k"), own = named("own");
    const expr slots = named("slots", array_of(data->of, 2));
    function code = function_of({data, k}, {set(element(slots, number(0)), data),
                                            set(element(slots, number(1)), address(own))});
    const analysis::points_to facts(code, {{data->named.get(), space::global}});
    const auto spaces = [&](const expr& index) {
        return facts.spaces(facts.of(element(slots, index)));
    };
    CHECK(spaces(number(0)) == analysis::only(space::global));
    CHECK(spaces(number(1)) == analysis::only(space::personal));
    CHECK(spaces(k) == (analysis::only(space::global) | analysis::only(space::personal)));
}

TEST_CASE("only a pointer that reaches several spaces is tagged") {
    const expr data = named("data", pointer_to(int_type())), c = named("c", bool_type());
    const expr own = named("own"), p = named("p", data->of);
    const auto assigned = [&](const expr& other) {
        function_pool pool;
        passes::record_versions versions;
        function code = function_of({data, c}, {set(p, data), branch(nullptr, c, {set(p, other)}),
                                                leave(nullptr, deref(p))});
        passes::assign_address_spaces(code, {{data->named.get(), space::global}}, versions, pool);
        return body_text(code);
    };
    CHECK(assigned(pointer_add(data, number(1))) == R"(
  p = data
  if(c)
    p = advance(data, 1)
  return(*(p))
)");
    CHECK(assigned(address(own)) == R"(
  p = ulong(data)
  if(c)
    p = (ulong(&(own)) ^ 2305843009213693952)
  return(load_int(p))
)");
}
