#include "analysis/integers/reader.hpp"

namespace cleat::analysis {

using namespace ir;

symbolic integer_reader::exact(const expr& e) {
    auto [value, is_exact] = read(e);
    if (!value || is_exact) return value;
    if (anchor && e->of->size == 4) value = anchored(value, e->of);
    if (value) conditions.push_back({value, e->of});
    return value;
}

symbolic integer_reader::index(const expr& e) {
    conditions.clear();
    const symbolic value = e ? exact(e) : nullptr;
    // An int that lost bits would pass through negative indices first.
    const auto keeps_index = [](const must_fit& each) {
        return each.in->size == 8 || each.in == int_type();
    };
    return std::ranges::all_of(conditions, keeps_index) ? value : nullptr;
}

symbol_table::factored integer_reader::along(symbolic a, const variable& named) {
    return symbols.factor_out(a, *newest_atom(symbols.stand_for(place_of(named))));
}

bool integer_reader::moves(symbolic a) const {
    return std::ranges::any_of(
        atoms_in(a), [&](atom part) { return moving.contains(symbols[part].source->named.get()); });
}

symbolic integer_reader::anchored(symbolic value, type of) {
    const auto [slope, rest] = along(value, anchor);
    if (moves(slope) || moves(rest)) return nullptr;
    if (as_constant(slope) && atoms_in(rest).size() <= 1) return value;
    const auto wrapped = [&](symbolic part, type to) {
        const expr actual = convert(to, symbols.to_expr(part, uint_type()));
        return is_literal(actual) ? symbols.constant(actual->number) : symbols.stand_for(actual);
    };
    return symbols.add(wrapped(rest, of), symbols.multiply(wrapped(slope, int_type()),
                                                           symbols.stand_for(place_of(anchor))));
}

integer_reader::reading integer_reader::read(const expr& e) {
    if (!is_integer(e->of)) return {};
    // A literal is taken with a sign, so that adding 0xffffffff is subtracting 1.
    if (e->kind == op::integer && e->number != INT64_MIN) {
        const std::int64_t value = convert(integer_type(e->of->size, true), e)->number;
        return {symbols.constant(value), value >= 0 || e->of->is_signed};
    }
    const bool is_fixed = !mentions_any(e, moving);
    const std::size_t known = conditions.size();
    const reading found = e->named ? reading() : read_operation(e);
    // Past its limits the algebra gives an unknown, which no expression stands for.
    const bool is_whole = found.value && std::ranges::all_of(atoms_in(found.value), [&](atom part) {
                              return bool(symbols[part].source);
                          });
    // What is fixed can stand as it is, which needs no condition.
    const bool is_free = conditions.size() == known && (found.is_exact || e->of->size == 8);
    if (is_whole && (!is_fixed || is_free)) return found;
    conditions.resize(known);
    return is_fixed || e->named ? reading{symbols.stand_for(e), e->of != ulong_type()} : reading();
}

integer_reader::reading integer_reader::read_operation(const expr& e) {
    const type of = e->of;
    if (e->kind == op::convert) {
        const type from = e->operands[0]->of;
        if (from->size >= of->size) return {read(e->operands[0]).value, false};
        return {exact(e->operands[0]), of->is_signed || !from->is_signed};
    }
    const bool is_choice =
        e->kind == op::select && mentions_any(e, moving) && !mentions_any(e->operands[0], moving);
    const bool is_shift = e->kind == op::shift_left && is_literal(e->operands[1]) &&
                          e->operands[1]->number >= 0 && e->operands[1]->number <= 16;
    if (!is_choice && !is_shift && e->kind != op::negate && e->kind != op::add &&
        e->kind != op::subtract && e->kind != op::multiply)
        return {};
    const reading left = e->kind == op::negate ? reading{symbols.constant(0), true}
                                               : read(e->operands[is_choice ? 1 : 0]);
    const reading right = left.value ? read(e->operands.back()) : reading();
    if (!right.value) return {};
    const bool is_exact =
        left.is_exact && right.is_exact && (is_choice || (of->is_signed && of->size >= 4));
    switch (e->kind) {
    case op::add: return {symbols.add(left.value, right.value), is_exact};
    case op::multiply: return {symbols.multiply(left.value, right.value), is_exact};
    // Unlike a product, a shift of a signed number may wrap.
    case op::shift_left:
        return {symbols.multiply(left.value,
                                 symbols.constant(std::int64_t{1} << e->operands[1]->number)),
                false};
    case op::select: {
        const symbolic is_first = symbols.stand_for(convert(int_type(), e->operands[0]));
        return {symbols.add(right.value,
                            symbols.multiply(is_first, symbols.subtract(left.value, right.value))),
                is_exact};
    }
    default: return {symbols.subtract(left.value, right.value), is_exact};
    }
}

} // namespace cleat::analysis
