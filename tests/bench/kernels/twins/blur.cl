constant int binomial[5] = {1, 4, 6, 4, 1};

kernel void blur(global const uchar* image, global uchar* blurred, INDEX height, INDEX width,
                 INDEX channels) {
    const INDEX x = get_global_id(0), y = get_global_id(1);
    GUARD(y < height && x < width);
    for (INDEX c = 0; c < channels; ++c) {
        int sum = 128;
        for (int j = 0; j < 5; ++j) {
            const INDEX row = clamp(y + j - 2, (INDEX)0, height - 1) * width;
            for (int i = 0; i < 5; ++i)
                sum += binomial[j] * binomial[i] *
                       image[(row + clamp(x + i - 2, (INDEX)0, width - 1)) * channels + c];
        }
        blurred[(y * width + x) * channels + c] = sum >> 8;
    }
}
