// What the readers make of text as people write it. NumPy and Pillow judge the binary formats, in
// test_formats.py.
#include "cli/data/generate.hpp"
#include "cli/formats/format.hpp"
#include "sample_types.hpp"

#include <doctest/doctest.h>

#include <ostream>

using namespace cleat::cli;
using namespace std::string_literals;

namespace {

struct example {
    std::string text;
    /// The array as JSON, or "error: " and a message's start; then " note: " and a note's start.
    std::string expected;
};

std::string outcome(const char* extension, read_request request, const std::string& text) {
    std::string result;
    std::string notes;
    request.note = [&notes](const std::string& note) { notes += " note: " + note; };
    try {
        write_json_value(read_array(*format_named(extension), copy_of(text), request),
                         {[&result](std::string_view piece) { result += piece; }});
    } catch (const data_error& problem) {
        return "error: "s + problem.what();
    }
    return result + notes;
}

void check(const char* extension, const std::string& type, int rank,
           const std::vector<example>& examples, std::optional<char> mark = {}) {
    for (const example& each : examples) {
        const std::string found =
            outcome(extension, {sample_type(type), rank, "v", {}, {mark}}, each.text);
        const bool partial = each.expected.starts_with("error: ") ||
                             each.expected.find("note: ") != std::string::npos;
        INFO(each.text, " gives ", found);
        CHECK((partial ? found.substr(0, each.expected.size()) : found) == each.expected);
    }
}

void check_same(const std::string& type, int rank, const std::string& expected,
                const std::vector<std::string>& texts) {
    for (const std::string& text : texts) check("csv", type, rank, {{text, expected}});
}

std::string as_utf16(std::string_view ascii, bool big_endian) {
    std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    return bytes;
}

} // namespace

TEST_CASE("numbers convert to the parameter's type") {
    check("json", "int", 0,
          {{"2.0", "2"},
           {"12e2", "1200"},
           {"+7", "7"},
           {"0x1F", "31"},
           {"true", "1"},
           {"-0.0", "0"},
           {"-2147483648", "-2147483648"},
           {"2147483648",
            "error: '2147483648' is out of the range of int, -2147483648 to 2147483647"},
           {"2.5", "error: '2.5' is not a whole number"},
           {"1.0000000000000000001", "error: '1.0000000000000000001' is not a whole number"},
           {"nan", "error: 'nan' is not a whole number"},
           {"inf", "error: 'inf' is out of the range"},
           {"null", "error: expected a number, but found 'null'"}});
    check("json", "long", 0,
          {{"9007199254740993.0", "9007199254740993"},
           {"-9223372036854775808", "-9223372036854775808"},
           {"-9223372036854775809", "error: '-9223372036854775809' is out"}});
    check("json", "ulong", 0,
          {{"18446744073709551615", "18446744073709551615"},
           {"18446744073709551616", "error: '18446744073709551616' is out"},
           {"-1", "error: '-1' is out"}});
    check("json", "float", 0,
          {{"0.1", "0.1"},
           {"16777217", "16777216.0"},
           {"-0", "-0.0"},
           {"1e-60", "0.0"},
           {"1e-45", "1e-45"},
           {"1.0000000596046448", "1.0000001"}, // By way of a double it would be a tie, and give 1.
           {"1.5D+03", "1500.0"},
           {"NaN", "\"nan\""},
           {"-Infinity", "\"-inf\""},
           {"\"inf\"", "\"inf\""},
           {"1e39", "error: '1e39' is out of the range of float"}});
    check("json", "half", 0,
          {{"2049", "2048.0"},
           {"2051", "2052.0"},
           {"65519", "65504.0"},
           {"6e-8", "5.9604645e-08"},
           {"65520", "error: '65520' is out of the range of half"}});
    check("json", "bool", 0, {{"1", "true"}, {"False", "false"}, {"2", "error: '2' is out"}});
    check("json", "colour", 0,
          {{"blue", "7"},
           {"\"colour::blue\"", "7"},
           {"3", "3"},
           {"green", "error: expected a number or one of blue, red"}});
}

