// Effects and constants that are easy to lose on the way.
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <type_traits>

struct guard {
    int* count;
    ~guard() { ++*count; }
    explicit operator bool() const { return true; }
};

std::int64_t probe_goto_out_of_while(int x, const int*) {
    int count = x;
    while (guard held{&count}) goto out;
out:
    return count;
}

std::int64_t probe_goto_out_of_expression(int x, const int*) {
    int count = 0;
    guard{&count}, ({
        if (x & 1) goto out;
    });
out:
    return count;
}

constexpr int stage() { return std::is_constant_evaluated() ? 100 : 200; }

std::int64_t probe_constant_by_reference(int x, const int*) {
    constexpr int first = stage();
    const int second = stage();
    return std::max(first, x) * 1000 + std::max(second, x);
}

std::int64_t probe_prefetch(int x, const int* data) {
    __builtin_prefetch(data += x);
    return *data;
}

int line_of_call(int line = __builtin_LINE()) { return line; }
struct located {
    int value;
    int line = __builtin_LINE();
};

std::int64_t probe_lines(int x, const int*) { return line_of_call() * 1000 + located{x}.line; }

struct holder {
    static int same(int x) { return x; }
};
holder counted(int& count) { return ++count, holder{}; }

std::int64_t probe_callee(int x, const int*) {
    int count = 0;
    const int result = (*counted(count).same)(x);
    return result + 100 * count;
}

struct greedy {
    int value;
    greedy() = default;
    greedy(const greedy&) = default;
    template <class T>
    greedy(T& other) : value(other.value + 1) {}
};

std::int64_t probe_captured_rows(int x, const int*) {
    greedy rows[2][2]{};
    rows[1][1].value = x;
    return [rows] { return rows[1][1].value; }();
}

std::int64_t probe_copy_through_cast(int x, const int* data) {
    float reals[4];
    for (int k = 0; k < 4; ++k) reals[k] = float(data[k]);
    reals[x & 3] = float(x);
    unsigned bits;
    const auto* bytes = reinterpret_cast<unsigned char*>(reals) + 4 * (data[x] & 3);
    std::memcpy(&bits, reinterpret_cast<const unsigned*>(bytes), sizeof bits);
    reals[x & 3] = 7;
    return std::int64_t(bits) + int(reals[data[x + 1] & 3]);
}

std::int64_t probe_nested_choice(int x, const int*) {
    struct {
        unsigned low : 3, high : 4;
    } fields{unsigned(x & 7), 9};
    return x > 5 ? fields.low : x > 2 ? fields.high : fields.low;
}
