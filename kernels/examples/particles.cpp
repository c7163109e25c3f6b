// Particles that fall and bounce. Structs have the host's layout, in arrays and as values.
//
//   cleat run particles.cpp dt=0.01 --steps 100 'world={"gravity":[0,-9.8,0],"bounce":0.8}'
//       'particles=[{"position":[0,1,0],"velocity":[1,0,0],"mass":1,"bounces":0}]'
#include <cleat/kernel.hpp>

struct vector3 {
    float x, y, z;

    vector3 operator*(float factor) const { return {x * factor, y * factor, z * factor}; }
    vector3& operator+=(vector3 other) { return *this = {x + other.x, y + other.y, z + other.z}; }
};

struct particle {
    vector3 position;
    vector3 velocity;
    float mass;
    int bounces;
};

struct environment {
    vector3 gravity;
    /// The share of its speed that a particle keeps when it hits the floor.
    float bounce;
};

[[cleat::kernel]]
void move_particles(cleat::index<1> i, float dt, environment world,
                    [[cleat::inout]] cleat::view<particle> particles) {
    constexpr float drag = 0.1f;
    particle& p = particles[i];
    p.velocity += world.gravity * dt;
    p.velocity += p.velocity * (-drag / p.mass * dt);
    p.position += p.velocity * dt;
    if (p.position.y < 0) {
        p.position.y = -p.position.y;
        p.velocity.y *= -world.bounce;
        ++p.bounces;
    }
}
