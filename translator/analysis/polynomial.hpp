// Integer expressions in a normal form, for telling whether two indices are the same.
#pragma once

#include "analysis/usage.hpp"

#include <map>

namespace cleat::analysis {

/// Replaces variables that are assigned exactly once by their values, as far as those depend only
/// on parameters that never change.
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

/// Coefficients, by the sorted variables of their terms.
using polynomial = std::map<std::vector<const ir::variable_node*>, std::int64_t>;

/// Nothing if `e` is not made of sums and products that cannot wrap in a defined program.
std::optional<polynomial> to_polynomial(const ir::expr& e);

/// Whether converting between these integer types keeps every value that an index can have.
bool keeps_index(ir::type to, ir::type from);

} // namespace cleat::analysis
