// The pull of all bodies on each.
#include <cleat/kernel.hpp>

#include <cmath>

struct body {
    float x, y, z, mass;
};

[[cleat::kernel]]
void nbody(cleat::index<1> i, cleat::view<const body> bodies, cleat::view<float, 2> pull) {
    const body self = bodies[i];
    float x = 0, y = 0, z = 0;
    for (const body& other : bodies) {
        const float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
        const float inverse = 1 / std::sqrt(dx * dx + dy * dy + dz * dz + 0.01f);
        const float strength = other.mass * inverse * inverse * inverse;
        x += dx * strength;
        y += dy * strength;
        z += dz * strength;
    }
    pull(i, 0) = x;
    pull(i, 1) = y;
    pull(i, 2) = z;
}
