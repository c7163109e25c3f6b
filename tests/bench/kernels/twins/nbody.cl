typedef struct { float x, y, z, mass; } body;

kernel void nbody(global const body* bodies, global float* pull, INDEX n) {
    const INDEX i = get_global_id(0);
    const body self = bodies[i];
    float x = 0, y = 0, z = 0;
    for (INDEX j = 0; j < n; ++j) {
        const body other = bodies[j];
        const float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
        const float inverse = 1 / sqrt(dx * dx + dy * dy + dz * dz + 0.01f);
        const float strength = other.mass * inverse * inverse * inverse;
        x += dx * strength;
        y += dy * strength;
        z += dz * strength;
    }
    pull[3 * i] = x;
    pull[3 * i + 1] = y;
    pull[3 * i + 2] = z;
}
