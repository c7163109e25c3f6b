// Replaces variables by the expressions that gave them their values.
#pragma once

#include "analysis/usage.hpp"

namespace cleat::analysis {

/// For any point of a function: the variables that are assigned exactly once, as far as they depend
/// only on parameters that never change.
class definitions {
public:
    explicit definitions(const ir::function& code);

    /// Treats one more variable as such a parameter.
    void keep(const ir::variable& named) { resolved_[named.get()] = ir::place_of(named); }

    /// Null if `e` depends on memory or on a variable that changes.
    ir::expr resolve(const ir::expr& e);

private:
    std::unordered_map<const ir::variable_node*, ir::expr> assigned_;
    std::unordered_map<const ir::variable_node*, ir::expr> resolved_;
};

/// For one point, as a pass goes through the statements in order: what integers, bools and pointers
/// hold there. The pass calls `forget` on entering a loop and on leaving any block.
class current_values {
public:
    explicit current_values(const ir::function& code) : uses_(code) {}

    /// In terms of the variables whose values are not known.
    ir::expr resolve(const ir::expr& e) const;
    /// Notes what a statement has done.
    void pass(const ir::stmt& s);
    void set(const ir::variable_node* named, const ir::expr& resolved);
    /// Of all that `s` assigns to.
    void forget(const ir::stmt& s);

    usage& uses() { return uses_; }

private:
    usage uses_;
    std::unordered_map<const ir::variable_node*, ir::expr> values_;
    /// All that some value has been in terms of.
    variable_set mentioned_;
};

} // namespace cleat::analysis
