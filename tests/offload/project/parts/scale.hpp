#pragma once

#include <cleat/for_each.hpp>

inline void scale(const cleat::executor& ex, std::vector<int>& y, int k = FACTOR) {
    cleat::for_each(ex, y.size(), [&](cleat::index<1> i) { y[i] *= k; });
}
