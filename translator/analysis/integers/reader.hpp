// Reads integer expressions into the algebra, for comparing indices and for finding their slopes.
#pragma once

#include "analysis/integers/symbolic.hpp"
#include "analysis/usage.hpp"

namespace cleat::analysis {

/// Sums and products become polynomials. Any other part becomes an atom, unless it mentions a
/// moving variable: then there is no result. Signed arithmetic is taken not to overflow.
class integer_reader {
public:
    /// A polynomial that equals its expression only while it is within the range of a type.
    struct must_fit {
        symbolic value;
        ir::type in;
    };

    explicit integer_reader(variable_set moving_variables = {})
        : moving(std::move(moving_variables)) {}

    /// Equal to `e` while `conditions` hold, or null.
    symbolic exact(const ir::expr& e);
    /// The same, but only in the bits that the type of `e` has.
    symbolic modular(const ir::expr& e) { return read(e).value; }
    /// Null unless the conditions hold for every index that a defined program can reach.
    symbolic index(const ir::expr& e);

    /// a = slope * named + rest
    symbol_table::factored along(symbolic a, const ir::variable& named);
    bool moves(symbolic a) const;

    symbol_table symbols;
    variable_set moving;
    std::vector<must_fit> conditions;
    /// If set, a 32-bit value that may wrap is counted from its actual value where this variable is
    /// 0, so that it need only not wrap from there on.
    ir::variable anchor;

private:
    struct reading {
        symbolic value = nullptr;
        bool is_exact = false;
    };

    reading read(const ir::expr& e);
    reading read_operation(const ir::expr& e);
    symbolic anchored(symbolic value, ir::type of);
};

} // namespace cleat::analysis
