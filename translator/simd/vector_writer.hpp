// Writes a tile's values as vectors. A varying bool, and the set of active lanes, is an int vector
// of -1 and 0.
#pragma once

#include "simd/tile_plan.hpp"

namespace cleat::simd {

class vector_writer {
public:
    explicit vector_writer(const tile_plan& planned);

    void emit(ir::stmt s) { block_->push_back(std::move(s)); }
    void emit(ir::block more) { append(*block_, std::move(more)); }
    void set(const ir::expr& target, const ir::expr& value) { emit(assign(where, target, value)); }
    /// A new variable with this value.
    ir::expr hold(const ir::expr& value, const char* name = "t");
    /// What `write` emits.
    ir::block in_block(const std::function<void()>& write);

    ir::type vector_type(ir::type scalar) const;
    /// The vector that stands for a varying variable.
    ir::expr variable(const ir::expr& scalar);
    /// It keeps the expression's tree, so it rounds as in the portable entry.
    ir::expr value(const ir::expr& e);
    ir::expr splat(const ir::expr& scalar) const;
    ir::expr blend(const ir::expr& set, const ir::expr& if_set, const ir::expr& otherwise) const;
    /// Those of the set that are active.
    ir::expr active(const ir::expr& set) const {
        return mask ? binary(ir::op::bit_and, mask, set) : set;
    }
    ir::expr any_of(const ir::expr& set) const;
    ir::expr all_of(const ir::expr& set) const;
    /// Bit k of a uint for each lane k of the set.
    ir::expr bits_of(const ir::expr& set) const;

    const tile_plan& plan;
    const int lanes;
    /// The result, whose body has what must come before all else.
    ir::function code;
    ir::location where;
    /// The active lanes, or null for all. Wherever something can fault at least one is active, so
    /// uniform loads and divisions need no mask.
    ir::expr mask;

private:
    ir::expr lane_numbers(ir::type of) const;
    ir::expr compare_with_lane(const ir::expr& e, const lane_comparison& sides);
    /// The value of `e`, which only these lanes use.
    ir::expr value_where(const ir::expr& users, const ir::expr& e);
    /// Whether it is a choice, `&&` or `||` whose later operands may be undefined where unused.
    bool needs_lazy_value(const ir::expr& e) const;
    ir::expr lazy_value(const ir::expr& e);
    ir::expr binary_value(const ir::expr& e);
    ir::expr builtin_value(const ir::expr& e);
    ir::expr divide_integers(ir::op kind, const ir::expr& left, const ir::expr& right);
    ir::expr convert_wide(ir::type to, const ir::expr& wide);
    ir::expr by_size(const ir::expr& is_large, const ir::expr& if_any_is,
                     const ir::expr& if_none_is, const ir::expr& is_native = ir::boolean(false));

    ir::block* block_ = &code.body;
    std::unordered_map<const ir::variable_node*, ir::expr> vectors_;
};

} // namespace cleat::simd
