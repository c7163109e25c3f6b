#include "support.hpp"

using namespace cleat;
using test::counting;

namespace {

struct host_point {
    float x, y;
    int tag;
};

} // namespace

TEST_SUITE_BEGIN("handwritten");

TEST_CASE("hand-written OpenCL C runs in the plain style") {
    const executor ex = test::either_executor();
    const program p = test::handwritten(ex);

    const std::vector<float> x = counting<float>(1009);
    std::vector<float> y(x.size(), 1);
    p.run("saxpy", 2, x, y);
    CHECK(y[0] == 1);
    CHECK(y[1008] == 2017);

    std::vector<host_point> points{{1, 2, 0}, {3, 4, 0}};
    p.run("move", points, host_point{10, 20, 0});
    CHECK(points[1].y == 24);
    CHECK(points[1].tag == 42);

    unsigned grid[2][3] = {};
    p.run("ids", grid, 3);
    CHECK(grid[1][2] == 12);
    p.run("ids", launch{.range = {1, 2}, .offset = {1, 0}}, grid, 1);
    CHECK(grid[0][1] == 10);
    CHECK(grid[0][2] == 11);

    std::vector<int> values = counting<int>(8);
    p.run("reverse_fours", values, local<int>(4), std::array{100});
    CHECK(values == std::vector{103, 102, 101, 100, 107, 106, 105, 104});

    const std::vector<std::array<float, 4>> vectors{{1, 2, 3, 4}};
    std::vector<float> sums(1);
    p.run("add_lanes", vectors, sums);
    CHECK(sums[0] == 10);
}

TEST_CASE("its arguments are checked as far as the driver describes them") {
    const executor ex;
    const program p = test::handwritten(ex);
    std::vector<float> x(8);
    const std::vector<float> constant(8);
    std::vector<int> values(8);
    std::vector<double> wide(8);
    CHECK_ERROR(argument_error, p.run("saxpy", 1, x), "saxpy", "expected 3 arguments, given 2");
    CHECK_ERROR(argument_error, p.run("saxpy", 1, wide, x), "'x'", "float", "double");
    CHECK_ERROR(argument_error, p.run("saxpy", 1, x, constant), "'y'", "const");
    CHECK_ERROR(argument_error, p.run("move", x, host_point{}), "'points'", "point");
    CHECK_ERROR(argument_error, p.run("move", std::vector<host_point>(1), std::array{1, 2}),
                "'by'");
    CHECK_ERROR(argument_error, p.run("saxpy", launch{.group = {3}}, 1, x, x), "does not divide");
    CHECK_ERROR(argument_error,
                p.run("reverse_fours", launch{.group = {2}}, values, local<int>(4), std::array{1}),
                "requires the group 4");
    CHECK_ERROR(argument_error, ex.load(test::data("handwritten.cl"), {.checked = true}),
                "hand-written");
}

TEST_CASE("a bare pointer starts where its argument does") {
    const executor ex = test::either_executor();
    const program p = test::handwritten(ex);
    constexpr int half = 1024;
    buffer<float> both(ex, counting<float>(2 * half));
    p.run("saxpy", 1, both.sub(0, half), both.sub(half, half));
    CHECK(both.read()[half + 5] == half + 10);
    CHECK_ERROR(argument_error, p.run("saxpy", 1, both.sub(1, 4), both.sub(half, 4)), "'x'",
                "4 bytes into");
}

TEST_CASE("a driver's build error names the file and holds the log") {
    const os::temporary_directory folder;
    const std::string path = folder.path() / "broken.cl";
    os::write_file_atomically(path, "kernel void k(global int* o) { o[0] = undeclared; }");
    CHECK_ERROR(build_error, executor().load(path), "broken.cl", "undeclared");
}

TEST_SUITE_END();
