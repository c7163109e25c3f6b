// A user's types and operators, shared by own_kernels.cpp and the tests.
#pragma once

#include <cleat/kernel.hpp>

#include <complex>

/// x -> scale * x + shift. It has no default constructor, and composing does not commute.
struct affine {
    affine(unsigned scale, unsigned shift) : scale(scale), shift(shift) {}
    bool operator==(const affine&) const = default;

    unsigned scale;
    unsigned shift;
};

struct compose {
    affine operator()(affine first, affine then) const {
        return {first.scale * then.scale, first.shift * then.scale + then.shift};
    }
};

struct make_affine {
    affine operator()(unsigned scale, std::uint8_t shift) const { return {scale | 1, shift}; }
};

struct by_shift {
    bool operator()(affine a, affine b) const { return a.shift % 100 < b.shift % 100; }
};

/// Three bytes, so that no wider unit moves it.
struct pixel {
    std::uint8_t red, green, blue;
};

struct redder_than {
    int least;

    bool operator()(pixel p) const { return p.red > least; }
};

struct green_less_blue {
    std::int16_t operator()(pixel p) const { return static_cast<std::int16_t>(p.green - p.blue); }
};

/// A tile of these does not fit in 32 KiB of local memory.
struct bulky {
    unsigned parts[40];

    friend bulky operator+(bulky a, const bulky& b) {
        for (int k = 0; k < 40; ++k) a.parts[k] += b.parts[k];
        return a;
    }
};

/// The copies that a group makes of it overflow a thread's stack.
struct huge {
    unsigned parts[300];

    friend huge operator+(huge a, const huge& b) {
        for (int k = 0; k < 300; ++k) a.parts[k] += b.parts[k];
        return a;
    }
};

template <int Factor, class T = int>
struct times {
    T operator()(T x) const { return x * Factor; }
};

template <char Sign>
struct arithmetic {
    int operator()(int a, int b = 1) const { return Sign == '+' ? a + b : a * b; }
};

template <std::uint8_t Factor>
struct small_times : times<Factor> {};

namespace detail {
template <int Factor>
struct times {
    int operator()(int x) const { return x / Factor; }
};
} // namespace detail

struct group_size {
    int operator()([[maybe_unused]] int x) const {
        assert(x >= 0);
        return static_cast<int>(cleat::opencl::get_local_size(0));
    }
};
