typedef struct { float re, im; } complex_float;

kernel void complex_response(global const complex_float* taps, global const complex_float* z,
                             global float* power, INDEX n, INDEX count) {
    const INDEX i = get_global_id(0);
    const complex_float at = z[i];
    float re = 0, im = 0;
    for (INDEX k = 0; k < count; ++k) {
        const float next = re * at.re - im * at.im + taps[k].re;
        im = re * at.im + im * at.re + taps[k].im;
        re = next;
    }
    power[i] = re * re + im * im;
}
