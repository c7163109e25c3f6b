// One kernel for each kind of element type. With an empty range, `keep` builds nothing and leaves
// its array as it was read, so a run converts one file into another.
#include <cleat/kernel.hpp>

#include <array>
#include <complex>

enum class colour : std::uint8_t { red, green, blue = 7 };

struct rgb {
    std::uint8_t r, g, b;
};

struct point {
    float x, y;
};

struct record {
    char tag;
    alignas(8) float xy[2];
    point where;
    std::int64_t id;
    bool alive;
    colour tint;
};

struct flags {
    int level : 3;
    unsigned count : 11;
    bool on : 1;
};

using triple = std::array<std::uint8_t, 3>;

template <class T>
[[cleat::kernel]]
void keep(cleat::index<1> i, [[cleat::inout]] cleat::view<T> v) {
    v[i] = T(v[i]);
}

#define KEEP(T) template void keep<T>(cleat::index<1>, cleat::view<T>)
KEEP(bool);
KEEP(signed char);
KEEP(unsigned char);
KEEP(short);
KEEP(unsigned short);
KEEP(int);
KEEP(unsigned);
KEEP(long);
KEEP(unsigned long);
KEEP(cleat::half);
KEEP(float);
KEEP(double);
KEEP(std::complex<float>);
KEEP(std::complex<double>);
KEEP(colour);
KEEP(rgb);
KEEP(record);
KEEP(flags);
KEEP(triple);
