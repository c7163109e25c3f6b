// One iteration of conjugate gradients. Each kernel is the body of a loop over the rows.
#include <cleat/kernel.hpp>

using in = cleat::view<const double>;
using inout = cleat::view<double>;

/// In compressed rows.
struct sparse_matrix {
    cleat::view<const int> row_starts;
    cleat::view<const int> columns;
    cleat::view<const double> values;
};

/// q = a p
[[cleat::kernel]]
inline void multiply(cleat::index<1> i, const sparse_matrix& a, in p,
                     [[cleat::out]] cleat::view<double> q, double& curvature) {
    double sum = 0;
    for (int k = a.row_starts[i]; k < a.row_starts[i + 1]; ++k)
        sum += a.values[k] * p[a.columns[k]];
    q[i] = sum;
    curvature += p[i] * sum;
}

/// `squares` is the squared length of the residual r.
[[cleat::kernel]]
inline void shrink(cleat::index<1> i, const double& squares, const double& curvature, in q, inout r,
                   double& next_squares) {
    r[i] -= squares / curvature * q[i];
    next_squares += r[i] * r[i];
}

/// Moves x along the direction p, and then turns that.
[[cleat::kernel]]
inline void advance(cleat::index<1> i, const double& squares, const double& curvature,
                    const double& next_squares, in r, inout p, inout x) {
    x[i] += squares / curvature * p[i];
    p[i] = r[i] + next_squares / squares * p[i];
}
