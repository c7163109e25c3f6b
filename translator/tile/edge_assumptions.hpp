// The one edge remover. It bounds an index over all the lanes of a tile and all the passes of the
// loops around it; a test that comes out the same at both extremes comes out the same between them.
// So guards, clamps and wraps are decided, under conditions that hold away from the edges.
#pragma once

#include "analysis/integers/reader.hpp"
#include "tile/tile.hpp"

#include <numeric>

namespace cleat::tiling {

/// Which edges to remove. The more, the more tiles fail the conditions.
enum class edges : std::uint8_t {
    /// Clamps near the ends of a row, and guards that split at most one tile of it.
    borders,
    /// Columns that wrap around at the ends of a row.
    wraps,
    /// Every guard, clamp, wrap and loop bound that depends on the lane.
    all,
};

class edge_assumptions {
public:
    /// A variable that runs from 0 to `last`, provided that `needs` hold.
    struct span {
        ir::variable runs;
        ir::expr last;
        std::vector<ir::expr> needs = {};
    };
    /// Gives an expression in terms of the spans' variables and of what is fixed, or null.
    using resolver = std::function<ir::expr(const ir::expr&)>;

    edge_assumptions(const tile& work, edges which, resolver resolve);

    /// `tree` with its edges removed. A guard is the condition of a branch.
    ir::expr decide(const ir::expr& tree, bool is_guard = false);
    /// Starts a loop in which `runs` counts the passes, while `count` is below `bound`. Returns the
    /// last pass, or null if that is not the same for all lanes and for the loops around it.
    ir::expr enter_loop(const ir::variable& runs, const ir::expr& count, const ir::expr& bound);
    /// Takes it that the innermost loop has that last pass.
    bool assume_last_pass() { return assume(spans_.back().needs); }
    void leave_loop() { spans_.pop_back(); }

    /// Scalar conditions, all of which must hold, to be tested in order.
    std::vector<ir::expr> assumed;
    /// Something was saved in a loop, or a division.
    bool pays = false;

private:
    using conditions = std::vector<ir::expr>;
    using symbolic = analysis::symbolic;
    friend std::optional<struct linear> linear_in_lane(const tile& work, const ir::expr& formula);

    bool has_lane(const ir::expr& resolved) const;
    bool moves(const ir::expr& resolved) const;
    std::optional<std::int64_t> slope(symbolic value, const ir::variable& along);
    symbolic read(const ir::expr& resolved);
    ir::expr at_corner(symbolic value, symbolic guide, bool highest, conditions& needs);
    bool is_near_index(symbolic value, ir::type in);
    bool add_ranges(std::initializer_list<symbolic> compared, conditions& needs);
    bool assume(const conditions& needs);
    int interior_sign(symbolic gap);
    ir::expr decide_comparison(const ir::expr& test, bool is_guard);
    ir::expr decide_choice(const ir::expr& e);
    ir::expr decide_period(const ir::expr& e, const ir::expr& resolved);

    const tile& work_;
    edges which_;
    resolver resolve_;
    analysis::integer_reader reader_;
    /// The lane, then the passes of the counted loops around the current statement.
    std::vector<span> spans_;
};

/// first + lane * stride, both longs, while all that is `assumed` holds.
struct linear {
    ir::expr first;
    ir::expr stride;
    std::vector<ir::expr> assumed;
};

/// For an integer that names only the lane and uniform variables, away from its own edges.
std::optional<linear> linear_in_lane(const tile& work, const ir::expr& formula);

struct interior {
    /// On the parameters: where a tile may use the result.
    ir::expr holds;
    bool pays = false;
};

/// Removes the edges from a whole tile.
interior remove_edges(tile& work, edges which);
inline constexpr ir::contract remove_edges_contract{"remove_edges", ir::form::flat};

inline ir::expr all_of(const std::vector<ir::expr>& conditions) {
    return std::accumulate(conditions.begin(), conditions.end(), ir::boolean(true), ir::both);
}

} // namespace cleat::tiling
