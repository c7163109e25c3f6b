// The assignment step of k-means, in double precision.
#include <cleat/kernel.hpp>

[[cleat::kernel]]
void nearest_centre(cleat::index<1> i, cleat::view<const double, 2> points,
                    cleat::view<const double, 2> centres, cleat::view<int> nearest) {
    double least = 1e300;
    int best = 0;
    for (int centre = 0; centre < centres.extent(0); ++centre) {
        double distance = 0;
        for (int axis = 0; axis < points.extent(1); ++axis) {
            const double difference = points(i, axis) - centres(centre, axis);
            distance += difference * difference;
        }
        if (distance < least) {
            least = distance;
            best = centre;
        }
    }
    nearest[i] = best;
}
