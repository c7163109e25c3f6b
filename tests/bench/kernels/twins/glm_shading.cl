typedef struct { float m[16]; } mat4;
typedef struct { float position[3], normal[3]; } vertex;
typedef struct { float channel[3]; } colour;

static float3 unit(float3 v) { return v * (1 / sqrt(dot(v, v))); }

static float3 turn(const mat4* model, float3 v) {
    return vload3(0, model->m) * v.x + vload3(0, model->m + 4) * v.y + vload3(0, model->m + 8) * v.z;
}

kernel void glm_shading(mat4 model, global const vertex* vertices, global colour* colours, INDEX n) {
    const INDEX i = get_global_id(0);
    const float3 position = turn(&model, vload3(0, vertices[i].position)) + vload3(4, model.m);
    const float3 normal = unit(turn(&model, vload3(0, vertices[i].normal)));
    const float3 to_light = unit((float3)(4, 9, 2) - position);
    const float3 to_eye = unit((float3)(0, 0, 8) - position);
    const float facing = dot(normal, to_light);
    const float glint = max(dot(normal * (2 * facing) - to_light, to_eye), 0.0f);
    const float3 light = (float3)(0.8f, 0.4f, 0.2f) * max(facing, 0.0f) + glint * glint;
    vstore3(clamp(light, 0.0f, 1.0f), 0, colours[i].channel);
}
