// What bench_gpu asks of the library that nvcc builds from peers.cu. Another compiler may build
// that, so only plain data passes between them.
#pragma once

#include <cstddef>

/// The timed runs whose median is reported.
inline constexpr int timed_runs = 7;
/// A call that takes microseconds is timed this many at once.
inline constexpr int calls_in_a_run = 1000;

struct peer_operand {
    /// A result is replaced by what the first run leaves there.
    void* bytes;
    std::size_t size;
    bool is_array;
    bool is_result;
};

struct peer_task {
    /// Of a twin, or of one of the other peers in peers.cu.
    const char* name;
    peer_operand* operands;
    int operand_count;
    /// The range. `rows` is 1 for a range of rank 1.
    int rows;
    int columns;
    /// The answer.
    double seconds;
};

extern "C" {
/// Null if there is no device, and then `why_not` says why.
const char* peer_device(const char** why_not);
/// Null, or what went wrong.
const char* run_peer(peer_task* task);
}
