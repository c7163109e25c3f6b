#include "legalize/lower_printing.hpp"

#include "ir/walk.hpp"

#include <array>

namespace cleat::passes {
namespace {

using namespace ir;
using metadata::kernel_style;

/// The row-major position that two of OpenCL's work-item functions give.
expr position(builtin_id id, builtin_id size, kernel_style style) {
    expr sum = zero(ulong_type());
    for (const int dimension :
         style == kernel_style::plain ? std::array{0, 1, 2} : std::array{2, 1, 0}) {
        sum = binary(op::add, binary(op::multiply, sum, ask_launch(size, dimension)),
                     ask_launch(id, dimension));
    }
    return sum;
}

expr pair_of(const expr& high, const expr& low) {
    return binary(op::bit_or, binary(op::shift_left, high, 32), low);
}

expr place_in_order(kernel_style style, bool has_barriers) {
    if (style != kernel_style::grouped && !has_barriers)
        return position(fn::global_id, fn::global_size, style);
    return pair_of(position(fn::group_id, fn::group_count, style),
                   position(fn::local_id, fn::local_size, style));
}

expr item_variable(const char* name) {
    const variable made = new_variable(name, ulong_type());
    made->kept = storage::item;
    return place_of(made);
}

struct recorder {
    std::vector<std::string>& tables;
    expr order;
    expr barriers_passed;

    /// Texts are verbatim operands, and all others are words already.
    expr word_for(const expr& operand) const {
        if (operand->kind != op::verbatim) return operand;
        auto known = std::ranges::find(tables, operand->text);
        if (known == tables.end()) known = tables.insert(known, operand->text);
        return integer(ulong_type(), known - tables.begin());
    }

    void append_record(const stmt& s, const expr& output, block& out) const {
        std::vector<expr> words{pair_of(barriers_passed, word_for(s.operands[0])), order};
        for (std::size_t k = 1; k < s.operands.size(); ++k)
            words.push_back(word_for(s.operands[k]));
        const expr start = place_of(new_temporary(long_type(), "record"));
        out.push_back(effect(s.where, start, fn::reserve_output,
                             {output, integer(uint_type(), std::ssize(words))}));
        block filling;
        for (const expr& word : words)
            filling.push_back(assign(
                s.where, deref(pointer_add(output, binary(op::add, start, std::ssize(filling)))),
                word));
        out.push_back(branch(s.where, convert(bool_type(), start), std::move(filling)));
    }
};

} // namespace

void lower_printing(entry& entry, kernel_style style, std::vector<std::string>& tables) {
    function& root = *entry.code;
    const std::vector<function*> functions = callees_first(root);
    std::unordered_map<const function*, expr> outputs;
    bool has_barriers = false;
    for (function* code : functions) {
        has_barriers = has_barriers || contains(code->body, action::barrier);
        if (any_statement(code->body, [&](const stmt& s) {
                return s.kind == action::print || outputs.contains(s.callee);
            }))
            outputs[code] = place_of(
                code->parameters.emplace_back(new_variable("output", pointer_to(ulong_type()))));
    }
    if (outputs.empty()) return;
    entry.description.arguments.push_back({.role = metadata::argument_role::output});

    const recorder records{tables, item_variable("print_order"),
                           has_barriers ? item_variable("barriers_passed") : zero(ulong_type())};
    for (function* code : functions)
        expand_statements(code->body, [&](stmt& s, block& out) {
            if (s.kind == action::print) return records.append_record(s, outputs.at(code), out);
            if (outputs.contains(s.callee)) s.operands.push_back(outputs.at(code));
            if (s.kind == action::barrier)
                out.push_back(assign(s.where, records.barriers_passed,
                                     binary(op::add, records.barriers_passed, 1)));
            out.push_back(std::move(s));
        });
    block start{assign(root.where, records.order, place_in_order(style, has_barriers))};
    if (has_barriers)
        start.push_back(assign(root.where, records.barriers_passed, zero(ulong_type())));
    root.body.insert(root.body.begin() + entry.setup, start.begin(), start.end());
}

} // namespace cleat::passes
