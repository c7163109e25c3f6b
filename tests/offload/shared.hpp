// Lambdas in a header that two files include.
#pragma once

#include "support.hpp"

inline void add_constant(std::vector<int>& y, int k) {
    cleat::for_each(device(), y.size(), [&](cleat::index<1> i) { y[i] += k; });
}

template <int Factor, class T>
void multiply(std::vector<T>& y) {
    check_loop(y, [&](cleat::index<1> i) { y[i] *= Factor; });
}

/// Defined in a shared library.
[[gnu::visibility("default")]] void subtract_in_library(std::vector<int>& y, int k);
