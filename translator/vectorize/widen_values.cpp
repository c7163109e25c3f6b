// Expressions as vectors. Each keeps its tree, so it rounds as it does in the portable entry.
#include "analysis/long_calls.hpp"
#include "vectorize/widener.hpp"

namespace cleat::vectorize {
namespace {

using namespace ir;

// In units of one scalar operation, with 32-byte registers.
double registers(type vector) { return std::max(1.0, static_cast<double>(vector->size) / 32); }

bool is_power_of_two(const expr& e) {
    return e->kind == op::integer && e->number > 0 && (e->number & (e->number - 1)) == 0;
}

} // namespace

expr swizzle(const expr& vector, const std::vector<std::int64_t>& lanes) {
    std::string text = "s";
    for (const std::int64_t lane : lanes) text += "0123456789abcdef"[lane];
    const type element = vector->of->element;
    return make({.kind = op::swizzle,
                 .of = lanes.size() == 1 ? element : vector_of(element, std::ssize(lanes)),
                 .operands = {vector},
                 .text = text});
}

type widener::vector_type(type scalar) const {
    return vector_of(is_bool(scalar) ? int_type() : scalar, work_.lanes);
}

expr widener::lane_numbers(type of) const {
    std::vector<expr> numbers;
    numbers.reserve(work_.lanes);
    for (int lane = 0; lane < work_.lanes; ++lane) numbers.push_back(integer(of, lane));
    return compose(vector_type(of), std::move(numbers));
}

expr widener::vector_variable(const expr& scalar) {
    expr& made = vectors_[scalar->named.get()];
    if (!made) made = place_of(new_temporary(vector_type(scalar->of), scalar->named->name));
    return made;
}

expr widener::expand(const expr& formula) const {
    return rewrite(formula, [&](const expr& e) {
        const auto known = formulas_.find(e->named.get());
        return known == formulas_.end() ? e : known->second;
    });
}

void widener::define_formula(const stmt& s) {
    // Its uniform parts may change before it is used, so they are taken now.
    const std::function<expr(const expr&)> freeze = [&](const expr& e) {
        if (is_literal(e)) return e;
        return shapes_.of(e) == shape::uniform ? hold(e) : map_operands(e, freeze);
    };
    const expr formula = formulas_[s.target->named.get()] = expand(freeze(s.operands[0]));
    constexpr int heaviest = 2000;
    if (formula->weight > heaviest) throw problem{where_, "its index arithmetic is too involved"};
}

expr widener::splat(const expr& scalar) const {
    return convert(vector_type(scalar->of),
                   is_bool(scalar->of) ? unary(op::negate, convert(int_type(), scalar)) : scalar);
}

expr widener::blend(const expr& lanes, const expr& if_set, const expr& otherwise) const {
    return select(convert(vector_type(integer_type(if_set->of->element->size, true)), lanes),
                  if_set, otherwise);
}

// first + lane < bound, as lane < bound - first: one comparison of ints, whatever the index type.
expr widener::compare_with_lane(const expr& e) {
    if (shapes_.of(e) != shape::formula || !e->operands[0]->of->is_signed) return nullptr;
    linearizer lines(work_);
    const auto left = lines.of(expand(e->operands[0]));
    const auto right = lines.of(expand(e->operands[1]));
    if (!left || !right || !lines.assumed.empty()) return nullptr;
    const bool is_left = is_number(left->stride, 1) && is_number(right->stride, 0);
    if (!is_left && !(is_number(right->stride, 1) && is_number(left->stride, 0))) return nullptr;

    const expr first = hold(convert(long_type(), (is_left ? left : right)->first));
    const expr bound = hold(convert(long_type(), (is_left ? right : left)->first));
    const expr apart = e->operands[0]->of->size < 8
                           ? binary(op::subtract, bound, first)
                           : builtin("sub_sat", long_type(), {bound, first});
    const expr near =
        builtin("clamp", long_type(), {apart, long_value(-1), long_value(work_.lanes)});
    const expr gap = splat(convert(int_type(), near));
    charge(1, 5);
    return is_left ? binary(e->kind, lane_numbers(int_type()), gap)
                   : binary(e->kind, gap, lane_numbers(int_type()));
}

expr widener::vector_binary(const expr& e) {
    const expr& first = e->operands[0];
    const expr& second = e->operands[1];
    if (is_comparison(e->kind))
        if (expr simple = compare_with_lane(e)) return simple;
    expr left = vector(first);
    const bool shifts = e->kind == op::shift_left || e->kind == op::shift_right;
    expr right = shifts && shapes_.of(second) == shape::uniform ? convert(first->of, second)
                                                                : convert(left->of, vector(second));

    const double width = registers(left->of);
    if (e->kind == op::divide || e->kind == op::remainder) {
        if (is_integer(e->of) && mask() && !(is_literal(second) && second->number > 0))
            right = blend(mask(), right, integer(right->of, 1));
        if (is_integer(e->of) && !is_literal(second)) return divide_integers(e->kind, left, right);
        if (is_power_of_two(second))
            charge(1, width);
        else
            charge(is_literal(second) ? 3 : 6,
                   is_integer(e->of) && e->of->size == 8 ? 5.0 * work_.lanes : 6 * width);
    } else {
        charge(1, e->kind == op::multiply && is_integer(e->of) && e->of->size == 8 ? 6 * width
                                                                                   : width);
    }
    if (e->kind == op::logical_and || e->kind == op::logical_or)
        return binary(e->kind == op::logical_and ? op::bit_and : op::bit_or, left, right);
    if (!is_comparison(e->kind)) return binary(e->kind, left, right);
    // True is -1 in a vector, which would turn the order of bools around.
    if (is_bool(first->of)) std::swap(left, right);
    return convert(vector_type(bool_type()), binary(e->kind, left, right));
}

expr widener::vector_builtin(const expr& e) {
    std::vector<expr> arguments;
    arguments.reserve(e->operands.size());
    for (const expr& operand : e->operands) arguments.push_back(vector(operand));
    const type of = vector_type(e->of);
    if (e->text.starts_with("is") || e->text == "signbit") {
        charge(2, 3 * registers(of));
        const type result = vector_type(integer_type(e->operands[0]->of->size, true));
        return unary(op::negate, convert(of, builtin(e->text, result, std::move(arguments))));
    }
    if (e->text == "abs" && e->operands[0]->of->is_signed) {
        // Some drivers' own works on two lanes at a time.
        charge(1, registers(of));
        const expr x = hold(arguments[0]);
        return select(binary(op::less, x, 0), unary(op::negate, reinterpret(of, x)),
                      reinterpret(of, x));
    }
    if (!e->text.starts_with("cleat_")) {
        const double cost = analysis::is_long_call(e) ? 30 : (e->text == "sqrt" ? 6 : 2);
        charge(cost, 1.5 * cost * registers(of));
        return builtin(e->text, of, std::move(arguments));
    }
    charge(4, 6.0 * work_.lanes);
    const expr all = hold(arguments[0]);
    std::vector<expr> results;
    results.reserve(work_.lanes);
    for (int lane = 0; lane < work_.lanes; ++lane)
        results.push_back(builtin(e->text, e->of, {swizzle(all, {lane})}));
    return compose(of, std::move(results));
}

expr widener::vector(const expr& e) {
    const shape is = shapes_.of(e);
    if (is == shape::uniform) return splat(e);
    if (e->named == work_.lane) return lane_numbers(e->of);
    if (e->named) return is == shape::formula ? vector(expand(e)) : vector_variable(e);
    if (is_binary(e->kind)) return vector_binary(e);
    if (e->kind == op::builtin) return vector_builtin(e);

    const type of = vector_type(e->of);
    const expr first = e->kind == op::select ? nullptr : vector(e->operands[0]);
    const type from = e->operands[0]->of;
    if (e->kind == op::convert && is_floating(from) != is_floating(e->of) &&
        (is_floating(from) ? e->of : from)->size == 8)
        return convert_wide(of, first);
    charge(e->kind == op::convert && !is_floating(from) && !is_floating(e->of) ? 0.25 : 1,
           registers(of));
    switch (e->kind) {
    case op::convert: return convert(of, is_bool(from) ? unary(op::negate, first) : first);
    case op::reinterpret: return reinterpret(of, first);
    case op::logical_not: return unary(op::bit_not, first);
    case op::negate:
    case op::bit_not: return unary(e->kind, first);
    case op::mul_add: {
        charge(1, registers(of));
        const expr second = vector(e->operands[1]);
        return mul_add(first, second, vector(e->operands[2]));
    }
    case op::select: {
        const bool is_uniform = shapes_.of(e->operands[0]) == shape::uniform;
        const expr condition = is_uniform ? e->operands[0] : vector(e->operands[0]);
        const expr if_true = vector(e->operands[1]);
        const expr if_false = vector(e->operands[2]);
        return is_uniform ? select(condition, if_true, if_false)
                          : blend(condition, if_true, if_false);
    }
    default: throw problem{where_, "it has an operation with no vector form"};
    }
}

} // namespace cleat::vectorize
