#include "analysis/usage.hpp"

namespace cleat::analysis {

using namespace ir;

usage::usage(const function& code) {
    for (const variable& parameter : code.parameters) uses_[parameter.get()].writes = 1;
    visit_statements(code.body, [&](const stmt& s) {
        if (s.kind == action::declare) return;
        if (s.target && variable_of(s.target)) ++uses_[variable_of(s.target)].writes;
        visit_loads(s, [&](const expr& place) {
            if (variable_of(place)) ++uses_[variable_of(place)].reads;
        });
        visit_expressions(
            s, [&](const expr& tree) { visit_nodes(tree, [&](const expr& e) { note_shape(e); }); });
    });
}

void usage::note_shape(const expr& e) {
    if (e->kind != op::address && e->kind != op::member) return;
    const expr& whole = e->operands[0];
    const variable_node* root = variable_of(whole);
    if (!root) return;
    if (e->kind == op::address || !is_aggregate(root->of))
        uses_[root].escapes = true;
    else if (!find_path(whole->of, e->number, e->of))
        uses_[root].is_punned = true;
}

bool usage::reads_memory(const expr& e) {
    bool found = any_node(e, [](const expr& node) { return node->kind == op::call; });
    visit_loads(e, [&](const expr& place) {
        const variable_node* root = variable_of(place);
        if (is_place(root_of(place)) && !is_register(root) &&
            !(root && root->kept == storage::constant))
            found = true;
    });
    return found;
}

variable_set assigned_in(const stmt& s) {
    variable_set assigned;
    any_statement(s, [&](const stmt& inner) {
        if (inner.target && variable_of(inner.target)) assigned.insert(variable_of(inner.target));
        return false;
    });
    return assigned;
}

bool writes_memory(const stmt& s, usage& uses) {
    return s.kind == action::call || has_effects(s) ||
           (s.target && !uses.is_register(variable_of(s.target)));
}

} // namespace cleat::analysis
