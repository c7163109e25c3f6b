// Shared by the kernels of suite.cpp and the tests that call them.
#pragma once

#include <cleat/kernel.hpp>

#include <array>

namespace shapes {

enum class side : short { left, right };

struct padded {
    char tag;
    alignas(8) float xy[2];
    short tail;
};

/// Past the 1,024 bytes that every device takes as arguments.
struct large {
    int values[600];
};

struct shift {
    int amount;
    [[cleat::in]] cleat::view<const int> from;
    [[cleat::out]] cleat::view<int> to;

    [[cleat::kernel]] void operator()(cleat::index<1> i) const { to[i] = from[i] + amount; }
};

} // namespace shapes