TEST_CASE("JSON lists give the shape, and the element type takes in the rest") {
    check("json", "int", 2,
          {{"[[1,2],[3,4]]", "[[1, 2], [3, 4]]"},
           {"[]", "[]"},
           {"[[],[]]", "[[], []]"},
           {R"({"u": [[9]], "v": [[1]]})", "[[1]]"},
           {"[[1,2],[3]]",
            "error: at [1]: expected a list of 2, like the first, but found a list of 1"},
           {"[[1,2],[3,[4]]]", "error: at [1][1]: expected a number"},
           {"[[1,2],\n [3 4]]", "error: line 2, column 5: expected ',' or ']', but found '4]]'"},
           {"// Mine.\n[[1]]", "error: line 1, column 1: expected a value, but found '// Mine.'"},
           {R"({"\u0076": [[1]], "as Python writes": NaN})", "[[1]]"},
           {"[1,", "error: line 1, column 4: expected a value, but found the end"},
           {std::string(300, '['), "error: is nested deeper than the limit of 256"}});
    check("json", "complex", 1,
          {{"[[1,2]]", "[[1.0, 2.0]]"},
           {"[1,2]", "[[1.0, 0.0], [2.0, 0.0]]"},
           {R"([{"imag":2,"real":1}])", "[[1.0, 2.0]]"}});
    check("json", "triple", 1,
          {{"[[[1,2,3]],[[4,5,6]]]", "[[[1, 2, 3]], [[4, 5, 6]]]"},
           {"[[1,2]]", "error: at [0]: expected triple (a list of 3)"}});
    check("json", "point", 0,
          {{R"({"y":2,"x":1})", R"({"x": 1.0, "y": 2})"},
           {"{X:1,y:2}", R"({"x": 1.0, "y": 2})"},
           {"[1,2]", R"({"x": 1.0, "y": 2})"},
           {R"({"x":1})", "error: field 'y' of point is missing"},
           {R"({"x":1,"y":2,"yy":3})", "error: point has no field 'yy'; did you mean 'y'?"},
           {R"({"x":1,"x":2})", "error: 'x' is named twice"}});
    const std::string nested =
        R"({"p": {"x": 1.0, "y": 2}, "t": [3, 4, 5], "low": -4, "high": 511, "u": 65})";
    check("json", "nested", 0,
          {{nested, nested},
           {"[1,2,3,4,5,-4,511,65]", nested},
           {"{p:[1,2], t:[3,4,5], low:-4, high:511, c:65}", nested},
           {"{p:[1,2], t:[3,4,5], low:4, high:0, u:0}",
            "error: at .low: '4' is out of the range of int : 3, -4 to 3"}});
}

TEST_CASE("a table gives the same numbers however it was saved") {
    check_same("double", 2, "[[1.5, -2.0], [3000.0, 4.25]]",
               {"1.5,-2\n3000,4.25\n",
                "1.5,-2\n3000,4.25",
                "1.5,-2\r\n3000,4.25\r\n",
                "1.5,-2\r3000,4.25\r",
                "\uFEFF1.5,-2\n3000,4.25\n",
                as_utf16("a\tb\r\n1.5\t-2\r\n3000\t4.25\r\n", false),
                as_utf16("1.5,-2\n3000,4.25", true),
                "Ma\xDF,\xB5m\n1.5,-2\n3000,4.25\n",
                "1,5;-2\n3000;4,25\n",
                "a;b\n1,5;-2\n3.000;4,25\n",
                "1,5\t-2\n3 000\t4,25\n",
                "1.5;-2\n3,000;4.25\n",
                "sep=;\n1.5;-2\n3e3;4.25\n",
                "1.5|-2\n3000|4.25\n",
                "  1.5    -2\n 3000 \t4.25 \n",
                "1,5 -2\n3000 4,25\n",
                "\"1.5\",\"-2\"\n\"3,000\",\"4.25\"\n",
                "\"1,5\",-2\n3000,\"4,25\"\n",
                " 1.5 , -2 \n 3000 , 4.25 \n",
                "+1.5,\u22122\n3E+03,4.25\n",
                "\"a,\nb\",\"c\"\"\"\n1.5,-2\n3000,4.25\n",
                "Results of 3 May\n\na,b\n1.5,-2\n3000,4.25\n",
                "2024 results\n1.5,-2\n3000,4.25\n",
                "Results,\n,\na,b\n1.5,-2\n3000,4.25\n",
                "# it's 1,2\n1.5,-2\n% more\n// and more\n3000,4.25\n#\n",
                "\n\n1.5,-2\n\n,\n  \n3000,4.25\n\n",
                "a,b,\n1.5,-2,\n3000,4.25,,\n",
                ",a,b\n,1.5,-2\n,3000,4.25\n"});
}

