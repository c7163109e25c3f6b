// Metadata built in code, for tests that need no translator and no device.
#pragma once

#include "metadata/module.hpp"

namespace cleat::test {

using metadata::expression;

inline expression integer(std::int64_t value) { return {.integer = value}; }
inline expression real(double value) { return {.op = "real", .real = value}; }
inline expression extent(const char* array, int axis) {
    return {.op = "extent", .parameter = array, .integer = axis};
}
inline expression range(int axis) { return {.op = "range", .integer = axis}; }
inline expression apply(const char* op, std::vector<expression> operands) {
    return {op, std::move(operands)};
}
inline expression convert(const char* type, expression operand) {
    return {.op = "convert", .operands = {std::move(operand)}, .type = type};
}

inline metadata::parameter array(const char* name, const char* type, int rank,
                                 metadata::access_mode mode) {
    return {.name = name,
            .kind = metadata::parameter_kind::array,
            .type = type,
            .rank = rank,
            .mode = mode};
}

/// An indexed kernel of rank 1 that runs over its first array.
inline metadata::kernel kernel_with(std::vector<metadata::parameter> parameters) {
    metadata::kernel kernel{
        .name = "ns::sample", .entry = "sample", .where = {"sample.cpp", 3}, .range_rank = 1};
    for (const metadata::parameter& each : parameters)
        if (each.kind == metadata::parameter_kind::array && kernel.range_from.empty())
            kernel.range_from = each.name;
    kernel.parameters = std::move(parameters);
    kernel.variants = {{.name = "portable", .entry = "sample", .geometry = {{0}, {range(0)}}}};
    return kernel;
}

} // namespace cleat::test
