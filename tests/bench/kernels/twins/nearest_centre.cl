#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void nearest_centre(global const double* points, global const double* centres,
                           global int* nearest, INDEX n, INDEX count, INDEX axes) {
    const INDEX i = get_global_id(0);
    double least = 1e300;
    int best = 0;
    for (INDEX c = 0; c < count; ++c) {
        double sum = 0;
        for (INDEX a = 0; a < axes; ++a) {
            const double d = points[i * axes + a] - centres[c * axes + a];
            sum += d * d;
        }
        if (sum < least) least = sum, best = c;
    }
    nearest[i] = best;
}
