// Writes the vector code. A varying bool, and the set of active lanes, is an int vector of -1 and
// 0.
//
// Whenever a statement that can fault runs, at least one lane is active, so uniform loads and
// divisions need no mask.
#pragma once

#include "vectorize/linear.hpp"
#include "vectorize/row_walks.hpp"
#include "vectorize/shapes.hpp"

#include <functional>

namespace cleat::vectorize {

/// Some lanes of a vector, in any order.
ir::expr swizzle(const ir::expr& vector, const std::vector<std::int64_t>& lanes);

class widener {
public:
    widener(const tile& work, ir::variable row);

    widened run();

private:
    /// A statement that lanes can leave, or a divergent arm, and the lanes that are still in it.
    struct region {
        ir::action left_by;
        int label;
        ir::expr mask;
    };
    /// Gives a scalar for the lane with this number.
    using by_lane = std::function<ir::expr(const ir::expr&)>;

    using lane_map = std::function<std::int64_t(std::int64_t)>;

    /// A vector for each of `count` passes, whose elements in the first pass lie at `first` and
    /// every `stride` bytes after it.
    struct row_buffer {
        ir::expr passes, count, first, stride;
    };

    /// Where one element of a private array lies for all lanes, and the active lanes that want it.
    struct candidate {
        ir::expr start, is_chosen;
    };
    using small_array = std::vector<candidate>;

    // widen_control.cpp
    void emit(ir::stmt s) { block_->push_back(std::move(s)); }
    ir::expr hold(const ir::expr& value, const char* name = "t");
    ir::block in_block(const std::function<void()>& write);
    /// Null where all lanes are active.
    ir::expr mask() const { return regions_.empty() ? nullptr : regions_.back().mask; }
    ir::expr any_of(const ir::expr& lanes) const;
    ir::expr all_of(const ir::expr& lanes) const;
    /// Bit k of a uint for each lane k that is set.
    ir::expr bits_of(const ir::expr& lanes) const;
    void statements(const ir::block& body, std::size_t first = 0);
    void statement(const ir::stmt& s);
    void assignment(const ir::stmt& s, const ir::expr& value);
    void divergent_branch(const ir::stmt& s);
    void both_arms(const ir::stmt& s, const ir::expr& condition);
    void loop(const ir::stmt& s);
    void masked_jump(const ir::stmt& s);
    ir::block in_region(ir::action left_by, int label, bool diverges,
                        const std::function<void()>& write);
    bool loses_lanes(const ir::stmt& s) const;
    void charge(double scalar_cost, double vector_cost);

    // widen_values.cpp
    ir::type vector_type(ir::type scalar) const;
    ir::expr lane_numbers(ir::type of) const;
    ir::expr vector_variable(const ir::expr& scalar);
    /// A formula with its variables spelled out, so that it names only the lane and scalars.
    ir::expr expand(const ir::expr& formula) const;
    void define_formula(const ir::stmt& s);
    ir::expr vector(const ir::expr& e);
    ir::expr splat(const ir::expr& scalar) const;
    ir::expr blend(const ir::expr& lanes, const ir::expr& if_set, const ir::expr& otherwise) const;
    ir::expr vector_binary(const ir::expr& e);
    ir::expr vector_builtin(const ir::expr& e);
    ir::expr compare_with_lane(const ir::expr& e);

    // widen_narrowly.cpp
    ir::expr divide_integers(ir::op kind, const ir::expr& left, const ir::expr& right);
    ir::expr convert_wide(ir::type to, const ir::expr& value);
    ir::expr choose(const ir::expr& any_is_large, const ir::expr& if_large,
                    const ir::expr& if_small);

    // widen_masked.cpp
    std::vector<ir::expr> word_masks(ir::type of);
    ir::expr load_where_active(const ir::expr& start, ir::type of);
    void store_where_active(const ir::expr& start, const ir::expr& value);

