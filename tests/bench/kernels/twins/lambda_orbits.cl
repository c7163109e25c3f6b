typedef struct { float axis[3]; } phase;

static float3 lorenz(float3 p, float rho) {
    return (float3)(10 * (p.y - p.x), p.x * (rho - p.z) - p.y, p.x * p.y - 2.5f * p.z);
}

kernel void lambda_orbits(int steps, float rho, global const phase* starts, global phase* ends,
                          INDEX n) {
    const INDEX i = get_global_id(0);
    const float dt = 0.01f;
    float3 p = vload3(0, starts[i].axis);
    for (int s = 0; s < steps; ++s) {
        const float3 k1 = lorenz(p, rho);
        const float3 k2 = lorenz(p + k1 * (dt / 2), rho);
        const float3 k3 = lorenz(p + k2 * (dt / 2), rho);
        const float3 k4 = lorenz(p + k3 * dt, rho);
        p += (k1 + k4 + (k2 + k3) * 2) * (dt / 6);
    }
    vstore3(p, 0, ends[i].axis);
}
