// Decayed array parameters, references and pointers to arrays, and arrays copied in structs.
#include <cstdint>

struct block {
    int cell[2][3];
};
constexpr int fixed[2][3] = {{4, -1, 6}, {2, 9, -7}};

static void fill(int out[], const int in[3]) {
    for (int i = 0; i < 3; ++i) out[i] = *in++;
}
template <int Rows, int Columns>
int corners(const int (&m)[Rows][Columns]) {
    return m[0][0] * Rows - m[Rows - 1][Columns - 1];
}
static int column(const int (*rows)[3], int j) { return rows[0][j] + 2 * (*(rows + 1))[j]; }
static auto row(block& b, int i) -> int (&)[3] { return b.cell[i]; }
static block negated(block b) {
    for (auto& r : b.cell)
        for (int& v : r) v = -v;
    return b;
}

std::int64_t probe(int x, const int* data) {
    block a;
    fill(a.cell[0], data + x);
    fill(a.cell[1], fixed[x & 1]);
    block b = negated(a);
    row(b, x & 1)[x % 3] += x;
    return (corners(a.cell) * std::int64_t{31} + corners(fixed)) * 31 + column(b.cell, x % 3) +
           column(fixed, x % 3) * negated(b).cell[1][2];
}
