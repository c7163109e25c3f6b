// Gives the expressions of a flattened kernel their symbolic values, at one point of its control.
#pragma once

#include "analysis/integers/path_facts.hpp"
#include "analysis/kernel_inputs.hpp"
#include "analysis/usage.hpp"

#include <functional>

namespace cleat::analysis {

/// What is known where control has come to.
struct control_state {
    /// By evaluator::slot. Null where a variable has no value.
    std::vector<symbolic> variables;
    /// The conditions that lead here. Those of two states that can meet contradict each other.
    std::vector<symbolic> path;
    /// Subscripts that nothing bounds but the extent of their axis.
    std::vector<std::pair<ir::expr, symbolic>> subscripts;
};

/// A pointer's value is its distance in bytes from the first element of whichever array it is in.
class evaluator {
public:
    /// Is told of each place in memory that is read, and where in its array it is.
    using load_listener = std::function<void(const ir::expr& place, symbolic position)>;

    evaluator(const kernel_inputs& flat, const points_to& pointers, load_listener on_load);

    /// Null unless `e` is an integer, a bool or a pointer.
    symbolic value(const ir::expr& e);
    symbolic condition(const ir::expr& e);
    symbolic position(const ir::expr& place);

    /// The place in control_state::variables, for a scalar that only assignments can change.
    std::optional<std::size_t> slot(const ir::variable_node* named) const;
    ir::type type_in(std::size_t slot) const { return slot_types_[slot]; }

    /// As C++ converts to an integer type.
    symbolic wrap(ir::type to, symbolic value);
    /// Equal to `value` in the bits that the type has.
    symbolic unwrap(ir::type of, symbolic value);
    /// As symbol_table::choose, but a pointer that is in no array does not count.
    symbolic choose(ir::type of, symbolic condition, symbolic if_true, symbolic if_false);

    symbol_table symbols;
    control_state now;

private:
    symbolic compute(const ir::expr& e);
    symbolic value_if(symbolic condition, const ir::expr& e);
    symbolic step_from(symbolic start, const ir::expr& count, ir::type element);
    symbolic load(const ir::expr& place);
    symbolic launch_input_at(const ir::expr& place);
    symbolic table_entry(const ir::expr& place);
    symbolic convert(const ir::expr& e);
    symbolic compare(const ir::expr& e);
    symbolic arithmetic(const ir::expr& e);
    symbolic rejoin_division(symbolic sum);
    symbolic builtin(const ir::expr& e);
    bool in_one_array(const ir::expr& first, const ir::expr& second) const;

    const kernel_inputs& flat_;
    const points_to& pointers_;
    load_listener on_load_;
    std::unordered_map<const ir::variable_node*, std::size_t> slots_;
    std::vector<ir::type> slot_types_;
    variable_set changed_;
    /// In the value of a pointer to anything but an array.
    symbolic elsewhere_ = symbols.unknown();
};

} // namespace cleat::analysis
