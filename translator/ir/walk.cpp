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
        return e->named && e->named->kept == storage::automatic ? renew(e->named) : e;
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

block counted_loop(function& owner, const location& where, const variable& index, const expr& count,
                   block body) {
    const int label = owner.new_label();
    const expr at = place_of(index);
    body.insert(body.begin(), branch(where, binary(op::greater_equal, at, convert(at->of, count)),
                                     {labelled(action::exit, where, label)}));
    block made{assign(where, at, zero(at->of))};
    made.push_back(
        loop(where, label, std::move(body), {assign(where, at, binary(op::add, at, 1))}));
    return made;
}

} // namespace cleat::ir
