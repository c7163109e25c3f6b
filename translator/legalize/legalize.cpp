#include "legalize/legalize.hpp"

#include "ir/walk.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

void expand_assignment(function& code, const location& where, const expr& target, const expr& value,
                       block& out) {
    if (!is_array(target->of)) return out.push_back(assign(where, target, value));
    const variable index = new_temporary(int_type(), "k");
    block body;
    expand_assignment(code, where, element(target, place_of(index)),
                      element(value, place_of(index)), body);
    append(out, counted_loop(code, where, index, integer(int_type(), target->of->count),
                             std::move(body)));
}

} // namespace

void expand_array_assignments(function& code) {
    expand_statements(code.body, [&](stmt& s, block& out) {
        if (s.kind != action::assign || !is_array(s.target->of)) return out.push_back(std::move(s));
        const expr to = pin_operands(s.where, s.target, out);
        expand_assignment(code, s.where, to, pin_operands(s.where, s.operands[0], out), out);
    });
}

void shift_unsigned(function& code) {
    rewrite_nodes(code.body, [](const expr& e) {
        if (e->kind != op::shift_left || !is_integer(e->of) || !e->of->is_signed) return e;
        return convert(e->of, binary(op::shift_left,
                                     convert(integer_type(e->of->size, false), e->operands[0]),
                                     e->operands[1]));
    });
}

void number_functions(std::vector<entry>& entries) {
    std::unordered_map<const function*, std::int64_t> numbers;
    const auto numbered = [&](const expr& e) {
        if (e->kind != op::function_address) return e;
        return integer(e->of, numbers.try_emplace(e->callee, numbers.size() + 1).first->second);
    };
    for (const entry& each : entries)
        for (function* code : callees_first(*each.code))
            rewrite_nodes(code->body, [&](const expr& e) {
                // Only a table of ulong or of structs can hold one.
                if (e->named && (!is_array(e->of) || e->of->element->size >= 8))
                    for (auto& [offset, scalar] : e->named->contents) scalar = numbered(scalar);
                return numbered(e);
            });
}

} // namespace cleat::passes
