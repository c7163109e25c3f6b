// Structs that are built and then copied whole in each pass of a loop that a driver may unroll.
#include <cstdint>

struct plain {
    int first, second;
};
struct padded {
    int wide;
    char narrow;
};

static plain make(int first, int second) { return {first, second}; }
static void put(padded* to, padded value) { *to = value; }

std::int64_t probe(int x, const int* data) {
    plain built[3], returned[3];
    padded passed[3];
    for (int k = 0; k < 3; ++k) {
        plain next;
        next.first = data[x + k];
        next.second = k;
        built[k] = next;
    }
    int count = 0;
    while (count < 3) {
        returned[count] = make(x + count, data[count]);
        ++count;
    }
    do {
        --count;
        put(&passed[count], {data[x] - count, static_cast<char>(count)});
    } while (count > 0);

    const int at = x % 3;
    return built[at].first * 3LL + built[at].second * 5LL + returned[at].first * 7LL +
           returned[at].second * 11LL + passed[at].wide * 13LL + passed[at].narrow;
}
