// Cuts a launch along its first axis into pieces that can run apart and that fit a device. A chunk
// is a run of pieces, launched as one. Pure.
#pragma once

#include "plan/footprint.hpp"

namespace cleat::detail {

struct memory_limits {
    std::size_t total = 0;
    std::size_t allocation = 0;
};

struct piece_run {
    std::int64_t first = 0;
    std::int64_t count = 0;
};

/// Keeps references to the kernel, the call and its regions.
class split_plan {
public:
    /// How many chunks a device holds at a time: one that runs, and one that comes or goes.
    static constexpr std::size_t chunks_in_flight = 2;

    /// The call is not empty, and its host arrays have been placed. Throws argument_error with
    /// `motive`, such as "across 2 devices", and the reason why the launch cannot be split.
    split_plan(const signature& callee, const bound_call& call, const transfer_plan& transfers,
               memory_limits limits, std::size_t devices, subscripts allowed,
               const std::string& motive);

    const bound_call& call() const { return call_; }
    const transfer_plan& transfers() const { return transfers_; }
    /// Whether a subscript that leaves its axis may leave the chunk, and so has to be caught.
    bool needs_checks() const { return allowed_ == subscripts::in_bounds; }
    std::int64_t pieces() const { return std::max<std::int64_t>(rows_ / piece_rows_, 1); }
    row_span rows_of(piece_run run) const;

    /// What a chunk needs of each region. Each window starts where its arrays keep their alignment.
    std::vector<region_use> uses_of(piece_run run) const;
    /// Whether a device is given a region once, for all chunks.
    bool is_resident(std::size_t region) const { return resident_[region].has_value(); }
    /// Whether it is a resident one that the chunks update. None of them counts it as written.
    bool is_shared(std::size_t region) const { return shared_[region]; }
    /// Whether a chunk fits, and is small enough for its transfers to hide behind others' work.
    bool suits_pipeline(piece_run run) const;

private:
    std::vector<region_use> uses_of(row_span rows) const;
    std::size_t bytes_moved(const std::vector<region_use>& uses) const;
    bool fits(const std::vector<region_use>& uses) const;
    void check_cut(std::int64_t row) const;
    void choose_residents(bool is_alone);
    std::optional<row_span> first_too_large() const;
    bool fits_in_parts(row_span rows, std::int64_t tile_rows) const;
    void fit_pieces(std::int64_t tile_rows);
    [[noreturn]] void refuse(const std::string& reason) const;

    const signature& callee_;
    const bound_call& call_;
    const transfer_plan& transfers_;
    const footprint footprint_;
    subscripts allowed_;
    memory_limits limits_;
    std::string motive_;
    std::int64_t rows_;
    /// The last piece also takes what is left over.
    std::int64_t piece_rows_ = 1;
    std::vector<std::optional<window>> resident_;
    std::vector<bool> shared_;
    /// The bytes that one chunk may have besides.
    std::size_t room_ = 0;
};

} // namespace cleat::detail
