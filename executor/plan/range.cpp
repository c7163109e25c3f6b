// The launch range, group and offset of a call, and the kernel's requirements.
#include "common/text.hpp"
#include "plan/signature.hpp"

namespace cleat::detail {
namespace {

using metadata::kernel_style;

constexpr int max_dimensions = 3;

shape leading(const shape& extents, int rank) {
    shape result;
    for (int axis = 0; axis < rank; ++axis) result.push_back(extents[axis]);
    return result;
}

std::string rank_mismatch(const char* what, const shape& given, int rank) {
    return std::string("expected ") + what + " of rank " + std::to_string(rank) + ", given " +
           to_string(given);
}

/// Lists what a condition depends on, each thing once.
void explain(const metadata::expression& condition, const metadata::kernel& kernel,
             const bound_call& call, std::vector<std::string>& facts) {
    for (const metadata::expression& operand : condition.operands)
        explain(operand, kernel, call, facts);
    const std::string& op = condition.op;
    const std::string name = "'" + condition.parameter + "'";
    const auto array = [&]() -> const bound_argument& {
        return call.arguments[find_parameter(kernel, condition.parameter)];
    };
    std::string fact;
    if (op == "extent") {
        fact = name + " has shape " + to_string(array().extents);
    } else if (op == "stride") {
        fact = name + " has strides " + to_string(array().strides);
    } else if (op == "value") {
        const bool is_whole = array().element_size == metadata::find_scalar(condition.type)->size;
        fact = (is_whole ? name
                         : "the " + condition.type + " at byte " +
                               std::to_string(condition.integer) + " of " + name) +
               " is " + to_string(metadata::formula(condition, kernel).evaluate(call));
    } else if (op == "range") {
        fact = "the range is " + to_string(call.geometry.range);
    } else if (op == "offset" && call.geometry.offset[static_cast<int>(condition.integer)] != 0) {
        fact = "the offset is " + to_string(call.geometry.offset);
    }
    if (!fact.empty() && std::ranges::count(facts, fact) == 0) facts.push_back(fact);
}

/// A grouped kernel's call as its work-items see it, with the range rounded up to whole groups.
call_over_range in_whole_groups(const bound_call& call) {
    call_over_range padded(call);
    for (int axis = 0; axis < call.geometry.group.rank(); ++axis) {
        const std::int64_t group = call.geometry.group[axis];
        if (const std::int64_t rest = call.range(axis) % group)
            padded.geometry.range[axis] += group - rest;
    }
    return padded;
}

} // namespace

shape signature::default_range(std::span<const argument> arguments, const bound_call& call) const {
    if (range_parameter_ < 0)
        refuse("no array gives the launch range, so the launch must give one");
    const shape& seen = call.arguments[range_parameter_].extents;
    const shape& passed = arguments[range_parameter_].extents;
    const int rank = kernel_->range_rank;
    if (rank == 0) {
        if (passed.rank() > max_dimensions)
            refuse(range_parameter_,
                   "its shape, " + to_string(passed) +
                       ", has more than the 3 axes of a range, so the launch must give one");
        return passed.rank() == 0 ? shape(1) : passed;
    }
    if (seen.rank() >= rank) return leading(seen, rank);
    if (passed.rank() >= rank) return leading(passed, rank);
    refuse(range_parameter_, "it gives the range: " + rank_mismatch("a shape", passed, rank));
}

void signature::bind_range(const launch& overrides, std::span<const argument> arguments,
                           bound_call& call) const {
    shape& range = call.geometry.range;
    range = overrides.range.rank() != 0 ? overrides.range : default_range(arguments, call);
    if (kernel_->range_rank != 0 && range.rank() != kernel_->range_rank)
        refuse(rank_mismatch("a range", range, kernel_->range_rank));
    if (range.rank() > max_dimensions)
        refuse("a range has at most 3 axes, given " + to_string(range));

    shape& offset = call.geometry.offset;
    offset = overrides.offset;
    if (offset.rank() == 0) offset = leading(offset, range.rank());
    if (offset.rank() != range.rank()) refuse(rank_mismatch("an offset", offset, range.rank()));

    // Leaves room to round up to whole groups and vectors.
    constexpr std::int64_t limit = std::int64_t{1} << 62;
    call.empty = std::ranges::count(range, 0) != 0;
    std::int64_t points = 1;
    for (int axis = 0; axis < range.rank(); ++axis) {
        if (range[axis] < 0) refuse("the range " + to_string(range) + " is negative");
        if (!call.empty &&
            (__builtin_mul_overflow(points, range[axis], &points) || points >= limit))
            refuse("the range " + to_string(range) + " is too large: the limit is 2^62 points");
        if (offset[axis] < 0 && kernel_->style == kernel_style::plain)
            refuse("the offset " + to_string(offset) +
                   " is negative, which OpenCL's ids cannot be");
        if (offset[axis] <= -limit || offset[axis] >= limit)
            refuse("the offset " + to_string(offset) + " is too large: the limit is 2^62");
    }
}

void signature::bind_group(const shape& requested, bound_call& call) const {
    const shape& range = call.geometry.range;
    shape& group = call.geometry.group;
    group = requested;
    if (requested.rank() != 0) {
        if (requested.rank() != range.rank())
            refuse(rank_mismatch("a group", requested, range.rank()));
        for (int axis = 0; axis < range.rank(); ++axis) {
            if (requested[axis] < 1)
                refuse("the group " + to_string(requested) + " has a size below 1");
            if (kernel_->style == kernel_style::plain && range[axis] % requested[axis] != 0)
                refuse("the group " + to_string(requested) + " does not divide the range " +
                       to_string(range) + ", and a plain kernel's range is not padded");
        }
    }
    if (kernel_->style != kernel_style::grouped) return;
    for (int axis = 0; axis < range.rank(); ++axis) {
        const std::int64_t fixed = kernel_->group[axis];
        if (requested.rank() == 0 && fixed == 0)
            refuse("its group size is cleat::dynamic, so the launch must give a group");
        if (requested.rank() == 0) group.push_back(fixed);
        if (fixed != 0 && group[axis] != fixed)
            refuse("its group size on axis " + std::to_string(axis) + " is fixed at " +
                   std::to_string(fixed) + ", given the group " + to_string(requested));
    }
}

void signature::check_requirements(const bound_call& call) const {
    for (std::size_t at = 0; at < requirements_.size(); ++at) {
        const metadata::requirement& wanted = kernel_->requirements[at];
        if (wanted.implied && call.empty) continue;
        std::vector<std::string> facts;
        try {
            if (requirements_[at].evaluate(call).is_true()) {
                if (!wanted.implied || kernel_->style != kernel_style::grouped ||
                    requirements_[at].evaluate(in_whole_groups(call)).is_true())
                    continue;
                facts.push_back("the kernel does not guard its index, and runs whole groups of " +
                                to_string(call.geometry.group));
            }
        } catch (const metadata::formula_error& failure) {
            facts.emplace_back(failure.what());
        }
        explain(wanted.condition, *kernel_, call, facts);
        refuse("requirement not met: " + wanted.text + " (" + to_string(wanted.where) + ")" +
               (facts.empty() ? "" : "; ") + join(facts, ", "));
    }
}

} // namespace cleat::detail
