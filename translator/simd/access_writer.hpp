// Writes loads, stores and atomics as the plan says. What goes lane by lane is done only for the
// active lanes.
#pragma once

#include "simd/row_buffers.hpp"

#include <span>

namespace cleat::simd {

class access_writer {
public:
    explicit access_writer(vector_writer& out) : out_(out), rows_(out) {}

    /// Sets `loaded`, a vector of the elements as they lie in memory.
    void load(const ir::stmt& s, const ir::expr& loaded);
    /// A vector for each element of a record, as unsigned integers.
    std::vector<ir::expr> load_record(const ir::stmt& head);
    void store(const ir::stmt& s);
    void store_record(std::span<const ir::stmt> stores);
    /// Returns the old values.
    ir::expr atomic(const ir::stmt& s);

private:
    /// Gives a scalar for the lane with this number.
    using by_lane = std::function<ir::expr(const ir::expr&)>;
    /// Where one element of a private array lies for all lanes, and the active lanes that want it.
    struct candidate {
        ir::expr start, is_chosen;
    };

    by_lane lanes_of(const ir::expr& vector, bool is_unrolled);
    /// With `stand_in`, the number of an active lane, idle lanes take that lane's offset.
    by_lane offsets_of(const ir::expr& offset, bool is_unrolled,
                       const ir::expr& stand_in = nullptr);
    by_lane offsets_of(const tiling::linear& offset);
    void for_active_lanes(const std::function<ir::stmt(const ir::expr&)>& body);
    void as_planned_or_each_lane(const access_plan& access, const std::function<void()>& as_planned,
                                 const std::function<void()>& each_lane);
    std::vector<candidate> candidates_of(const ir::stmt& s);
    ir::expr load_each(const ir::stmt& s, const by_lane& offset) const;
    ir::expr load_as_planned(const ir::stmt& s, const access_plan& access);
    void store_as_planned(const ir::stmt& s, const access_plan& access, const ir::expr& value);
    void update_together(const ir::stmt& s, const access_plan& access);
    void store_each(const ir::stmt& s, const ir::expr& value);

    vector_writer& out_;
    row_buffers rows_;
};

/// The place that an access reaches at this offset from its base.
ir::expr place_at(const ir::stmt& access, const ir::expr& offset, ir::type of);

} // namespace cleat::simd
