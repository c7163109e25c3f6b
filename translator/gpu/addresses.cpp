#include "gpu/addresses.hpp"

namespace cleat::gpu {
namespace {

using namespace ir;
using analysis::symbolic;

bool is_wide_integer(type of) { return is_integer(of) && of->size >= 4; }

/// An operation whose low 32 bits depend only on those of its operands.
bool is_linear(const expr& e) {
    if (!is_wide_integer(e->of)) return false;
    if (e->kind == op::convert) return is_wide_integer(e->operands[0]->of);
    if (e->kind == op::shift_left)
        return is_literal(e->operands[1]) && e->operands[1]->number >= 0 &&
               e->operands[1]->number <= 16;
    return e->kind == op::add || e->kind == op::subtract || e->kind == op::multiply;
}

std::int64_t constant_term(symbolic value) { return value->contains({}) ? value->at({}) : 0; }

} // namespace

symbolic address_reader::low_bits(const expr& e) {
    analysis::symbol_table& table = symbols();
    if (is_literal(e)) return table.constant(static_cast<std::int32_t>(e->number));
    if (!is_linear(e)) return table.stand_for(e);
    const symbolic left = low_bits(e->operands[0]);
    if (e->kind == op::convert) return left;
    const symbolic right = e->kind == op::shift_left ? table.constant(1 << e->operands[1]->number)
                                                     : low_bits(e->operands[1]);
    const symbolic result = e->kind == op::add || e->kind == op::subtract
                                ? table.add(left, right, e->kind == op::add ? 1 : -1)
                                : table.multiply(left, right);
    // Past its limits the algebra gives an unknown. Large numbers would overflow later on.
    const bool is_usable = std::ranges::all_of(*result, [&](const auto& term) {
        return std::abs(term.second) <= 1 << 28 &&
               std::ranges::all_of(term.first,
                                   [&](analysis::atom part) { return bool(table[part].source); });
    });
    return is_usable ? result : table.stand_for(e);
}

address address_reader::read(const stmt& access) {
    analysis::symbol_table& table = symbols();
    const variable_node* array = tiling::array_of_access(access);
    type unit = array ? array->of->element : tiling::accessed_type(access);
    const symbolic whole = reader_.modular(resolve(access.operands[1]));
    const std::int64_t constant = constant_term(whole);
    const symbolic rest = table.subtract(whole, table.constant(constant));
    if (unit->size == 0 || !table.divide_exactly(rest, unit->size)) unit = byte_type();

    const std::int64_t within = (constant % unit->size + unit->size) % unit->size;
    const expr exact = table.to_expr(table.add(table.divide_exactly(rest, unit->size),
                                               table.constant((constant - within) / unit->size)));
    const symbolic index = low_bits(exact);
    const symbolic moving = table.subtract(index, table.constant(constant_term(index)));
    return {array,
            unit,
            exact,
            index,
            table.multiply(moving, table.constant(unit->size)),
            constant_term(index) * unit->size + within};
}

// Any other value is left to its variable, which keeps the addresses short.
void address_reader::pass(const stmt& s) {
    if (s.kind == action::assign && (s.operands[0]->operands.empty() || is_linear(s.operands[0])))
        values_.pass(s);
    else
        values_.forget(s);
}

void address_reader::leave(const block& inner) {
    for (const stmt& done : inner) values_.forget(done);
}

bool address_reader::mentions_any(symbolic value, const analysis::variable_set& variables) const {
    return !variables.empty() &&
           std::ranges::any_of(analysis::atoms_in(value), [&](analysis::atom part) {
               return analysis::mentions_any(reader_.symbols[part].source, variables);
           });
}

std::optional<std::int64_t> address_reader::slope(symbolic value, const variable& named) {
    const auto [factor, rest] = reader_.along(value, named);
    return mentions_any(rest, {named.get()}) ? std::nullopt : analysis::as_constant(factor);
}

analysis::variable_set arrays_written(const block& body) {
    analysis::variable_set written;
    visit_statements(body, [&](const stmt& s) {
        if (s.kind == action::store || s.kind == action::atomic)
            written.insert(tiling::array_of_access(s));
    });
    return written;
}

} // namespace cleat::gpu
