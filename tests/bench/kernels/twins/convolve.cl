kernel void convolve(global const float* image, global const float* weights, global float* blurred,
                     INDEX height, INDEX width) {
    const INDEX x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int dy = -2; dy <= 2; ++dy) {
        for (int dx = -2; dx <= 2; ++dx) {
            const INDEX row = clamp(y + dy, (INDEX)0, height - 1);
            const INDEX column = clamp(x + dx, (INDEX)0, width - 1);
            sum += weights[(dy + 2) * 5 + dx + 2] * image[row * width + column];
        }
    }
    blurred[y * width + x] = sum;
}
