typedef struct { uchar channel[3]; } rgb;

constant float palette[][3] = {{0, 4, 32},      {16, 72, 168},  {120, 190, 240},
                               {250, 252, 245}, {255, 176, 24}, {140, 44, 16}};

// NVIDIA's driver is suspected of misreading constant tables of float3.
static float3 colour(int stop) {
    constant float* parts = palette[stop % 6];
    return (float3)(parts[0], parts[1], parts[2]);
}

static float3 colour_at(float cx, float cy) {
    float zx = 0, zy = 0;
    for (int n = 1; n <= 500; ++n) {
        const float next = zx * zx - zy * zy + cx;
        zy = 2 * zx * zy + cy;
        zx = next;
        const float square = zx * zx + zy * zy;
        if (square > 256) {
            const float time = (n + 3) - log2(log2(square));
            const float position = max(sqrt(max(time - 1, 0.0f)) * 0.62f - 0.6f, 0.0f);
            const int stop = position;
            return mix(colour(stop), colour(stop + 1), position - stop);
        }
    }
    return 0;
}

kernel void mandelbrot(global rgb* image, INDEX height, INDEX width) {
    const INDEX x = get_global_id(0), y = get_global_id(1);
    GUARD(y < height && x < width);
    const float scale = 2.4f / height;
    const float cx = (x - width / 2) * scale - 0.65f, cy = (y - height / 2) * scale;
    float3 sum = 0;
    for (int s = 0; s < 4; ++s)
        sum += colour_at(cx + (s & 1 ? 0.75f : 0.25f) * scale, cy + (s & 2 ? 0.75f : 0.25f) * scale);
    vstore3(convert_uchar3(sum / 4), 0, image[y * width + x].channel);
}
