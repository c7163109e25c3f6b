#include "emit/expression_writer.hpp"
#include "emit/line_breaks.hpp"
#include "ir/build.hpp"

#include <doctest/doctest.h>

#include <limits>

using namespace cleat::emit;
using namespace cleat::ir;

namespace {

expr named(const char* name, type of = int_type()) { return place_of(new_variable(name, of)); }

} // namespace

TEST_CASE("names are kept unless OpenCL C forbids them") {
    const std::vector<std::pair<const char*, const char*>> names{
        {"speed", "speed"},      {"local", "local_"},  {"float4", "float4_"},
        {"floaty", "floaty"},    {"dot", "dot_"},      {"M_PI", "my_M_PI"},
        {"as_int", "my_as_int"}, {"__first", "first"}, {"t__M_value", "t_value"},
        {"größe", "gr_e"}};
    for (const auto& name : names) CHECK(namer().claim(name.first) == name.second);
}

TEST_CASE("a name gets a number only on a clash") {
    namer outer;
    CHECK(outer.claim("t") == "t");
    CHECK(outer.claim("t_2") == "t_2");
    CHECK(outer.claim("t") == "t_3");
    CHECK(namer(&outer).claim("t") == "t_4");
}

TEST_CASE("literals keep their type and every bit") {
    CHECK(literal_text(long_value(std::numeric_limits<std::int64_t>::min())) ==
          "(-9223372036854775807L - 1)");
    CHECK(literal_text(integer(ulong_type(), -1)) == "0xffffffffffffffffUL");
    CHECK(literal_text(real(floating_type(4), 3)) == "3.0f");
    CHECK(literal_text(real(floating_type(4), -0.0L)) == "-0.0f");
    CHECK(literal_text(real(floating_type(4), 1 + 0x1p-23L)) == "1.0000001f");
    CHECK(literal_text(real(floating_type(8), 0.1L)) == "0.1");
}

TEST_CASE("expressions have the parentheses that a reader needs") {
    symbols shared;
    expression_writer writer(shared);
    const expr a = named("a"), b = named("b");
    CHECK(writer.write(binary(op::add, binary(op::multiply, a, b), a)) == "a * b + a");
    CHECK(writer.write(binary(op::subtract, a, binary(op::subtract, b, a))) == "a - (b - a)");
    CHECK(writer.write(binary(op::bit_or, binary(op::shift_left, a, 1), b)) == "(a << 1) | b");
}

TEST_CASE("a library's wrappers print as what they wrap") {
    const auto record = [](const char* name, const char* field, type of) {
        type_node* made = new_record(name);
        made->size = made->alignment = 4;
        made->fields = {{field, of}};
        return made;
    };
    const type wrapper = record("optional", "_M_payload", record("_Payload", "value", int_type()));
    symbols shared;
    CHECK(shared.layout_of(wrapper).name == "optional");
    CHECK(expression_writer(shared).write(member(named("x", wrapper), 0, int_type())) == "x.value");
}

TEST_CASE("a long line breaks at its loosest operator, and never in a string") {
    const std::string a(40, 'a');
    CHECK(break_line("x = " + a + " + " + a + " * f(" + a + ", 1);", 4).front() == "    x = " + a);
    CHECK(break_line("printf(\"" + a + ", " + a + "\\\" + " + a + "\");", 4).size() == 1);
}
