// Evaluates the expressions of an array_access, which stand for sets, by interval arithmetic.
#pragma once

#include "metadata/formula.hpp"

namespace cleat::metadata {

/// The integers from `low` to `high`, both included.
struct interval {
    /// An end this far out means that there is none.
    static constexpr wide_integer unbounded = wide_integer{1} << 100;

    wide_integer low = unbounded;
    wide_integer high = -unbounded;

    bool empty() const { return low > high; }
    bool operator==(const interval&) const = default;
};

interval hull(const interval& a, const interval& b);

class bounds_formula {
public:
    /// Throws formula_error for anything but integers and the operators that sets have.
    bounds_formula(const expression& source, const kernel& owner);

    /// Holds the whole set. The result for a part of a range lies within that for all of it.
    interval evaluate(const formula_inputs& inputs) const;

private:
    using binary_rule = interval (*)(const interval&, const interval&);
    enum class form : std::uint8_t { single, index, any, convert, choice, binary };

    form form_ = form::single;
    formula single_;
    int axis_ = 0;
    const scalar_type* type_ = nullptr;
    binary_rule rule_ = nullptr;
    std::vector<bounds_formula> operands_;
};

/// The translator cuts a view's subscript to its axis where nothing else bounds it. This gives a
/// set that also holds the values of subscripts that leave their axes.
expression with_stray_subscripts(expression set);

/// As operand_count(), for the expressions of an array_access.
std::optional<int> set_operand_count(std::string_view op);

} // namespace cleat::metadata
