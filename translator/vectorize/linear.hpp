// A formula of the lane as first + lane * stride, and the conditions under which that is exact.
#pragma once

#include "vectorize/tile.hpp"

namespace cleat::vectorize {

struct linear {
    ir::expr first;
    ir::expr stride;
};

class linearizer {
public:
    explicit linearizer(const tile& work) : work_(work) {}

    /// `e` names only the lane and uniform variables. At a clamp, a guard or a wrap this
    /// assumes the interior case, and adds to `assumed`. Nothing if it is not linear even then.
    std::optional<linear> of(const ir::expr& e);

    /// The same, for a value whose first and last lanes must bound the others. Either may be idle,
    /// and there even a signed value can overflow.
    std::optional<linear> of_ordered(const ir::expr& e);

    /// Adds to `assumed` that a test has this outcome in every lane. False if that cannot be said.
    bool assume_outcome(const ir::expr& test, bool outcome);

    /// Scalar conditions, all of which must hold.
    std::vector<ir::expr> assumed;

private:
    bool depends_on_lane(const ir::expr& e) const { return ir::mentions(e, work_.lane.get()); }
    /// The index and a small literal, which the launch's guard keeps from overflow.
    bool is_near_index(const linear& value) const;
    ir::expr last_of(const linear& value) const;
    void assume(const ir::expr& condition);
    /// False if the value is sure to wrap around its type within a tile.
    bool assume_no_wrap(const linear& value);
    std::optional<linear> of_choice(const ir::expr& e);
    std::optional<linear> of_period(const ir::expr& e);

    const tile& work_;
    bool idle_lanes_count_ = false;
};

} // namespace cleat::vectorize
