// A small path tracer in ordinary C++: classes, operators, std::optional and a <random> engine.
//
//   cleat run path_tracer.cpp samples=64 --range 400x640 -o image=spheres.png
#include <cleat/kernel.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <random>

namespace tracer {

struct vec3 {
    float x = 0, y = 0, z = 0;

    friend vec3 operator+(vec3 a, vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend vec3 operator-(vec3 a, vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend vec3 operator*(vec3 a, vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
    friend vec3 operator*(vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
    friend float dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend vec3 unit(vec3 a) { return a * (1 / std::sqrt(dot(a, a))); }
};

class sampler {
public:
    /// The seed is scrambled, or neighbouring pixels would draw related numbers.
    explicit sampler(std::uint32_t seed) : engine_(scramble(scramble(seed))) {}

    /// In [0, 1).
    float uniform() { return static_cast<float>(engine_() >> 8) * 0x1p-24f; }

    vec3 direction() {
        const float z = 2 * uniform() - 1;
        const float angle = 2 * std::numbers::pi_v<float> * uniform();
        const float radius = std::sqrt(1 - z * z);
        return {radius * std::cos(angle), radius * std::sin(angle), z};
    }

private:
    static std::uint32_t scramble(std::uint32_t bits) { return (bits ^ bits >> 15) * 0x9e3779b1u; }

    std::linear_congruential_engine<std::uint32_t, 1664525, 1013904223, 0> engine_;
};

struct ray {
    vec3 origin;
    /// Of length 1.
    vec3 direction;
};

enum class finish { matte, mirror, lamp };

struct sphere {
    vec3 centre;
    float radius;
    vec3 colour;
    finish surface;

    std::optional<float> distance_along(const ray& path) const {
        const vec3 to_centre = centre - path.origin;
        const float nearest = dot(to_centre, path.direction);
        const float half_chord_squared =
            radius * radius - dot(to_centre, to_centre) + nearest * nearest;
        if (half_chord_squared < 0) return std::nullopt;
        const float distance = nearest - std::sqrt(half_chord_squared);
        if (distance < 1e-3f) return std::nullopt;
        return distance;
    }
};

constexpr std::array scene{
    sphere{{0, -60, 0}, 60, {0.62f, 0.6f, 0.56f}, finish::matte},
    sphere{{0, 1, 0}, 1, {0.92f, 0.92f, 0.94f}, finish::mirror},
    sphere{{-1.9f, 0.72f, 0.5f}, 0.75f, {0.8f, 0.16f, 0.12f}, finish::matte},
    sphere{{1.8f, 0.57f, 0.7f}, 0.6f, {0.12f, 0.32f, 0.75f}, finish::matte},
    sphere{{0.7f, 0.27f, 1.8f}, 0.3f, {0.95f, 0.7f, 0.25f}, finish::mirror},
    sphere{{-0.7f, 0.22f, 1.8f}, 0.25f, {4, 3.2f, 2}, finish::lamp},
};

struct hit {
    float distance;
    const sphere* object;
};

inline std::optional<hit> first_hit(const ray& path) {
    std::optional<hit> first;
    for (const sphere& object : scene) {
        const std::optional<float> distance = object.distance_along(path);
        if (distance && (!first || *distance < first->distance)) first = hit{*distance, &object};
    }
    return first;
}

inline vec3 sky(vec3 direction) {
    const float height = std::max(direction.y, 0.0f);
    return vec3{0.95f, 0.8f, 0.68f} * (1 - height) * (1 - height) +
           vec3{0.25f, 0.5f, 1} * height * (2 - height);
}

/// The light that arrives along a ray.
inline vec3 trace(ray path, sampler& random) {
    vec3 filter{1, 1, 1};
    for (int bounce = 0; bounce < 6; ++bounce) {
        const std::optional<hit> found = first_hit(path);
        if (!found) return filter * sky(path.direction);

        const sphere& object = *found->object;
        filter = filter * object.colour;
        if (object.surface == finish::lamp) return filter;

        path.origin = path.origin + path.direction * found->distance;
        const vec3 normal = unit(path.origin - object.centre);
        if (object.surface == finish::mirror)
            path.direction = path.direction - normal * (2 * dot(path.direction, normal));
        else
            path.direction = unit(normal + random.direction() * 0.999f);
    }
    return {};
}

using pixel = std::array<std::uint8_t, 3>;

inline pixel develop(vec3 light) {
    const auto level = [](float value) {
        return static_cast<std::uint8_t>(255 * std::sqrt(std::min(value, 1.0f)));
    };
    return {level(light.x), level(light.y), level(light.z)};
}

} // namespace tracer

[[cleat::kernel]]
void path_tracer(cleat::index<2> at, int samples,
                 [[cleat::out]] cleat::view<tracer::pixel, 2> image) {
    using namespace tracer;
    cleat::require(samples > 0);
    const auto [y, x] = at;
    const auto height = static_cast<float>(image.extent(0));
    const auto width = static_cast<float>(image.extent(1));

    sampler random(static_cast<std::uint32_t>(y * image.extent(1) + x));
    vec3 light;
    for (int sample = 0; sample < samples; ++sample) {
        const float right = (static_cast<float>(x) + random.uniform() - width / 2) / height;
        const float up = (height / 2 - static_cast<float>(y) - random.uniform()) / height;
        light = light + trace({{0, 1.5f, 6.5f}, unit(vec3{right, up - 0.22f, -1.6f})}, random);
    }
    image[at] = develop(light * (1 / static_cast<float>(samples)));
}
