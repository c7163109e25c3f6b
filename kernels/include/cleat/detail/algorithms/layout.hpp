// How work is divided: what the kernels and their host side must agree on.
//
// Each algorithm has two forms. In the CPU form a group is one work-item, which loops over a long
// piece of the array. In the GPU form a group of many takes its piece one tile at a time. No group
// ever waits for another.
#pragma once

#include <cstdint>

namespace cleat::detail {

inline constexpr int gpu_group_size = 256;

/// The neighbours that one work-item of a GPU group takes. Odd, so that the runs start in
/// different banks of local memory.
constexpr int run_length(std::int64_t element_size) {
    return element_size <= 4 ? 15 : element_size <= 8 ? 7 : element_size <= 16 ? 3 : 1;
}

constexpr int tile_length(std::int64_t element_size) {
    return gpu_group_size * run_length(element_size);
}

/// Elements that a kernel moves without knowing their type: `units` integers of `unit_size` bytes.
struct element_layout {
    std::int32_t unit_size;
    std::int32_t units;
};

/// The most bins that a GPU group counts in local memory.
inline constexpr int local_bins = 4096;

inline constexpr int radix_bits = 8;
inline constexpr int radix = 1 << radix_bits;

enum class key_kind : std::int32_t { unsigned_integer, signed_integer, floating };

/// The block of a product that a CPU keeps in registers: twelve vectors of 32 bytes.
inline constexpr int panel_rows = 6;
constexpr int panel_columns(std::int64_t element_size) {
    return element_size <= 4 ? 16 : element_size <= 8 ? 8 : 2;
}

/// With AVX-512 it is 24 vectors of 64 bytes.
inline constexpr int panel_lanes = 16;
constexpr int wide_panel_columns(std::int64_t element_size) {
    return static_cast<int>(256 / element_size);
}

constexpr std::int64_t pieces_in(std::int64_t size, std::int64_t length) {
    return (size + length - 1) / length;
}

} // namespace cleat::detail
