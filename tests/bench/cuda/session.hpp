// What the parts of bench_gpu share: the device, the peers, and the report.
#pragma once

#include "../kernels/operands.hpp"
#include "peers/peers.h"

#include <cleat/executor.hpp>

#include <chrono>
#include <set>

namespace bench {

struct sizes {
    std::int64_t length;
    std::int64_t image_side;
    std::int64_t matrix_side;
    std::int64_t bodies;
    /// How long a kernel is launched, for the executor to choose among its variants.
    std::chrono::milliseconds time_to_choose;
};

class session {
public:
    cleat::executor device;
    sizes size = {};
    /// All, if it is empty.
    std::set<std::string> wanted;
    int attempts = 0;
    int failures = 0;

    /// Prints CUDA's device, or why there will be no comparison with it.
    void load_peers(const std::string& library);

    /// Runs `measure` if `name` is wanted. A failure is printed and counted.
    void attempt(const std::string& name, const std::function<void()>& measure);

    /// A kernel of the benchmark.
    cleat::kernel load(const std::string& file, const cleat::load_options& options = {}) const;

    /// Times a peer and prints its line, or gives NaN if there is no CUDA. Throws unless its
    /// results are close to those in `right`.
    double time_peer(const std::string& name, const std::string& label, workload work,
                     const std::vector<operand>& right) const;

private:
    decltype(&run_peer) run_peer_ = nullptr;
};

double median_of_runs(const std::function<double()>& seconds_of_a_run);

/// Throws if the results differ by more than the order of roundings explains.
void require_close(const std::string& who, const operand& got, const operand& right,
                   double chaotic_share = 0);

/// One line of the report, with the speed-up over `peer_seconds` unless that is NaN.
void print_time(const std::string& label, double seconds, double peer_seconds);

void time_kernels(session& bench);
void time_algorithms(session& bench);
void time_transfers(session& bench);

} // namespace bench
