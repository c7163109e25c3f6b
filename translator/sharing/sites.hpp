// The accesses of a flat kernel to the arrays that it writes, grouped by what they may share.
#pragma once

#include "analysis/integers/ownership.hpp"
#include "describe/formulas.hpp"

namespace cleat::sharing {

using site = analysis::traced_access;

/// Accesses to one array. None of them overlaps an access of another group.
struct site_group {
    std::size_t parameter = 0;
    std::vector<const site*> reads;
    /// Stores and atomic operations.
    std::vector<const site*> writes;
    /// What a launch must meet for no two work-items to write the same element, if that is known.
    std::optional<std::vector<passes::formula>> is_owned_if;

    bool is_owned() const { return is_owned_if && is_owned_if->empty(); }
};

struct site_map {
    site_map(const ir::kernel& kernel, ir::function& flat);

    /// Whether the position is the same for every work-item, and in every pass of a loop.
    static bool is_fixed(const site& each) {
        return each.position && analysis::age_of(each.position) == 0;
    }
    unsigned axes_left_out(const site& each) {
        return analysis::axes_left_out(trace.symbols, inputs.kernel.description.range_rank, each);
    }
    /// Whether every work-item that does not fail runs one of these, or writes at that very place.
    bool is_made_by_all(std::set<const ir::stmt*> any_of) const;
    bool is_written_by_all(const site_group& group, const site& write) const;
    /// Where in that array it may be.
    analysis::offsets offsets_of(const site& each, std::size_t parameter) const;

    const analysis::kernel_inputs inputs;
    const analysis::points_to pointers;
    analysis::access_trace trace;
    /// Those that have writes.
    std::vector<site_group> groups;

private:
    bool may_overlap(const site& a, const site& b, std::size_t parameter);
    void add_groups(std::size_t parameter, std::vector<const site*> sites);
};

} // namespace cleat::sharing
