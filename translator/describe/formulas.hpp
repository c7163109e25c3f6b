// Builds the metadata's expressions, which the host evaluates before a launch.
#pragma once

#include "analysis/kernel_inputs.hpp"

namespace cleat::passes {

using formula = metadata::expression;

inline formula number(std::int64_t value) { return {.integer = value}; }
inline formula of_launch(std::string what, int axis) {
    return {.op = std::move(what), .integer = axis};
}
inline formula of_array(std::string what, std::string parameter, int axis = 0) {
    return {.op = std::move(what), .parameter = std::move(parameter), .integer = axis};
}
inline formula operation(std::string op, std::vector<formula> operands) {
    return {.op = std::move(op), .operands = std::move(operands)};
}
/// One or more operands with an operator between them, each only once.
formula joined(const std::string& op, const std::vector<formula>& operands);
/// One past the last index of the launch.
inline formula range_end(int axis) {
    return operation("+", {of_launch("offset", axis), of_launch("range", axis)});
}

/// `e`, if it is made only of extents, strides, value parameters and operators.
std::optional<formula> to_formula(const ir::expr& e, const analysis::kernel_inputs& inputs);

} // namespace cleat::passes
