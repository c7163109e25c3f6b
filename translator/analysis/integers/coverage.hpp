// What a flattened kernel is sure to do with its arrays.
#pragma once

#include "analysis/kernel_inputs.hpp"

namespace cleat::analysis {

/// Whether, in a launch over the array's own shape, every work-item that does not fail writes the
/// whole element at its index before anything reads it, and nothing reads another element.
bool is_covered(const kernel_inputs& flat, const points_to& facts, std::size_t parameter);

/// An axis of an array that every work-item subscripts with an axis of its index.
struct certain_subscript {
    std::size_t parameter;
    int array_axis;
    int range_axis;
    ir::location where;
};

std::vector<certain_subscript> certain_subscripts(const kernel_inputs& flat);

} // namespace cleat::analysis
