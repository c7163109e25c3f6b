// The host memory that a part of a launch's range reads and writes. Pure.
#pragma once

#include "metadata/bounds.hpp"
#include "plan/transfers.hpp"

namespace cleat::detail {

/// Positions on the first axis of a range, counted from its offset.
struct row_span {
    std::int64_t first = 0;
    std::int64_t count = 0;
};

/// Bytes of a region, counted from its start.
struct window {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::size_t size() const { return end - begin; }
    bool empty() const { return begin == end; }
    bool overlaps(const window& other) const {
        return std::max(begin, other.begin) < std::min(end, other.end);
    }
    bool operator==(const window&) const = default;
};

struct region_use {
    window touched;
    window written;
};

/// A call with a range of its own on the first axis.
call_over_range part_of_call(const bound_call& whole, row_span rows);

/// What a footprint allows for, of a view's subscript that only its axis bounds.
enum class subscripts { stray, in_bounds };

/// For a kernel whose metadata has accesses. Keeps references to the kernel and to the call, whose
/// host arrays have been placed in that many regions.
class footprint {
public:
    footprint(const signature& callee, const bound_call& call, std::size_t regions,
              subscripts allowed);

    /// One for each region.
    std::vector<region_use> of(row_span rows) const;

    /// Whether the kernel only makes shared updates there, which chunks may make in turn.
    bool is_only_updated(std::size_t region, bool may_scatter) const;

    /// Why the two parts cannot run apart, naming an array and a line; or nothing if they can. The
    /// regions that they `share` do not count.
    std::string conflict_between(row_span first, row_span second,
                                 const std::vector<bool>& share) const;

    /// "'x' (saxpy.cpp:7)": the access with which `rows` reach furthest in a region.
    std::string widest_access(std::size_t region, row_span rows) const;

private:
    struct prepared_access {
        const metadata::array_access* source = nullptr;
        std::size_t parameter = 0;
        std::size_t region = 0;
        metadata::sharing_kind sharing = metadata::sharing_kind::none;
        std::optional<metadata::bounds_formula> position;
        std::optional<metadata::bounds_formula> condition;
    };

    window window_of(const prepared_access& each, row_span rows) const;
    std::string explain_conflict(std::size_t region, row_span writers, row_span others) const;

    const bound_call& call_;
    std::size_t regions_;
    /// Those to host arrays that have elements.
    std::vector<prepared_access> accesses_;
};

/// The parts of `blocks` that lie in a window of one region.
std::vector<block> blocks_within(std::span<const block> blocks, std::size_t region, window wanted);

} // namespace cleat::detail
