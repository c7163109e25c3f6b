#include "shared.hpp"

namespace {

// The test's own file has another of this name.
int changed(int value) { return -value; }

} // namespace

void subtract_in_library(std::vector<int>& y, int k) {
    const auto negate = [&](cleat::index<1> i) { y[i] = changed(y[i]); };
    cleat::for_each(device(), y.size(), negate);
    add_constant(y, k);
    cleat::for_each(device(), y.size(), negate);
}
