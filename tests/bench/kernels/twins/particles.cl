typedef struct { float x, y, z, vx, vy, vz, mass; int bounces; } particle;
typedef struct { float gx, gy, gz, bounce; } environment;

kernel void move_particles(float dt, environment world, global particle* particles, INDEX n) {
    const INDEX i = get_global_id(0);
    GUARD(i < n);
    global particle* p = particles + i;
    const float drag = -0.1f / p->mass * dt;
    float vx = p->vx + world.gx * dt, vy = p->vy + world.gy * dt, vz = p->vz + world.gz * dt;
    p->vx = vx += vx * drag;
    p->vy = vy += vy * drag;
    p->vz = vz += vz * drag;
    p->x += vx * dt;
    p->y += vy * dt;
    p->z += vz * dt;
    if (p->y < 0) {
        p->y = -p->y;
        p->vy *= -world.bounce;
        ++p->bounces;
    }
}
