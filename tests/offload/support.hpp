// Runs a lambda through cleat and as a plain loop, and compares what each leaves.
#pragma once

#include <cleat/for_each.hpp>

#include <doctest/doctest.h>

#include <numeric>
#include <vector>

/// Never destroyed, since Oclgrind cannot be called from a static destructor.
inline const cleat::executor& device() {
    static const auto* const shared = new cleat::executor;
    return *shared;
}

inline constexpr int length = 37;

template <class T = int>
std::vector<T> counting(int first = 0, int count = length) {
    std::vector<T> values(count);
    std::iota(values.begin(), values.end(), static_cast<T>(first));
    return values;
}

/// `state` is all that the body changes, and must change.
template <class State, class Body>
void check_loop(State& state, Body&& body) {
    const State before = state;
    for (std::int64_t i = 0; i < length; ++i) body(cleat::index<1>{i});
    const State expected = state;
    CHECK(expected != before);
    state = before;
    cleat::for_each(device(), length, body);
    CHECK(state == expected);
}
