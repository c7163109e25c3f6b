#include <cstdint>

struct term {
    virtual std::uint64_t value() const = 0;
    virtual int size() const { return 1; }
};
struct number : term {
    int given = 0;
    std::uint64_t value() const override { return std::uint64_t(given); }
};
struct pair : term {
    const term* left = nullptr;
    const term* right = nullptr;
    int size() const override { return 1 + left->size() + right->size(); }
};
struct sum : pair {
    std::uint64_t value() const override { return left->value() + right->value() + size(); }
};
struct product : pair {
    std::uint64_t value() const override { return left->value() * right->value(); }
};

std::int64_t probe_virtual(int x, const int* data) {
    number numbers[6];
    sum sums[6];
    product products[6];
    const term* root = &numbers[0];
    for (int k = 0; k < 6; ++k) {
        numbers[k].given = data[x + k];
        pair& made = data[x + k] % 2 ? static_cast<pair&>(sums[k]) : products[k];
        made.left = root;
        made.right = k % 3 == 2 ? root : &numbers[k];
        root = &made;
    }
    return std::int64_t(root->value() + root->size());
}

static int step(int n, int steps);
static int halve(int n, int steps) { return step(n / 2, steps + 1); }
static int triple(int n, int steps) { return step(3 * n + 1, steps + 1); }
static int step(int n, int steps) {
    static constexpr int (*next[])(int, int) = {halve, triple};
    return n == 1 ? steps : next[n % 2](n, steps);
}
std::int64_t probe_function_pointers(int x, const int*) { return step(x + 1, 0); }
