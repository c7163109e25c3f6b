// An array that goes back to its text file changes its own numbers and nothing else.
#include "cli/formats/format.hpp"
#include "sample_types.hpp"

#include <doctest/doctest.h>

#include <ostream>

using namespace cleat::cli;
using namespace std::string_literals;

namespace {

/// The file with the `values`, given as JSON, in place of its own. It must then read as them.
std::string updated(const char* extension, const char* type, const std::string& file,
                    const char* values) {
    const format& kind = *format_named(extension);
    const read_request request{sample_type(type), 1, "v"};
    const array data = json_format.read(copy_of(values), request);
    std::string text;
    kind.prepare_update(copy_of(file), request, data)({[&](auto piece) { text += piece; }});
    CHECK(kind.read(copy_of(text), request).bytes() == data.bytes());
    return text;
}

} // namespace

TEST_CASE("a table keeps its title, comments, other columns, spelling and encoding") {
    CHECK(updated("csv", "point", "\uFEFFRun\r\ny,who,x\r\n# a\r\n\"2\",\"A, B\", 1.10\r\n4,#c,3",
                  "[[1.1, 7], [-0.5, 8]]") ==
          "\uFEFFRun\r\ny,who,x\r\n# a\r\n\"7\",\"A, B\", 1.10\r\n8,#c,-0.5");
    CHECK(updated("csv", "point", "x;y;Ma\xDF\n1,5;1.000;\xB5\n", "[[1.234, 1000]]") ==
          "x;y;Ma\xDF\n1,2340;1.000;\xB5\n");
    CHECK(updated("csv", "float", "\"1,5\",2\n", "[2.5, 3.5]") == "\"2,5\",\"3,5\"\n");
    CHECK(updated("txt", "int", "a b\n1  2\n3  4\n", "[1, 5, 6, 4]") == "a b\n1  5\n6  4\n");
    CHECK(updated("csv", "int", "\xFE\xFF\0n\0\n\0001"s, "[2]") == "\xFE\xFF\0n\0\n\0002"s);
}

TEST_CASE("a JSON object keeps its other members as they were written") {
    CHECK(updated("json", "int",
                  "{\"a\": {\"v\": \"]\\\"\"}, \"b\": NaN,\n \"v\": [ 1 ], \"c\": 1e0}\n",
                  "[2]") == "{\"a\": {\"v\": \"]\\\"\"}, \"b\": NaN,\n \"v\": [2], \"c\": 1e0}\n");
    CHECK(updated("json", "int", R"({"v": 1, "w": "2"})", "3") == R"({"v": 3, "w": "2"})");
    CHECK(updated("json", "int", R"({"data": [1]})", "[3]") == R"({"data": [3]})");
}
