enum { MATTE, MIRROR, LAMP };
// NVIDIA's driver is suspected of misreading constant tables of float3.
typedef struct { float centre[3]; float radius; float colour[3]; int surface; } sphere;
typedef struct { uchar channel[3]; } pixel;

constant sphere scene[] = {
    {{0, -60, 0}, 60, {0.62f, 0.6f, 0.56f}, MATTE},
    {{0, 1, 0}, 1, {0.92f, 0.92f, 0.94f}, MIRROR},
    {{-1.9f, 0.72f, 0.5f}, 0.75f, {0.8f, 0.16f, 0.12f}, MATTE},
    {{1.8f, 0.57f, 0.7f}, 0.6f, {0.12f, 0.32f, 0.75f}, MATTE},
    {{0.7f, 0.27f, 1.8f}, 0.3f, {0.95f, 0.7f, 0.25f}, MIRROR},
    {{-0.7f, 0.22f, 1.8f}, 0.25f, {4, 3.2f, 2}, LAMP},
};

static float3 vector(constant float* parts) { return (float3)(parts[0], parts[1], parts[2]); }

static uint scramble(uint bits) { return (bits ^ bits >> 15) * 0x9e3779b1u; }

static float draw(uint* state) {
    *state = *state * 1664525u + 1013904223u;
    return (*state >> 8) * 0x1p-24f;
}

// Cheaper than normalize, which guards against overflow.
static float3 unit(float3 v) { return v * (1 / sqrt(dot(v, v))); }

static float3 trace(float3 origin, float3 direction, uint* state) {
    float3 filter = 1;
    for (int bounce = 0; bounce < 6; ++bounce) {
        int first = -1;
        float least = INFINITY;
        for (int k = 0; k < 6; ++k) {
            const float3 to_centre = vector(scene[k].centre) - origin;
            const float b = dot(to_centre, direction);
            const float h = scene[k].radius * scene[k].radius - dot(to_centre, to_centre) + b * b;
            if (h < 0) continue;
            const float t = b - sqrt(h);
            if (t >= 1e-3f && t < least) least = t, first = k;
        }
        if (first < 0) {
            const float up = max(direction.y, 0.0f);
            return filter * ((float3)(0.95f, 0.8f, 0.68f) * (1 - up) * (1 - up) +
                             (float3)(0.25f, 0.5f, 1) * up * (2 - up));
        }
        filter *= vector(scene[first].colour);
        if (scene[first].surface == LAMP) return filter;
        origin += direction * least;
        const float3 normal = unit(origin - vector(scene[first].centre));
        if (scene[first].surface == MIRROR) {
            direction -= normal * (2 * dot(direction, normal));
        } else {
            const float z = 2 * draw(state) - 1, angle = 2 * M_PI_F * draw(state);
            const float r = sqrt(1 - z * z);
            direction = unit(normal + (float3)(r * cos(angle), r * sin(angle), z) * 0.999f);
        }
    }
    return 0;
}

kernel void path_tracer(int samples, global pixel* image, INDEX height, INDEX width) {
    const INDEX x = get_global_id(0), y = get_global_id(1);
    uint state = scramble(scramble(y * width + x));
    float3 light = 0;
    for (int s = 0; s < samples; ++s) {
        const float right = (x + draw(&state) - width / 2.0f) / height;
        const float up = (height / 2.0f - y - draw(&state)) / height;
        light += trace((float3)(0, 1.5f, 6.5f), unit((float3)(right, up - 0.22f, -1.6f)), &state);
    }
    vstore3(convert_uchar3(255 * sqrt(min(light / samples, 1.0f))), 0, image[y * width + x].channel);
}
