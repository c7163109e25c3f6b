// std::numeric_limits: saturation, digits, epsilon, infinity and NaN comparisons.
#include <cstdint>
#include <limits>

template <class T>
std::int64_t saturate(std::int64_t v) {
    using limits = std::numeric_limits<T>;
    return (v < limits::min()   ? limits::min()
            : v > limits::max() ? limits::max()
                                : v) +
           limits::digits;
}

std::int64_t probe(int x, const int* data) {
    using single = std::numeric_limits<float>;
    const std::int64_t v = data[x];
    float best = single::infinity();
    for (int i = 0; i < x % 4; ++i)
        if (data[x + i] < best) best = static_cast<float>(data[x + i]);
    const float maybe = x % 3 ? single::lowest() : single::quiet_NaN();
    const int flags = (best > single::max()) + 2 * (maybe != maybe) + 4 * !(maybe < best);
    const int ulps = static_cast<int>(static_cast<float>(x) * single::epsilon() * 0x1p25f);
    return (saturate<std::int8_t>(v) + saturate<std::uint16_t>(v * 100) +
            saturate<std::int32_t>(v * 4000000) + ulps) *
               8 +
           flags;
}
