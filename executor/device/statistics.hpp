// What an executor has done.
#pragma once

#include <cstdint>

namespace cleat::detail {

/// Totals since the executor was made. Memory that is bound in place moves no bytes.
struct statistics {
    std::uint64_t bytes_uploaded = 0;
    std::uint64_t bytes_downloaded = 0;
    std::uint64_t launches = 0;
    /// Builds from source, and from a cached binary.
    std::uint64_t source_builds = 0;
    std::uint64_t binary_builds = 0;
    double build_seconds = 0;
    /// By the device's clock, for what was queued while profiling was on.
    double upload_seconds = 0;
    double download_seconds = 0;
    double kernel_seconds = 0;
    /// Of split launches: the positions on the range's first axis that this device has done, and
    /// the most bytes that it has held in buffers for one of them.
    std::uint64_t chunk_rows = 0;
    std::uint64_t peak_chunk_bytes = 0;
};

} // namespace cleat::detail
