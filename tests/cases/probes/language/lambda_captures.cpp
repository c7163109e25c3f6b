// Lambdas capturing by value, by reference, by initializer, this and *this; mutable copies.
#include <cstdint>

struct meter {
    int level;
    auto live() {
        return [this](int v) { return level += v; };
    }
    auto frozen() const {
        return [*this](int v) { return level * v; };
    }
};

std::int64_t probe(int x, const int* data) {
    int base = data[x];
    int weights[3] = {x, 2, 3};
    auto by_value = [=](int i) { return base + weights[i] * data[i]; };
    auto by_reference = [&](int i) { base += weights[i]++; };
    auto counter = [n = x, &first = data[x + 1]]() mutable { return n += first; };
    by_reference(0);
    by_reference(x % 3);
    counter();
    auto copy = counter;
    counter();
    meter m{x};
    auto frozen = m.frozen();
    m.live()(data[x + 2]);
    std::int64_t r = by_value(x % 3) + base * 7 + weights[0];
    r = r * 101 + counter() - 2 * copy();
    return r * 101 + frozen(5) + m.level;
}
