// Plans how a call's host arrays reach the device and come back. Pure.
#pragma once

#include "plan/signature.hpp"

namespace cleat::detail {

/// An atomic operation on 8 or 16 bits may touch the whole aligned word that holds its element.
constexpr std::size_t in_whole_words(std::size_t bytes) { return (bytes + 3) / 4 * 4; }

struct transfer_policy {
    bool in_place = false;
    /// The device works on host memory itself, at any address, so nothing needs synchronising.
    bool coherent = false;
    /// Otherwise, memory is bound in place only at a multiple of this.
    std::size_t alignment = 1;
};

/// Host memory that one OpenCL buffer stands for. Arrays that overlap share a region.
struct region {
    /// The address that byte 0 of the buffer stands for, and the address past the last array.
    std::uintptr_t start = 0;
    std::uintptr_t end = 0;
    bool written = false;
    bool in_place = false;
    /// Its arrays, as a range of transfer_plan::arrays.
    std::size_t first = 0;
    std::size_t count = 0;
    /// The strictest among its elements.
    std::size_t alignment = 1;

    std::size_t size() const { return end - start; }
};

struct transfer_plan {
    /// The parameters that are given a host array with elements, in order of address.
    std::vector<std::size_t> arrays;
    std::vector<region> regions;

    std::span<const std::size_t> arrays_in(const region& shared) const {
        return std::span(arrays).subspan(shared.first, shared.count);
    }
};

transfer_plan plan_regions(const signature& callee, const transfer_policy& policy,
                           const bound_call& call);

/// Tells the call where in the regions its host arrays lie.
void place_host_arrays(const transfer_plan& plan, bound_call& call);

/// `rows` runs of `width` bytes, `pitch` apart both on the host and in the region's buffer.
struct block {
    std::size_t region = 0;
    std::size_t offset = 0;
    std::size_t width = 0;
    std::size_t rows = 1;
    std::size_t pitch = 0;

    bool operator==(const block&) const = default;
};

/// Everything but the `out` arrays that this launch is sure to overwrite. A launch that may fail
/// is sure of nothing.
std::vector<block> plan_uploads(const signature& callee, const bound_call& call,
                                const transfer_plan& plan, bool may_fail);

/// The elements of the written arrays, and no byte between them.
std::vector<block> plan_downloads(const signature& callee, const bound_call& call,
                                  const transfer_plan& plan);

} // namespace cleat::detail