TEST_CASE("a table's faults are reported with their line and column") {
    check("csv", "double", 2,
          {{"1,2\n3,4,5\n6,7\n",
            "error: line 2, column 3: the row has 3 cells, but the table has 2 columns"},
           {"1,2,3\n4,5\n", "error: line 2, column 3: the row has 2 cells"},
           {"a,b,c\n1,2\n4,5,6\n", "error: line 3, column 3: the row has 3 cells"},
           {"1\n2,3\n4,5\n", "error: line 2, column 2: the row has 2 cells, but the table has 1"},
           {"1,2,3\n4,,6\n", "error: line 2, column 2: the cell is empty"},
           {"a,b,c\n1,2,\n4,5,6\n", "error: line 2, column 3: the cell is empty"},
           {"1,2,\n4,5,6\n", "error: line 2, column 3: the row has 3 cells"},
           {",2\n4,5\n", "error: line 1, column 1: the cell is empty"},
           {"a,b\r\n\r\n1,2\r\n3,oops\r\n",
            "error: line 4, column 2: expected a number, but found 'oops'"},
           {"1,oops\n3,4\n", "error: line 1, column 2: expected a number"},
           {"oops,2\n3,4\n", "error: line 1, column 1: expected a number"},
           {"a,b\nN/A,N/A\n3,4\n", "error: line 2, column 1: expected a number"},
           {"1,2\n#N/A,4\n", "error: line 2, column 1: expected a number"},
           {"1,2\n#DIV/0!,4\n", "error: line 2, column 1: expected a number"},
           {"1,2\nx,y\n3,4\n", "error: line 2, column 1: expected a number"},
           {"1,2\n3,4\ntotal\n", "error: line 3, column 2: the row has 1 cell"},
           {"1;2\n3;4 kg\n", "error: line 2, column 2: expected a number"},
           {"1\t\t3\n4\t5\t6\n", "error: line 1, column 2: the cell is empty"},
           {"1,5;2\n3;4.25\n",
            "error: line 2, column 2: '4.25' does not fit the table's decimal comma"},
           {"a,b\nc,d\n", "error: line 2, column 1: expected a number"},
           {"1\0,\0"s, "error: holds zero bytes"}});
    check("csv", "int", 1,
          {{"1\n2.5\n", "error: line 2, column 1: '2.5' is not a whole number"},
           {"1\n\n2\n", "[1, 2] note: line 2: took it for an empty row"},
           {"12kg\n3\n", "error: line 1, column 1: expected a number"}});
}

