// Translates its argument at run time.
#include <cleat/executor.hpp>

#include <cstdio>

int main(int /*argc*/, char** argv) {
    std::vector<float> x{1, 2}, y{10, 20};
    cleat::executor().load(argv[1]).run("saxpy", 2, x, y);
    std::printf("%g %g\n", y[0], y[1]);
}
