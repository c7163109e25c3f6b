// The C library's functions, called through their addresses.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdint>
#include <cstdlib>

std::int64_t probe_transform(int x, const int*) {
    char word[] = {'a', '7', static_cast<char>('A' + x)};
    std::transform(word, word + 3, word, ::toupper);
    return word[0] * 65536 + word[1] * 256 + word[2];
}

double probe_choice(int x, const int* data) {
    float (*wave)(float) = x % 2 == 0 ? sinf : cosf;
    int (*size)(int) = std::abs;
    return wave(static_cast<float>(x)) + static_cast<float>(size(data[x]));
}