TEST_CASE("data below too many comments is refused, not dropped") {
    std::string text;
    for (int line = 0; line < 10'000; ++line) text += "# a\n";
    check("csv", "int", 1,
          {{text + "1\n", "error: has no data within the limit"}, {text.substr(4) + "1\n", "[1]"}});
}

TEST_CASE("a table large enough for several threads keeps its order and its line numbers") {
    constexpr int rows = 300'000;
    std::string text = "y,x\n";
    for (int k = 0; k < rows; ++k)
        text += std::to_string(k) + (k % 100'000 == 7 ? ",\"0.5\"\n\n" : ",0.5\n");
    const array points = format_named("csv")->read(copy_of(text), {sample_type("point")});
    REQUIRE(points.extents == shape{rows});
    const std::vector<leaf> fields = leaves_of(points.type);
    int in_order = 0;
    for (int k = 0; k < rows; ++k)
        in_order += points.get(k, fields[0]) == 0.5 && points.get(k, fields[1]) == k;
    CHECK(in_order == rows);
    CHECK_THROWS_WITH(format_named("csv")->read(copy_of(text + "1,x\n"), {sample_type("point")}),
                      doctest::Contains("line 300005, column 2"));
}

TEST_CASE("a comma that can be read in two ways is never settled silently") {
    check("csv", "double", 1,
          {{"1,234\n5,678\n", "error: line 1, column 1: '1,234' is ambiguous"},
           {"1;1,234\n", "error: line 1, column 2: '1,234' is ambiguous"},
           {"\"1,234\"\n7\n", "error: line 1, column 1: '1,234' is ambiguous"},
           {"1,234;0,5\n", "[1.234, 0.5]"},
           {"1,234;0.5\n", "[1234.0, 0.5]"},
           {"1.234;5\n", "[1.234, 5.0] note: line 1, column 1: '1.234' is read as a fraction"},
           {"1,5\n2,5\n",
            "[[1.0, 5.0], [2.0, 5.0]] note: line 1, column 1: read '1,5' as two numbers"},
           {"mass\n1,5\n2\n", "[1.5, 2.0] note: line 2, column 1: read '1,5' as one number"},
           {"a,b\n1,234\n", "[1.0, 234.0]"}});
    check("csv", "double", 2, {{"1,234\n5,678\n", "[[1.0, 234.0], [5.0, 678.0]]"}});
    check("csv", "double", 1, {{"1,234\n5\n", "[1.234, 5.0]"}, {"1.234;5\n", "[1234.0, 5.0]"}},
          ',');
    check("csv", "double", 1, {{"1,234\n", "[1.0, 234.0]"}, {"1,234;5\n", "[1234.0, 5.0]"}}, '.');
}

TEST_CASE("columns are never joined at a space") {
    check(
        "csv", "double", 2,
        {{"1 101.5\n2 102.25\n", "[[1.0, 101.5], [2.0, 102.25]]"},
         {"Readings\n1 101\n2 002\n", "[[1.0, 101.0], [2.0, 2.0]] note: line 2, column 1"},
         {"\t1 101 202\t\n", "[[1.0, 101.0, 202.0]]"},
         {"a b\n1 101,5\n2 102,25\n", "[[1.0, 101.5], [2.0, 102.25]]"},
         {"a\tb\n1 101\t3\n", "[[1101.0, 3.0]]"},
         {"mass (g)\n1 101\n2\n", "[[1101.0], [2.0]] note: line 2, column 1: read '1 101' as one"},
         {"2024 results\na b\n1 101\n", "[[1.0, 101.0]] note: line 1: took '2024 results'"},
         {"1 101;3\n", "[[1101.0, 3.0]]"},
         {"1 101\n2\n", "error: line 1, column 1: '1 101' is ambiguous; give --separator"},
         {"1 101;\n", "error: line 1, column 1: '1 101' is ambiguous"},
         {"1,5 200,5\n", "error: line 1: '1,5 200,5' is ambiguous"},
         {"1 101\t3\n", "error: line 1: '1 101\\x093' is ambiguous"}});
    check("csv", "double", 2, {{"1 101,5\n", "[[1.0, 101.5]]"}}, ',');
    std::string long_column;
    for (int k = 0; k < 200; ++k) long_column += "1\n";
    check("csv", "double", 1,
          {{"1 101\n", "[1.0, 101.0] note: line 1, column 1: read '1 101' as two numbers"},
           {"mass (g)\n1 101,5\n2\n", "[1101.5, 2.0] note: "},
           {"\"1 101\"\n1\u00A0102\n", "[1101.0, 1102.0]"},
           {"mass\n1 101\n2 102\n", "error: line 2, column 1: '1 101' is ambiguous"},
           {"1 000\n2 500\n", "error: line 1, column 1: '1 000' is ambiguous"},
           {long_column + "1 101\n", "error: line 201, column 1: '1 101' is ambiguous"}});
    read_request request{.type = sample_type("int"), .table = {.separator = '\n'}};
    CHECK(outcome("txt", request, "1 000\n2 500\n") == "[1000, 2500]");
    request.table.separator = ' ';
    CHECK(outcome("txt", request, "1 000\n2 500\n") == "[[1, 0], [2, 500]]");
}

TEST_CASE("a row of data is never taken for a comment or a title") {
    const std::string both = R"([{"x": 1.0, "y": 2}, {"x": 3.0, "y": 4}] note: left out)";
    check_same("point", 1, both,
               {"tint,x,y\n#ff0000,1,2\nblue,3,4\n", "id;x;y\n#1;1;2\n# a remark\n#2;3;4\n",
                "path x y\n//a/b 1 2\n# 2 of 3 runs\n%c 3 4\n", "#,x,y\n#,1,2\n%,3,4\n",
                "# tint,x,y\n#f00,\"1\",2\n#tint,x,y\nblue,3,4\n",
                "x,y,tint\n1,2,#f00\n#5,6,#0f0\n3,4,#00f\n"});
    check_same("point", 1, R"([{"x": 1.0, "y": 2}, {"x": 3.0, "y": 4}])",
               {"1;2\n3;4\n// x, y\n", "1,2\n#\"5\",6\n3,4\n", "1,2\n# x y\n3,4\n",
                ",x,y\n,1,2\n#,5,6\n,3,4\n"});
    check("csv", "point", 1,
          {{"tint,x,y\n#f00,1,n/a\nblue,3,4\n", "error: line 2, column 3: expected a number"},
           {"tint,x,y\n#f00,1\nblue,3,4\n", "error: line 2, column 3: the row has 2 cells"},
           {"part,x,y\n% done,1,2\n", "error: line 2: '% done,1,2' is ambiguous; give --comments"},
           {"#f00,1,2\n#0f0,3,4\n", "error: line 1, column 1: expected a number"},
           {"1,2\n####,4\n", "error: line 2, column 1: expected a number"},
           {"n,x,y\na,1,2\nb,3,4\nTotal,4,6\n", "error: line 4: 'Total' is the sum"}});
    check("csv", "double", 1,
          {{"mass\nabout 1.5\n2\n", "error: line 2, column 1: expected"},
           {"Masses\nVersion 1.5\n2\n", "[2.0] note: line 1: took 'Masses'"}});
    read_request request{.type = sample_type("point"), .table = {.comments = false}};
    CHECK(outcome("csv", request, "part,x,y\n% done,1,2\nb,3,4\n").starts_with(both));
    request.table.comments = true;
    CHECK(outcome("csv", request, "n,x,y\na,1,2\n#b,5,6\nc,3,4\n").starts_with(both));
}

TEST_CASE("a header matches a struct's fields by name") {
    const std::string points = R"([{"x": 1.5, "y": 2}, {"x": 3.0, "y": 4}])";
    check_same("point", 1, points,
               {"x,y\n1.5,2\n3,4\n", "Y,X\n2,1.5\n4,3\n", "1.5,2\n3,4\n", "# y x\n2 1.5\n4 3\n",
                "Points\n \"Y (count)\" ; x [m]\n2;1,5\n4;3\n", "Points\n1.5,2\n3,4\n"});
    check("csv", "point", 1,
          {{"name,y,x\nfirst one,2,1.5\n,4,3\n",
            points + " note: left out the columns that point has no field for: 'name'"},
           {"x,z\n1,2\n", "error: line 1: no column is named 'y'; there are 'x', 'z'"},
           {"a,b\n1,2\n", "error: line 1: no column is named 'x'"},
           {"x,y,x\n1,2,3\n", "error: line 1: 'x' is named twice"},
           {"x,y\nfoo,bar\n1,2\n", "error: line 2, column 1: expected a number"},
           {"1,2,3\n", "error: has shape 1x3, but point has 2 numbers"},
           {"x,y\n", "[] note: has no rows of data"}});
    check("csv", "complex", 1, {{"imag,real\n2,1\n", "[[1.0, 2.0]]"}});
    check("csv", "nested", 1,
          {{"u,high,low,t0,t1,t2,P_X,p.y\n8,7,-1,3,4,5,1,2\n",
            R"([{"p": {"x": 1.0, "y": 2}, "t": [3, 4, 5], "low": -1, "high": 7, "u": 8}])"}});
}

TEST_CASE("arrays print as NumPy lays them out") {
    const auto printed = [](const char* type, const shape& extents) {
        return array_text(generate(pattern::iota, 0, sample_type(type), extents), 24);
    };
    CHECK(printed("int", {2, 2, 3}) ==
          "[[[ 0  1  2]\n  [ 3  4  5]]\n\n [[ 6  7  8]\n  [ 9 10 11]]]");
    CHECK(printed("int", {12}) == "[ 0  1  2  3  4  5  6\n  7  8  9 10 11]");
    CHECK(printed("int", {1001, 1}) ==
          "[[   0]\n [   1]\n [   2]\n ...\n [ 998]\n [ 999]\n [1000]]");
    CHECK(printed("complex", {2}) == "[0.0+0.0i 1.0+0.0i]");
    CHECK(printed("point", {1}) == "[{x=0.0, y=0}]");
    CHECK(array_text(
              json_format.read(copy_of("[[1.25, 10], [-3, 0.5]]"), {sample_type("float"), 2})) ==
          "[[ 1.25 10.0 ]\n [-3.0   0.5 ]]");
}

TEST_CASE("a shape that overflows or exceeds memory is refused") {
    CHECK_THROWS_WITH(zeros(sample_type("float"), {1LL << 40, 1LL << 40}),
                      doctest::Contains("overflows"));
    CHECK_THROWS_WITH(zeros(sample_type("float"), {1LL << 50}), doctest::Contains("no memory"));
    for (const char* text : {"", "4x", "-1", "2.5", "4xfive"})
        CHECK_THROWS_AS(parse_shape(text), data_error);
    CHECK(parse_shape("0x1e3") == shape{0, 1000});
}
