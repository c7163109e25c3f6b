// What another file can change or define, whatever its name.
#include <cstdint>

inline int& setting() {
    static int value = 1;
    return value; // error: mutable static
}

struct pair {
    int first, second;
};
static auto [low, high] = pair{1, 2};
void set_high(int wanted) { high = wanted; }

extern "C" float forward(float);
extern "C" int parity(int);
extern "C" bool did_overflow();

void release(int*) {}

std::int64_t probe(int x, const int*) {
    int sum = setting();
    sum += high;                                // error: mutable global
    sum += int(forward(float(x)));              // error: not defined
    sum += parity(x);                           // error: not defined
    sum += did_overflow();                      // error: not defined
    __attribute__((cleanup(release))) int held; // error: cleanup
    return sum;
}
