// Identifiers that are keywords, types, built-in functions or macros in OpenCL C.
#include <cstdint>
#undef M_PI
#undef MAXFLOAT
#undef NAN

struct float4 {
    int x, y, s0, xyzw;
};
struct image2d_t {
    int read_only, write_only;
};
enum sampler_t { CLK_LOCAL_MEM_FENCE = 9, MAXFLOAT = 21 };
constexpr int M_PI = 3;
constexpr int constant[3] = {8, 13, 34};

int dot(float4 a, float4 b) { return a.x * b.y - a.s0 * b.xyzw; }
int step(int edge, int half) { return edge + half / 2; }
int min(int a, int b) { return a - 2 * b; }
int select(int a, int b, int c) { return a + b * c; }
int get_global_id(int uint) { return uint * 7; }
int barrier(int restrict) { return restrict ^ 5; }

std::int64_t probe(int x, const int* data) {
    const int local = data[x], global = data[x + 1], kernel = x + 1;
    const float4 int2{local, global, kernel, M_PI};
    const image2d_t pipe{barrier(x), get_global_id(local)};
    const int uchar = step(local, global), ulong = min(kernel, constant[x % 3]);
    const int generic = x % 2 ? CLK_LOCAL_MEM_FENCE : MAXFLOAT, NAN = 2, vec_step = x / NAN;
    return dot(int2, int2) + select(uchar, ulong, generic) + pipe.read_only * pipe.write_only +
           vec_step;
}
