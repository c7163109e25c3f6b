// Leaves, places and pointers.
#include "ir/build.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

namespace cleat::ir {
namespace {

// A choice between two addresses. Pushing operations into its arms is what turns the reference
// that std::max returns into a choice between two values.
bool is_address_choice(const expr& e) { return e->kind == op::select && is_pointer(e->of); }

// GNU C++ has structs without a size.
bool takes_no_room(type of) { return is_aggregate(of) && of->size == 0; }

// <random> sizes its distributions with long double logarithms of constants.
expr fold_long_double(builtin_id called, const std::vector<expr>& arguments) {
    if (arguments.size() != 1 || arguments[0]->kind != op::real || arguments[0]->of->size <= 8)
        return nullptr;
    const type of = arguments[0]->of;
    const long double x = arguments[0]->real;
    if (called == fn::log) return real(of, std::log(x));
    if (called == fn::log2) return real(of, std::log2(x));
    if (called == fn::sqrt) return real(of, std::sqrt(x));
    if (called == fn::fabs) return real(of, std::fabs(x));
    return nullptr;
}

} // namespace

variable new_variable(std::string name, type of) {
    // Passes key their tables by address, so no address may be used twice.
    static auto& all = *new std::deque<variable_node>;
    return {variable(), &all.emplace_back(variable_node{.name = std::move(name), .of = of})};
}

variable new_temporary(type of, std::string name) {
    variable made = new_variable(std::move(name), of);
    made->is_temporary = true;
    return made;
}

expr make(expr_node node) {
    constexpr int heaviest = 1 << 24;
    node.weight = 1;
    for (const expr& operand : node.operands)
        node.weight = std::min(heaviest, node.weight + operand->weight);
    return std::make_shared<const expr_node>(std::move(node));
}

expr integer(type of, std::int64_t value) {
    if (is_vector(of)) return convert(of, integer(of->element, value));
    if (is_floating(of)) return real(of, static_cast<long double>(value));
    if (is_bool(of)) {
        value = value != 0 ? 1 : 0;
    } else if (of->size < 8) {
        const std::int64_t unused = 64 - 8 * of->size;
        const std::uint64_t top = static_cast<std::uint64_t>(value) << unused;
        value = of->is_signed ? static_cast<std::int64_t>(top) >> unused
                              : static_cast<std::int64_t>(top >> unused);
    }
    return make({.kind = op::integer, .of = of, .number = value});
}

expr real(type of, long double value) {
    if (of->size == 4) value = static_cast<float>(value);
    if (of->size == 8) value = static_cast<double>(value);
    return make({.kind = op::real, .of = of, .real = value});
}

expr boolean(bool value) { return integer(bool_type(), value ? 1 : 0); }

expr zero(type of) {
    return is_aggregate(of) ? make({.kind = op::zero, .of = of}) : integer(of, 0);
}

expr function_address(function* callee) {
    return make({.kind = op::function_address, .of = ulong_type(), .callee = callee});
}

expr verbatim(type of, std::string text) {
    return make({.kind = op::verbatim, .of = of, .text = std::move(text)});
}

expr place_of(const variable& named) {
    return make({.kind = op::variable, .of = named->of, .named = named});
}

expr deref(const expr& pointer) {
    if (pointer->kind == op::address) return pointer->operands[0];
    return make({.kind = op::deref, .of = pointer->of->element, .operands = {pointer}});
}

expr member(const expr& whole, std::int64_t offset, type of) {
    if (offset == 0 && whole->of == of) return whole;
    if (whole->kind == op::zero) return zero(of);
    if (whole->kind == op::select)
        return select(whole->operands[0], member(whole->operands[1], offset, of),
                      member(whole->operands[2], offset, of));
    if (whole->kind == op::member) {
        const expr& outer = whole->operands[0];
        if (find_path(outer->of, whole->number + offset, of))
            return member(outer, whole->number + offset, of);
    }
    return make({.kind = op::member, .of = of, .operands = {whole}, .number = offset});
}

expr element(const expr& array, const expr& index) {
    const type of = array->of->element;
    if (array->kind == op::zero) return zero(of);
    if (takes_no_room(of) && !is_number(index, 0)) return element(array, long_value(0));
    // An array that is only a view of what a pointer points to: p[i], not (*(T(*)[n])p)[i].
    if (array->kind == op::member && array->number == 0) {
        const expr& first = array->operands[0];
        if (first->kind == op::deref && first->of == of)
            return deref(pointer_add(first->operands[0], index));
    }
    return make({.kind = op::element, .of = of, .operands = {array, index}});
}

expr address(const expr& place, space where) {
    if (place->kind == op::deref) return place->operands[0];
    const expr& root = root_of(place);
    if (root->kind == op::deref) where = root->operands[0]->of->where;
    return make({.kind = op::address, .of = pointer_to(place->of, where), .operands = {place}});
}

expr pointer_add(const expr& pointer, const expr& count) {
    if (is_number(count, 0) || takes_no_room(pointer->of->element)) return pointer;
    const auto plus_count = [&](const expr& index) {
        if (is_number(index, 0)) return count;
        return binary(op::add, convert(long_type(), index), convert(long_type(), count));
    };
    if (pointer->kind == op::advance)
        return pointer_add(pointer->operands[0], plus_count(pointer->operands[1]));
    if (pointer->kind == op::address && pointer->operands[0]->kind == op::element) {
        const expr& item = pointer->operands[0];
        return address(element(item->operands[0], plus_count(item->operands[1])),
                       pointer->of->where);
    }
    return make({.kind = op::advance, .of = pointer->of, .operands = {pointer, count}});
}

expr pointer_difference(const expr& last, const expr& first) {
    if (same(last, first)) return long_value(0);
    const auto split = [](const expr& p) -> std::pair<expr, expr> {
        if (p->kind == op::advance) return {p->operands[0], p->operands[1]};
        if (p->kind == op::address && p->operands[0]->kind == op::element)
            return {p->operands[0]->operands[0], p->operands[0]->operands[1]};
        return {p, long_value(0)};
    };
    const auto [last_base, last_index] = split(last);
    const auto [first_base, first_index] = split(first);
    if (same(last_base, first_base))
        return binary(op::subtract, convert(long_type(), last_index),
                      convert(long_type(), first_index));
    return make({.kind = op::distance, .of = long_type(), .operands = {last, first}});
}

expr builtin(builtin_id called, type of, std::vector<expr> arguments) {
    if (expr folded = fold_long_double(called, arguments)) return folded;
    return make(
        {.kind = op::builtin, .of = of, .operands = std::move(arguments), .called = called});
}

expr compose(type of, std::vector<expr> parts) {
    return make({.kind = op::compose, .of = of, .operands = std::move(parts)});
}

expr swizzle(const expr& vector, const std::vector<std::int64_t>& lanes) {
    std::string text = "s";
    for (const std::int64_t lane : lanes) text += "0123456789abcdef"[lane];
    const type element = vector->of->element;
    return make({.kind = op::swizzle,
                 .of = lanes.size() == 1 ? element : vector_of(element, std::ssize(lanes)),
                 .operands = {vector},
                 .text = text});
}

expr rebuild(const expr& original, std::vector<expr> operands) {
    switch (original->kind) {
    case op::deref: return deref(operands[0]);
    case op::member: return member(operands[0], original->number, original->of);
    case op::element: return element(operands[0], operands[1]);
    case op::address: {
        // &(c ? *p : *q).x, as a choice of addresses.
        const expr& root = root_of(operands[0]);
        const auto offset = offset_in_root(operands[0]);
        if (root->kind != op::deref || !is_address_choice(root->operands[0]) || !offset)
            return address(operands[0], original->of->where);
        const auto& choice = root->operands[0]->operands;
        const auto arm = [&](const expr& p) {
            return address(member(deref(p), *offset, operands[0]->of), original->of->where);
        };
        return select(choice[0], arm(choice[1]), arm(choice[2]));
    }
    case op::advance: return pointer_add(operands[0], operands[1]);
    case op::distance: return pointer_difference(operands[0], operands[1]);
    case op::convert: return convert(original->of, operands[0]);
    case op::reinterpret: return reinterpret(original->of, operands[0]);
    case op::negate:
    case op::bit_not:
    case op::logical_not: return unary(original->kind, operands[0]);
    case op::select: return select(operands[0], operands[1], operands[2]);
    case op::builtin: return builtin(original->called, original->of, std::move(operands));
    default: break;
    }
    if (is_binary(original->kind)) return binary(original->kind, operands[0], operands[1]);
    expr_node copy = *original;
    copy.operands = std::move(operands);
    return make(std::move(copy));
}

} // namespace cleat::ir
