// Scoped and unscoped enums with underlying types, flag operators and a switch.
#include <cstdint>

enum class operation : std::uint8_t { add, subtract, multiply, negate = 200 };
enum rights { none = 0, readable = 1, writable = 2, shared = 4 };
enum class limit : std::int64_t { low = -5000000000, high = 7000000000 };

static rights operator|(rights a, rights b) { return static_cast<rights>(int{a} | int{b}); }

static int apply(operation op, int a, int b) {
    switch (op) {
        using enum operation;
    case add: return a + b;
    case subtract: return a - b;
    case multiply: return a * b;
    case negate: return -a;
    }
    return 0;
}

std::int64_t probe(int x, const int* data) {
    const operation op = x % 4 == 3 ? operation::negate : static_cast<operation>(x % 4);
    const rights mode = (data[x] > 0 ? readable : none) | (x & 8 ? writable : shared);
    const limit bound = mode & writable ? limit::high : limit::low;
    return static_cast<std::int64_t>(bound) + apply(op, data[x], data[x + 9]) * 8 + mode +
           static_cast<int>(op);
}
