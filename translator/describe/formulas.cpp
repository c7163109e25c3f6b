#include "describe/formulas.hpp"

#include <cmath>

namespace cleat::passes {
namespace {

using namespace ir;
using role = launch_input::role;

formula converted(type to, formula value) {
    return {.op = "convert", .operands = {std::move(value)}, .type = describe(to)};
}

bool is_never_negative(const formula& f) {
    if (f.op == "+" || f.op == "*" || f.op == "/" || f.op == "%")
        return std::ranges::all_of(f.operands, is_never_negative);
    if (f.op == "value") return f.type.starts_with('u');
    return f.op == "extent" || (f.op == "integer" && f.integer >= 0);
}

// A needless conversion would hide an equality from the command line, which sizes arrays by them.
formula convert_formula(type to, type from, formula value) {
    const bool keeps_value =
        is_integer(to) && !is_floating(from) &&
        (to->is_signed ? to->size > from->size || (from->is_signed && to->size == from->size) ||
                             (to->size == 8 && value.op == "extent")
                       : to->size >= from->size && is_never_negative(value));
    return keeps_value ? value : converted(to, std::move(value));
}

std::optional<formula> leaf_formula(const expr& place, const analysis::kernel_inputs& inputs) {
    const launch_input* input = inputs.meaning(variable_of(place));
    const auto offset = offset_in_root(place);
    if (!input || !offset || input->what > role::stride || input->what == role::data ||
        is_aggregate(place->of))
        return std::nullopt;
    const std::string& name = inputs.kernel.description.parameters[input->parameter].name;
    if (input->what != role::value)
        return of_array(input->what == role::extent ? "extent" : "stride", name, input->axis);
    return formula{
        .op = "value", .parameter = name, .type = describe(place->of), .integer = *offset};
}

} // namespace

formula joined(const std::string& op, const std::vector<formula>& operands) {
    std::vector<formula> level;
    for (const formula& each : operands)
        if (std::ranges::count(level, each) == 0) level.push_back(each);
    // In pairs, since readers limit how deeply a formula may nest.
    while (level.size() > 1)
        for (auto pair = level.begin(); level.end() - pair > 1; pair = level.erase(pair + 1))
            *pair = operation(op, {pair[0], pair[1]});
    return level.at(0);
}

std::optional<formula> to_formula(const expr& e, const analysis::kernel_inputs& inputs) {
    if (!e || is_pointer(e->of)) return std::nullopt;
    if (e->kind == op::integer)
        return e->of->is_signed || e->number >= 0 ? number(e->number)
                                                  : converted(e->of, number(e->number));
    if (e->kind == op::real) {
        const auto value = static_cast<double>(e->real);
        if (std::isfinite(value)) return formula{.op = "real", .real = value};
        return std::nullopt;
    }
    if (is_place(e)) return leaf_formula(e, inputs);

    std::vector<formula> operands;
    for (const expr& operand : e->operands) {
        std::optional<formula> part = to_formula(operand, inputs);
        if (!part) return std::nullopt;
        operands.push_back(std::move(*part));
    }
    formula result;
    switch (e->kind) {
    case op::convert: return convert_formula(e->of, e->operands[0]->of, std::move(operands[0]));
    case op::select: return operation("?:", std::move(operands));
    case op::logical_not: return operation("!", std::move(operands));
    case op::negate: result = operation("-", {number(0), operands[0]}); break;
    case op::bit_not: result = operation("-", {number(-1), operands[0]}); break;
    case op::mul_add:
        return to_formula(
            binary(op::add, binary(op::multiply, e->operands[0], e->operands[1]), e->operands[2]),
            inputs);
    case op::builtin:
        if (e->called == fn::isnan) return operation("!=", {operands[0], operands[0]});
        if (e->called == fn::isfinite)
            return operation("==", {operation("-", {operands[0], operands[0]}), number(0)});
        if (e->called != fn::abs && e->called != fn::fabs) return std::nullopt;
        return operation("max", {operands[0], operation("-", {number(0), operands[0]})});
    default:
        if (!is_binary(e->kind)) return std::nullopt;
        result = operation(token_of(e->kind), std::move(operands));
    }
    const bool wraps = is_integer(e->of) &&
                       ((!e->of->is_signed && !(e->of->size == 8 && is_never_negative(result))) ||
                        e->kind == op::shift_left);
    return wraps || e->of == floating_type(4) ? converted(e->of, std::move(result)) : result;
}

} // namespace cleat::passes
