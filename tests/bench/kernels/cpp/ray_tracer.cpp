// A ray that meets a ball goes on twice: reflected, and straight through.
#include <cleat/kernel.hpp>

#include <algorithm>
#include <cmath>

namespace rays {

struct vector {
    float x, y, z;
    vector operator+(const vector& b) const { return {x + b.x, y + b.y, z + b.z}; }
    vector operator-(const vector& b) const { return {x - b.x, y - b.y, z - b.z}; }
    vector operator*(float s) const { return {x * s, y * s, z * s}; }
    float dot(const vector& b) const { return x * b.x + y * b.y + z * b.z; }
    vector unit() const { return *this * (1 / std::sqrt(dot(*this))); }
};

struct ball {
    vector centre;
    float radius;
};

inline float trace(cleat::view<const ball> balls, const vector& from, const vector& along,
                   int depth) {
    const ball* nearest = nullptr;
    float distance = 1e9f;
    for (const ball& each : balls) {
        const vector to = each.centre - from;
        const float middle = to.dot(along);
        const float inside = middle * middle - to.dot(to) + each.radius * each.radius;
        if (inside <= 0) continue;
        const float entry = middle - std::sqrt(inside);
        if (entry < 0.01f || entry > distance) continue;
        distance = entry;
        nearest = &each;
    }
    if (!nearest) return 0.5f + 0.5f * along.y;
    const vector point = from + along * distance;
    const vector normal = (point - nearest->centre).unit();
    const float lit = std::max(normal.y, 0.1f);
    if (depth == 0) return lit;
    const float reflected =
        trace(balls, point, along - normal * (2 * along.dot(normal)), depth - 1);
    return 0.3f * lit + 0.4f * reflected + 0.3f * trace(balls, point, along, depth - 1);
}

} // namespace rays

[[cleat::kernel]]
void ray_tracer(cleat::index<2> at, [[cleat::in]] cleat::view<const rays::ball> balls,
                [[cleat::out]] cleat::view<float, 2> image) {
    const rays::vector along{float(at[1]) / float(image.extent(1)) - 0.5f,
                             0.5f - float(at[0]) / float(image.extent(0)), 1};
    image[at] = rays::trace(balls, {0, 0, -8}, along.unit(), 5);
}
