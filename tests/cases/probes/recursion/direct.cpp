#include <algorithm>
#include <array>
#include <cstdint>
#include <random>

static std::int64_t ackermann(int m, std::int64_t n) {
    if (m == 0) return n + 1;
    return ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1));
}
std::int64_t probe_nested_calls(int x, const int*) { return ackermann(x % 3, x % 7); }

static int sum_to(int n, const int* data) {
    return n == 0 ? 0 : data[n % 256] + sum_to(n - 1, data);
}
std::int64_t probe_as_deep_as_allowed(int x, const int* data) {
    return sum_to(x < 2 ? 1000 : x, data);
}

struct parser {
    const int* at;
    const int* end;
    std::uint64_t sum() {
        std::uint64_t value = product();
        while (at < end && *at++ % 3 == 0) value += product();
        return value;
    }
    std::uint64_t product() {
        std::uint64_t value = atom();
        while (at < end && *at++ % 2 == 0) value *= atom();
        return value;
    }
    std::uint64_t atom() {
        if (at >= end) return 1;
        switch (*at++ & 3) {
        case 0: return sum() + 1;
        case 1: return -atom();
        default: return std::uint64_t(at[-1]);
        }
    }
};
std::int64_t probe_mutual(int x, const int* data) {
    parser first{data + x, data + x + 40};
    const std::uint64_t sum = first.sum();
    return std::int64_t(sum * 3 + parser{data + x + 1, data + x + 30}.product());
}

struct column {
    int row;
    const column* before;
};
static void place_queens(int size, int placed, const column* last, int& found) {
    found += placed == size;
    for (column next{0, last}; placed < size && next.row < size; ++next.row) {
        int gap = 1;
        const column* other = last;
        for (; other && other->row != next.row && std::abs(other->row - next.row) != gap; ++gap)
            other = other->before;
        if (!other) place_queens(size, placed + 1, &next, found);
    }
}
std::int64_t probe_pointers_to_callers_locals(int x, const int*) {
    int found = 0;
    place_queens(1 + x % 5, 0, nullptr, found);
    return found;
}

static std::array<int, 24> mixed(std::array<int, 24> values, int depth) {
    if (depth == 0) return values;
    std::array<int, 24> own = values;
    values[depth] += depth;
    const std::array<int, 24> inner = mixed(values, depth - 1);
    for (int k = 0; k < 24; ++k) own[k] = own[(k + depth) % 24] / 2 + inner[k] - values[k];
    return own;
}
std::int64_t probe_large_values(int x, const int* data) {
    std::array<int, 24> values;
    std::copy_n(data + x, 24, values.begin());
    return mixed(values, x % 6)[x % 24];
}

struct tracer {
    std::uint64_t& log;
    int mark;
    ~tracer() { log = log * 7 + mark; }
};
static int unwound(int n, std::uint64_t& log) {
    const tracer outer{log, n};
    for (int k = 0; k < n; ++k) {
        const tracer inner{log, k};
        if (k == 2) continue;
        if (unwound(k, log) > 3) return k;
    }
    return n + 1;
}
std::int64_t probe_destructors(int x, const int*) {
    std::uint64_t log = 0;
    const int result = unwound(x % 6, log);
    return std::int64_t(log + result);
}

static int digits(int n) { return n < 10 ? 1 : 1 + digits(n / 10); }
static int all_digits(int n) {
    return n == 0 ? 0 : digits(n * n * n) + all_digits(n - 1) + digits(n);
}
std::int64_t probe_one_cycle_in_another(int x, const int*) { return all_digits(x); }

std::int64_t probe_generic_lambda(int x, const int* data) {
    int calls = 0;
    const auto largest = [&](auto& self, int first, int count) -> int {
        ++calls;
        if (count == 1) return data[first];
        const int left = self(self, first, count / 2);
        return std::max(left, self(self, first + count / 2, count - count / 2));
    };
    const int found = largest(largest, x, 1 + x % 19);
    return found * 100 + calls;
}

std::int64_t probe_sort_and_shuffle(int x, const int* data) {
    std::array<int, 50> values;
    std::copy_n(data + x, values.size(), values.begin());
    std::minstd_rand engine(x + 1);
    std::shuffle(values.begin(), values.end(), engine);
    const int drawn = values[0];
    std::sort(values.begin(), values.end(), [](int a, int b) { return a > b; });
    return drawn * 4001LL + values[x % 50];
}
