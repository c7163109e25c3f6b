#include <cstdint>

int calibrate(int raw);

std::int64_t probe(int x, const int* data) {
    std::int64_t sum = 0;
    for (int i = 0; i < 4; ++i) {
        sum += calibrate(data[x + i]); // error: defin|body|declared
    }
    return sum;
}
