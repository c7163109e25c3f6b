// Counts the bytes of an image. Each group counts in local memory first, where atomics are cheap,
// and then adds its counts to the whole.
//
//   cleat run histogram.cpp pixels=mandelbrot.png
#include <cleat/kernel.hpp>

constexpr int levels = 256;

[[cleat::kernel]]
void histogram(cleat::grouped<levels> at, [[cleat::in]] cleat::view<const std::uint8_t> pixels,
               [[cleat::out]] cleat::view<unsigned> counts) {
    cleat::require(counts.extent(0) == levels);
    [[cleat::local]] static unsigned group_counts[levels];

    group_counts[at.local] = 0;
    at.barrier();
    if (at.global < pixels.size()) cleat::atomic_add(group_counts[pixels[at.global]], 1);
    at.barrier();
    if (group_counts[at.local] != 0) cleat::atomic_add(counts[at.local], group_counts[at.local]);
}
