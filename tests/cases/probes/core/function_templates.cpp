// Function templates with type and value parameters, deduction and explicit specialization.
#include <cstdint>

template <class T>
T bounded(T v, T low, T high) {
    return v < low ? low : high < v ? high : v;
}

template <int Count, int Stride = 1, class T>
std::int64_t strided_sum(const T* p) {
    std::int64_t sum = 0;
    for (int i = 0; i < Count; ++i) sum += p[i * Stride];
    return sum;
}

template <class T>
int code(T v) {
    return static_cast<int>(v) + static_cast<int>(sizeof(T));
}
template <>
int code<bool>(bool v) {
    return v ? 1000 : -1000;
}
template <class A, class B>
auto product(A a, B b) {
    return a * b;
}

std::int64_t probe(int x, const int* data) {
    const short own[3] = {static_cast<short>(x), 7, static_cast<short>(data[x])};
    return strided_sum<5>(data + x) + 3 * strided_sum<4, -2>(data + x + 8) + strided_sum<3>(own) +
           bounded(data[x], -300, 400) + bounded<unsigned>(data[x + 1], 10, 900) + code(own[2]) +
           code(x > 30) + product(data[x + 2], std::int64_t{1} << 33);
}
