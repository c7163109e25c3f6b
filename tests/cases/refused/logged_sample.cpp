#include <cstdint>
#include <iostream>

std::int64_t probe(int x, const int* data) {
    const int sample = data[x];
    if (sample > 900) {
        std::cout << sample; // error: stream|cout|I/O|output|print
    }
    return sample * x;
}
