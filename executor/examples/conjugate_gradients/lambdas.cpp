// conjugate_gradients_lambdas [SIDE [ITERATIONS]]
//
// The solver of main.cpp and kernels.cpp as one file. It prints the best of five times.
#include <cleat/for_each.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

namespace {

/// In compressed rows.
struct sparse_matrix {
    cleat::buffer<int> row_starts;
    cleat::buffer<int> columns;
    cleat::buffer<double> values;
};

/// Poisson's equation on a cube of side^3 points.
sparse_matrix laplacian(const cleat::executor& ex, int side) {
    std::vector<int> row_starts{0};
    std::vector<int> columns;
    for (int row = 0; row < side * side * side; ++row) {
        for (const int step : {side * side, side, 1})
            if (row / step % side > 0) columns.push_back(row - step);
        columns.push_back(row);
        for (const int step : {1, side, side * side})
            if (row / step % side < side - 1) columns.push_back(row + step);
        row_starts.push_back(static_cast<int>(columns.size()));
    }
    sparse_matrix a{{ex, row_starts}, {ex, columns}, {ex, columns.size()}};
    cleat::for_each(ex, row_starts.size() - 1, [&, values = a.values.view()](cleat::index<1> i) {
        for (int k = row_starts[i]; k < row_starts[i + 1]; ++k)
            values[k] = columns[k] == i ? 6 : -1;
    });
    return a;
}

class solver {
public:
    solver(const cleat::executor& ex, int side)
        : ex_(ex), a_(laplacian(ex, side)), size_(side * side * side), x_(ex, size_), r_(ex, size_),
          p_(ex, size_), q_(ex, size_) {}

    /// From x = 0, with a right-hand side of ones. Gives the residual's squared length.
    double solve(int iterations) {
        x_.fill(0);
        r_.fill(1);
        p_.fill(1);
        // Each iteration has its own sums, which start at 0 and stay on the device.
        cleat::buffer<double> squares(ex_, iterations + 1);
        cleat::buffer<double> curvatures(ex_, iterations);
        squares.sub(0, 1).fill(size_);
        for (int k = 0; k < iterations; ++k)
            iterate(squares.sub(k, 1).view(), curvatures.sub(k, 1).view(),
                    squares.sub(k + 1, 1).view());
        return squares.read().back();
    }

    /// How far x is from giving the residual that the iterations have tracked.
    double drift() {
        double largest = 0;
        cleat::for_each(ex_, size_,
                        [&, row = rows(), x = x_.view(), r = r_.view()](cleat::index<1> i) {
                            largest = std::max(largest, std::abs(1 - row(i, x) - r[i]));
                        });
        return largest;
    }

private:
    using vector = cleat::view<double>;

    /// The product of a row of the matrix and a vector.
    struct row_product {
        cleat::view<const int> starts, columns;
        cleat::view<const double> values;

        double operator()(std::int64_t i, vector v) const {
            double sum = 0;
            for (int k = starts[i]; k < starts[i + 1]; ++k) sum += values[k] * v[columns[k]];
            return sum;
        }
    };

    row_product rows() const { return {a_.row_starts.view(), a_.columns.view(), a_.values.view()}; }

    /// All is in buffers, so this only queues three launches.
    void iterate(vector squares, vector curvature, vector next_squares) {
        const vector x = x_.view(), r = r_.view(), p = p_.view(), q = q_.view();
        cleat::for_each(ex_, size_, [=, row = rows()](cleat::index<1> i) {
            const double product = row(i, p);
            q[i] = product;
            curvature[0] += p[i] * product;
        });
        cleat::for_each(ex_, size_, [=](cleat::index<1> i) {
            r[i] -= squares[0] / curvature[0] * q[i];
            next_squares[0] += r[i] * r[i];
        });
        cleat::for_each(ex_, size_, [=](cleat::index<1> i) {
            x[i] += squares[0] / curvature[0] * p[i];
            p[i] = r[i] + next_squares[0] / squares[0] * p[i];
        });
    }

    const cleat::executor& ex_;
    sparse_matrix a_;
    int size_;
    cleat::buffer<double> x_, r_, p_, q_;
};

} // namespace

int main(int argc, char** argv) try {
    const int side = argc > 1 ? std::clamp(std::stoi(argv[1]), 2, 600) : 100;
    const int iterations = argc > 2 ? std::max(std::stoi(argv[2]), 1) : 100;
    const cleat::executor ex;
    solver poisson(ex, side);
    std::chrono::duration<double> best(INFINITY);
    double squares = 0;
    for (int round = 0; round < 5; ++round) {
        const auto start = std::chrono::steady_clock::now();
        squares = poisson.solve(iterations);
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    std::printf("cleat  %8.1f ms, residual %.3g\n", 1e3 * best.count(), std::sqrt(squares));
    return poisson.drift() < 1e-6 ? 0 : 1;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "conjugate_gradients_lambdas: %s\n", failure.what());
    return 1;
}