    // widen_records.cpp
    /// Does the accesses from `first` on that lie side by side, and returns how many; or 0.
    std::size_t record_access(const ir::block& body, std::size_t first);
    /// The elements at `first` and after it, for lanes that are `apart` elements apart. Only the
    /// first `fields` of the last lane's are read.
    std::vector<ir::expr> load_fields(const ir::expr& first, ir::type of, std::int64_t apart,
                                      std::int64_t fields);
    void store_fields(const ir::expr& first, std::vector<ir::expr> fields);
    std::vector<ir::expr> unzip(const std::vector<ir::expr>& runs);
    std::vector<ir::expr> zip(const std::vector<ir::expr>& fields);
    /// Lane k of the result is number position(k) among the lanes of all the sources.
    ir::expr pick(const std::vector<ir::expr>& sources, const lane_map& position);
    std::int64_t block_of(const ir::expr& vector) const;
    /// As pick, but in each block by itself.
    ir::expr pick_in_blocks(const std::vector<ir::expr>& sources, const lane_map& position);
    /// Block k among all the results is number position(k) among all of `vectors`.
    std::vector<ir::expr> move_blocks(const std::vector<ir::expr>& vectors,
                                      const lane_map& position);

    // widen_rows.cpp
    /// Null unless the access is to go through a buffer.
    const row_walk* walk_of(const ir::stmt& s, const linear& offset);
    ir::expr load_along_rows(const ir::stmt& s, const row_walk& walk, const linear& offset);
    void store_along_rows(const ir::stmt& s, const row_walk& walk, const linear& offset,
                          const ir::expr& value);
    const row_buffer& buffer_of(const row_walk& walk, ir::type of);
    void move_rows(const char* helper, const row_buffer& buffer, const ir::expr& base);

    // widen_small_arrays.cpp
    std::optional<small_array> small_array_of(const ir::stmt& s, ir::type of);
    ir::expr load_by_blending(const small_array& elements, ir::type of);
    void store_by_blending(const small_array& elements, const ir::expr& value);

    // widen_memory.cpp
    void load(const ir::stmt& s);
    void load_lanes(const ir::stmt& s, const ir::expr& loaded);
    bool repeats_first_pass(const ir::stmt& load) const;
    void store(const ir::stmt& s);
    void atomic(const ir::stmt& s);
    std::optional<linear> linear_offset(const ir::stmt& s, ir::expr& holds);
    ir::expr gather(const ir::expr& base, const by_lane& offset, ir::type of) const;
    ir::expr load_linear(const ir::expr& base, const linear& offset, ir::type of);
    void store_linear(const ir::expr& base, const linear& offset, const ir::expr& value);
    ir::expr load_run(const ir::expr& start, ir::type of);
    void store_run(const ir::expr& start, const ir::expr& value);
    bool is_own_run(const ir::stmt& s, ir::type of) const;
    ir::expr load_each(const ir::stmt& s, ir::type of, bool is_unrolled);
    by_lane lanes_of(const ir::expr& vector, bool is_unrolled);
    /// With `stand_in`, the number of an active lane, idle lanes take that lane's offset.
    by_lane offsets_of(const ir::expr& offset, bool is_unrolled,
                       const ir::expr& stand_in = nullptr);
    void for_active_lanes(const std::function<ir::block(const ir::expr&)>& body);

    const tile& work_;
    const ir::variable row_;
    const shapes shapes_;
    const row_walks walks_;
    std::map<std::size_t, row_buffer> row_buffers_;
    /// What must come before all else.
    ir::block prologue_;
    widened made_;
    ir::block* block_ = nullptr;
    ir::location where_;
    std::vector<region> regions_;
    /// The innermost loop, and what is to come before it.
    const ir::stmt* loop_ = nullptr;
    ir::block* before_loop_ = nullptr;
    std::unordered_map<const ir::variable_node*, ir::expr> vectors_;
    std::unordered_map<const ir::variable_node*, ir::expr> formulas_;
    /// The mask at each variable's declaration. No lane outside it ever reads the variable.
    std::unordered_map<const ir::variable_node*, ir::expr> declared_under_;

    /// How often the current statement is guessed to run, and the totals so far.
    double scalar_frequency_ = 1;
    double vector_frequency_ = 1;
    double scalar_cost_ = 0;
    double vector_cost_ = 0;
    double largest_cost_ = 0;
};

} // namespace cleat::vectorize
