#include "vectorize/ownership.hpp"

namespace cleat::vectorize {
namespace {

using namespace ir;
using passes::formula;
using passes::operation;

bool is_index(const expr& e, const analysis::kernel_inputs& inputs) {
    const launch_input* input = inputs.meaning(e->named.get());
    return input && input->what == launch_input::role::global_index;
}

/// Whether it is made of sums and products, none of which multiplies one index by another.
bool is_linear(const expr& atom, const analysis::kernel_inputs& inputs) {
    const auto has_index = [&](const expr& tree) {
        return any_node(tree, [&](const expr& e) { return is_index(e, inputs); });
    };
    return !any_node(atom, [&](const expr& e) {
        if (e->kind == op::multiply) return std::ranges::all_of(e->operands, has_index);
        return !e->named && e->kind != op::add && e->kind != op::convert && e->kind != op::integer;
    });
}

/// The bytes from one row to the next along `index`.
std::optional<formula> pitch_along(const variable& index, affine start,
                                   const analysis::kernel_inputs& inputs) {
    std::erase_if(start.terms,
                  [&](const affine::term& each) { return !mentions(each.atom, index.get()); });
    const auto is_product = [](const affine::term& each) {
        return each.atom->kind == op::multiply;
    };
    if (std::ranges::none_of(start.terms, is_product)) return std::nullopt;
    const auto at_row = [&](std::int64_t row) {
        return start.evaluate([&](const expr& atom) {
            return rewrite(atom, [&](const expr& e) {
                return is_index(e, inputs) ? integer(e->of, e->named == index ? row : 0) : e;
            });
        });
    };
    return passes::to_formula(binary(op::subtract, at_row(1), at_row(0)), inputs);
}

} // namespace

std::optional<std::vector<formula>>
conditions_for_own_records(const affine& start, std::int64_t stride,
                           const analysis::kernel_inputs& inputs, int lane_axis) {
    const auto is_linear_term = [&](const affine::term& each) {
        return is_linear(each.atom, inputs);
    };
    if (start.factor_of(inputs.index(lane_axis)) != stride ||
        !std::ranges::all_of(start.terms, is_linear_term))
        return std::nullopt;

    const auto spans = [](const formula& pitch, const formula& inner_pitch, int inner_axis) {
        return operation(
            ">=", {pitch, operation("*", {inner_pitch, passes::of_launch("range", inner_axis)})});
    };
    std::vector<formula> pitches;
    std::vector<formula> conditions;
    for (int axis = 0; axis < lane_axis; ++axis) {
        const auto pitch = pitch_along(inputs.index(axis), start, inputs);
        if (!pitch) return std::nullopt;
        pitches.push_back(*pitch);
        conditions.push_back(spans(*pitch, passes::number(stride), lane_axis));
    }
    if (lane_axis == 2)
        conditions.push_back(
            operation("||", {spans(pitches[0], pitches[1], 1), spans(pitches[1], pitches[0], 0)}));
    return conditions;
}

} // namespace cleat::vectorize
