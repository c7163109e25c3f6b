// Runs an indexed kernel over a range without cleat: on OpenMP's threads, or as a SYCL kernel.
#pragma once

#include <cleat/launch.hpp>

#ifdef SYCL_LANGUAGE_VERSION
#include <sycl/sycl.hpp>
#else
#include <thread>
#endif

namespace bench {

#ifdef SYCL_LANGUAGE_VERSION

inline constexpr const char* peer_name = "SYCL";

inline sycl::queue& sycl_queue() {
    static sycl::queue queue(sycl::cpu_selector_v);
    return queue;
}

/// A CPU device takes the host's own pointers.
template <auto Kernel, int Rank, class... Parameters>
void run_parallel(const cleat::shape& range, Parameters... arguments) {
    sycl::range<Rank> points;
    for (int axis = 0; axis < Rank; ++axis) points[axis] = static_cast<std::size_t>(range[axis]);
    const auto run_item = [=](sycl::id<Rank> id) {
        const auto last = static_cast<std::int64_t>(id[Rank - 1]);
        if constexpr (Rank == 1)
            Kernel({last}, arguments...);
        else
            Kernel({static_cast<std::int64_t>(id[0]), last}, arguments...);
    };
    sycl_queue().parallel_for(points, run_item).wait();
}

#else

inline constexpr const char* peer_name = "g++";

template <auto Kernel, int Rank, class... Parameters>
[[gnu::flatten]] void run_part(std::int64_t first, std::int64_t end, std::int64_t width,
                               Parameters... arguments) {
    for (std::int64_t i = first; i < end; ++i) {
        if constexpr (Rank == 1)
            Kernel({i}, arguments...);
        else
            for (std::int64_t x = 0; x < width; ++x) Kernel({i, x}, arguments...);
    }
}

template <auto Kernel, int Rank, class... Parameters>
void run_parallel(const cleat::shape& range, Parameters... arguments) {
    // Enough parts to share uneven work, and few enough to keep each a long stretch of memory.
    const int parts = 16 * static_cast<int>(std::thread::hardware_concurrency());
#pragma omp parallel for schedule(dynamic)
    for (int part = 0; part < parts; ++part)
        run_part<Kernel, Rank>(range[0] * part / parts, range[0] * (part + 1) / parts,
                               range[Rank - 1], arguments...);
}

#endif

} // namespace bench
