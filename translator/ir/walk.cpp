#include "ir/walk.hpp"

#include <unordered_set>

namespace cleat::ir {
namespace {

void append_callees(function& caller, std::unordered_set<const function*>& seen,
                    std::vector<function*>& order) {
    if (!seen.insert(&caller).second) return;
    visit_statements(caller.body, [&](const stmt& s) {
        if (s.callee) append_callees(*s.callee, seen, order);
        visit_expressions(s, [&](const expr& tree) {
            visit_nodes(tree, [&](const expr& e) {
                if (e->kind == op::call) append_callees(*e->callee, seen, order);
            });
        });
    });
    order.push_back(&caller);
}

} // namespace

bool never_falls_through(const stmt& s) {
    switch (s.kind) {
    case action::exit:
    case action::next:
    case action::leave:
    case action::jump:
    case action::trap: return true;
    case action::branch:
        return never_falls_through(s.blocks[0]) && never_falls_through(s.blocks[1]);
    case action::loop: return !targets_label(s, action::exit, s.label);
    default: return false;
    }
}

bool can_jump_out(const stmt& s) {
    std::unordered_set<int> own_labels;
    return any_statement(s, [&](const stmt& inner) {
        if (!inner.blocks.empty() && inner.label != 0) own_labels.insert(inner.label);
        return is_jump(inner) && !own_labels.contains(inner.label);
    });
}

std::vector<function*> callees_first(function& root) {
    std::unordered_set<const function*> seen;
    std::vector<function*> order;
    append_callees(root, seen, order);
    return order;
}

std::vector<function*> function_pool::callees_first() {
    std::unordered_set<const function*> seen;
    std::vector<function*> order;
    for (function& each : functions_) append_callees(each, seen, order);
    return order;
}

expr pin_operands(const location& where, const expr& place, block& out) {
    if (!is_place(place)) return place;
    return map_place_operands(place, [&](const expr& operand) {
        if (is_literal(operand)) return operand;
        expr held = place_of(new_temporary(operand->of));
        out.push_back(assign(where, held, operand));
        return held;
    });
}

void renew_labels(block& body, function& owner) {
    std::unordered_map<int, int> renewed;
    visit_statements(body, [&](stmt& s) {
        if (s.label == 0) return;
        if (!s.blocks.empty()) renewed[s.label] = owner.new_label();
        if (const auto found = renewed.find(s.label); found != renewed.end())
            s.label = found->second;
    });
}

function clone(const function& original) {
    function copy = original;
    std::unordered_map<const variable_node*, expr> fresh;
    const auto renew = [&](const variable& old) {
        expr& made = fresh[old.get()];
        if (!made) {
            made = place_of(new_variable(old->name, old->of));
            *made->named = *old;
        }
        return made;
    };
    for (variable& parameter : copy.parameters) parameter = renew(parameter)->named;
    rewrite_nodes(copy.body, [&](const expr& e) {
        const bool is_own =
            e->named && (e->named->kept == storage::automatic || e->named->kept == storage::heap);
        return is_own ? renew(e->named) : e;
    });
    return copy;
}

int weight_of(const block& body) {
    int weight = 0;
    visit_statements(body, [&](const stmt& s) {
        if (s.kind == action::check || s.kind == action::declare) return;
        ++weight;
        visit_expressions(s, [&](const expr& e) { weight += e->weight; });
    });
    return weight;
}

bool copy_scalars(function& code, const location& where, const expr& to, const expr& from,
                  block& out) {
    constexpr std::size_t most_unrolled = 32;
    if (const auto parts = leaves(to->of, most_unrolled)) {
        for (const field& leaf : *parts)
            out.push_back(assign(where, member(to, leaf), member(from, leaf)));
        return true;
    }
    if (to->of->is_union) {
        const type bytes = array_of(byte_type(), to->of->size);
        copy_scalars(code, where, member(to, 0, bytes), member(from, 0, bytes), out);
        return false;
    }
    bool is_typed = true;
    if (is_array(to->of)) {
        const variable index = new_temporary(int_type(), "k");
        block body;
        is_typed = copy_scalars(code, where, element(to, place_of(index)),
                                element(from, place_of(index)), body);
        append(out, counted_loop(code, where, index, integer(int_type(), to->of->count),
                                 std::move(body)));
    }
    for (const field& part : to->of->fields)
        is_typed = copy_scalars(code, where, member(to, part), member(from, part), out) && is_typed;
    return is_typed;
}

block counted_loop(function& owner, const location& where, const variable& index, const expr& count,
                   block body) {
    const int label = owner.new_label();
    const expr at = place_of(index);
    body.insert(body.begin(),
                exit_if(where, binary(op::greater_equal, at, convert(at->of, count)), label));
    block made{assign(where, at, zero(at->of))};
    made.push_back(
        loop(where, label, std::move(body), {assign(where, at, binary(op::add, at, 1))}));
    return made;
}

} // namespace cleat::ir
