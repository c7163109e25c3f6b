// Pointers that a loop may leave without a value. Each kernel must get through Intel's ocloc.
#include <cleat/kernel.hpp>

#include <optional>

namespace {

constexpr float levels[] = {1, 2, 3, 4, 5, 6};

struct match {
    float distance;
    const float* level;
};

std::optional<match> nearest(const float* first, const float* end, float x) {
    std::optional<match> best;
    for (const float* level = first; level != end; ++level)
        if (*level > x && (!best || *level - x < best->distance)) best = match{*level - x, level};
    return best;
}

float climb(const float* first, const float* end, float x) {
    for (int step = 0; step < 6; ++step) {
        const std::optional<match> found = nearest(first, end, x);
        if (!found) break;
        x += *found->level;
    }
    return x;
}

} // namespace

[[cleat::kernel]] void in_constant(cleat::index<1> i, cleat::view<float> y) {
    y[i] = climb(levels, levels + 6, y[i]);
}

[[cleat::kernel]] void in_global(cleat::index<1> i, cleat::view<const float> x,
                                 cleat::view<float> y) {
    y[i] = climb(x.begin(), x.end(), y[i]);
}
