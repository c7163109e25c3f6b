// How each access of a tile is done with vectors. The cost estimate and the widener both read this.
#pragma once

#include "tile/edge_assumptions.hpp"
#include "tile/row_walks.hpp"

#include <set>

namespace cleat::simd {

using analysis::shape;

enum class access_kind : std::uint8_t {
    /// One address for all lanes, and for a store one value. The lanes' updates are combined first.
    scalar,
    // These have an offset that is linear in the lane.
    broadcast,  ///< a load of one element, whose offset only seemed to differ
    run,        ///< side by side, or for a load up to four elements apart in either direction
    masked_run, ///< side by side, touching only the active lanes' elements
    own_run, ///< a store into the lanes' own copies of a private array, which idle lanes have too
    strided,
    row_walk,  ///< through a buffer that holds several passes of each lane's row
    record,    ///< this access and the next few are the fields of lanes that lie side by side
    in_record, ///< one of those next few
    // These have any offset.
    small_array, ///< by blending each element of a private array in turn
    gather,
    gathered_record, ///< as `record`, for neighbours within 16 bytes
    each_lane,
};

struct access_plan {
    access_kind kind = access_kind::each_lane;
    /// Where what it assumes does not hold, the access goes lane by lane.
    tiling::linear offset;
    /// The stride in elements, if that is a literal.
    std::optional<std::int64_t> apart;
    /// Unless all lanes are active, it goes lane by lane as well.
    bool needs_all_lanes = false;
    /// A load that gives in each pass of its loop what it gave in the first.
    bool repeats_first_pass = false;
    /// Of a record, the element that each of its accesses takes.
    std::vector<std::int64_t> fields;
    /// Of a small array.
    std::int64_t elements = 0;
    tiling::row_walk walk;
    /// Of a gather that may be from a small table, which it then reads whole: its size, a long.
    ir::expr table_bytes;
};

/// first + lane < bound and its like, which is one comparison of ints whatever the index type.
struct lane_comparison {
    ir::expr first;
    ir::expr bound;
    bool has_lane_on_left;
};

class tile_plan {
public:
    explicit tile_plan(const tiling::tile& tile);

    const access_plan& operator[](const ir::stmt& access) const { return accesses_.at(&access); }
    /// A formula with its variables spelled out, so that it names only the lane and scalars.
    ir::expr expand(const ir::expr& formula) const;
    /// The scalars to keep where a formula is assigned, since they may change before it is used.
    const ir::block& kept_at(const ir::stmt& s) const { return kept_.at(&s); }
    std::optional<lane_comparison> as_lane_comparison(const ir::expr& test) const;
    /// A branch whose first arm is for NaNs or infinities, and whose second needs no mask.
    bool is_rarely_taken(const ir::stmt& branch) const;
    /// Some access is far apart from lane to lane, but next to that of the following row.
    bool runs_down_columns(const ir::variable& row) const;

    const tiling::tile& work;
    const analysis::uniformity shapes;
    /// The variables that the distance between two lanes' elements depends on.
    analysis::variable_set stride_factors;
    std::set<std::size_t> row_buffers;
    bool needs_separate_arrays = false;
    /// The arrays that are reached by offsets of 32 bits, and those of them that may be read whole.
    analysis::variable_set gathered_arrays, whole_tables;

private:
    void visit(const ir::block& body, const ir::stmt* loop);
    void define_formula(const ir::stmt& s);
    bool take_fields(const ir::block& body, std::size_t first, std::int64_t apart,
                     std::int64_t fewest, access_plan& plan);
    bool plan_gather(const ir::block& body, std::size_t first, bool if_alone, access_plan& plan);
    bool plan_record(const ir::block& body, std::size_t first, access_plan& plan);
    bool plan_row_walk(const ir::stmt& s, access_plan& plan);
    void plan_linear(const ir::stmt& s, access_plan& plan);
    void plan_irregular(const ir::stmt& s, access_plan& plan) const;
    void plan_update(const ir::stmt& s, access_plan& plan) const;
    bool repeats_first_pass(const ir::stmt& load, const ir::stmt* loop) const;
    ir::expr offset_in_own_run(const ir::stmt& s) const;

    const tiling::row_walks walks_;
    std::unordered_map<const ir::stmt*, access_plan> accesses_;
    std::unordered_map<const ir::variable_node*, ir::expr> formulas_;
    std::unordered_map<const ir::stmt*, ir::block> kept_;
};

/// The type that an access has in memory, where a bool is a byte.
inline ir::type element_of(const ir::stmt& access) {
    return is_bool(tiling::accessed_type(access)) ? ir::byte_type() : tiling::accessed_type(access);
}

/// The 64-bit arithmetic at the top of an offset is cheaper done for each lane than on vectors.
inline bool is_done_for_each_lane(const ir::expr& offset) {
    using ir::op;
    return offset->of->size == 8 && is_integer(offset->of) &&
           (offset->kind == op::add || offset->kind == op::subtract ||
            offset->kind == op::multiply ||
            (offset->kind == op::convert && is_integer(offset->operands[0]->of)));
}

/// The low 32 bits of an offset, as a uint, with no 64-bit sums or products.
ir::expr low_bits(const ir::expr& offset);

/// The most bytes of a table that is looked up in registers. The prelude has the same number.
inline constexpr std::int64_t largest_table = 1024;

/// Whether it is right, and no slower, to run these statements with no lane active.
bool is_harmless(const ir::block& body);

} // namespace cleat::simd
