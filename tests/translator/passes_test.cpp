#include "ir_builders.hpp"
#include "simplify/inline_calls.hpp"
#include "legalize/legalize.hpp"
#include "simplify/prune_doomed.hpp"
#include "simplify/simplify.hpp"
#include "simplify/structure_gotos.hpp"

#include <doctest/doctest.h>

using namespace cleat::ir;
using namespace cleat::passes;

namespace {

std::string simplified(const std::vector<expr>& parameters, block body,
                       effort how = effort::readable) {
    function code = function_of(parameters, std::move(body));
    simplify(code, how);
    return body_text(code);
}

} // namespace

TEST_CASE("temporaries fold into their use, and the user's variables stay") {
    const expr x = named("x"), sum = named("sum"), t = temporary();
    CHECK(simplified({x}, {set(t, binary(op::multiply, x, x)), set(sum, binary(op::add, t, 1)),
                           leave(nullptr, sum)}) == R"(
  sum = ((x * x) + 1)
  return(sum)
)");
}

TEST_CASE("a load does not move past a store") {
    const expr p = named("p", pointer_to(int_type())), q = named("q", p->of), t = temporary();
    CHECK(simplified({p, q}, {set(t, deref(p)), set(deref(q), number(0)), leave(nullptr, t)}) == R"(
  t = *(p)
  *(q) = 0
  return(t)
)");
}

TEST_CASE("a product is not brought into another expression's sum, where it would fuse") {
    const expr x = named("x", floating_type(4)), t = temporary(x->of);
    CHECK(simplified({x}, {set(t, binary(op::multiply, x, x)),
                           leave(nullptr, binary(op::add, t, x))}) == R"(
  t = (x * x)
  return((t + x))
)");
}

TEST_CASE("a choice between addresses becomes a choice between values") {
    const expr c = named("c", bool_type()), p = named("p", pointer_to(int_type()));
    const expr own = temporary(), chosen = temporary(p->of);
    CHECK(simplified({c, p}, {set(own, number(7)),
                              branch(nullptr, c, {set(chosen, p)}, {set(chosen, address(own))}),
                              leave(nullptr, deref(chosen))}) == R"(
  return(select(c, *(p), 7))
)");
}

TEST_CASE("only flattening unrolls the user's loops") {
    function owner;
    const expr sum = named("sum"), k = named("k");
    block body{set(sum, number(0))};
    append(body,
           counted_loop(owner, nullptr, k->named, number(5), {set(sum, binary(op::add, sum, k))}));
    body.push_back(leave(nullptr, sum));
    CHECK(simplified({}, body).find("loop") != std::string::npos);
    CHECK(simplified({}, body, effort::flatten) == "\n  return(10)\n");
}

TEST_CASE("a small array splits into scalars unless an index is unknown") {
    const expr x = named("x"), pair = temporary(array_of(int_type(), 2));
    const auto reading = [&](const expr& index) {
        return simplified({x},
                          {set(element(pair, number(0)), number(4)),
                           set(element(pair, number(1)), x), leave(nullptr, element(pair, index))});
    };
    CHECK(reading(number(1)) == "\n  return(x)\n");
    CHECK(reading(x) == R"(
  t[0] = 4
  t[1] = x
  return(t[x])
)");
}

TEST_CASE("an inlined early return becomes a choice") {
    const expr v = named("v"), x = named("x"), t = temporary();
    function callee =
        function_of({v}, {branch(nullptr, binary(op::less, v, 0), {leave(nullptr, number(0))}),
                          leave(nullptr, v)});
    function caller = function_of({x}, {call(nullptr, t, &callee, {x}), leave(nullptr, t)});
    REQUIRE(inline_calls(caller, [](const function&) { return true; }));
    simplify(caller);
    CHECK(body_text(caller) == "\n  return(select((x < 0), 0, x))\n");
}

TEST_CASE("a forward goto becomes an exit, and a backward one a loop") {
    const expr c = named("c", bool_type()), x = named("x");
    const stmt jump = branch(nullptr, c, {labelled(action::jump, nullptr, 1)});
    const stmt mark = labelled(action::mark, nullptr, 1);

    function forward = function_of({c, x}, {jump, set(x, number(1)), mark});
    structure_gotos(forward);
    CHECK(body_text(forward) == R"(
  scope #1
    if(c)
      exit #1
    x = 1
)");

    function backward = function_of({c, x}, {mark, set(x, number(1)), jump});
    structure_gotos(backward);
    CHECK(body_text(backward) == R"(
  resume_at = 0
  loop #10
    switch #11(resume_at)
    case 0
    case 1
      x = 1
      if(c)
        resume_at = 1
        next #10
    exit #10
)");
}

TEST_CASE("a refusal is dropped only on the way to a trap") {
    const expr c = named("c", bool_type());
    const stmt allocation = refuse({nullptr, "heap", ""});
    function code = function_of(
        {c},
        {branch(nullptr, c, {allocation, {.kind = action::trap, .text = "thrown"}}), allocation});
    prune_doomed_code({&code});
    CHECK(body_text(code) == R"(
  if(c)
    trap thrown
  refuse heap
)");
}

TEST_CASE("a signed left shift goes through unsigned") {
    const expr x = named("x");
    function code = function_of({x}, {leave(nullptr, binary(op::shift_left, x, 3))});
    shift_unsigned(code);
    CHECK(body_text(code) == "\n  return(int((uint(x) << 3)))\n");
}

TEST_CASE("the validator rejects wrong types and stray exits") {
    CHECK_THROWS_AS(validate(function_of({}, {set(named("x"), boolean(true))})), internal_error);
    CHECK_THROWS_AS(validate(function_of({}, {labelled(action::exit, nullptr, 3)})),
                    internal_error);
}
