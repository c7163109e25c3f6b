// Traversals. Each recurses by default, so a pass handles only the nodes that it cares about.
#pragma once

#include "ir/build.hpp"
#include "ir/stmt.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace cleat::ir {

/// Every node of a tree, parents first.
template <class Visit>
void visit_nodes(const expr& e, const Visit& visit) {
    visit(e);
    for (const expr& operand : e->operands) visit_nodes(operand, visit);
}

template <class Test>
bool any_node(const expr& e, const Test& test) {
    if (test(e)) return true;
    for (const expr& operand : e->operands)
        if (any_node(operand, test)) return true;
    return false;
}

/// Every statement, nested ones included, parents first.
template <class Block, class Visit>
void visit_statements(Block& body, const Visit& visit) {
    for (auto& s : body) {
        visit(s);
        for (auto& inner : s.blocks) visit_statements(inner, visit);
    }
}

template <class Test>
bool any_statement(const block& body, const Test& test);

/// Whether `s`, or a statement in it, passes the test.
template <class Test>
bool any_statement(const stmt& s, const Test& test) {
    if (test(s)) return true;
    for (const block& inner : s.blocks)
        if (any_statement(inner, test)) return true;
    return false;
}

template <class Test>
bool any_statement(const block& body, const Test& test) {
    for (const stmt& s : body)
        if (any_statement(s, test)) return true;
    return false;
}

template <class Code>
bool contains(const Code& code, action kind) {
    return any_statement(code, [&](const stmt& s) { return s.kind == kind; });
}

/// The target and operands of one statement.
template <class Stmt, class Visit>
void visit_expressions(Stmt& s, const Visit& visit) {
    for (auto& operand : s.operands) visit(operand);
    if (s.target) visit(s.target);
}

/// Every node of every expression of a block.
template <class Visit>
void visit_nodes(const block& body, const Visit& visit) {
    visit_statements(body, [&](const stmt& s) {
        visit_expressions(s, [&](const expr& e) { visit_nodes(e, visit); });
    });
}

template <class Test>
bool any_node(const stmt& s, const Test& test) {
    const auto in_tree = [&](const expr& e) { return any_node(e, test); };
    return std::ranges::any_of(s.operands, in_tree) || (s.target && in_tree(s.target));
}

template <class Test>
bool any_node(const block& body, const Test& test) {
    return any_statement(body, [&](const stmt& s) { return any_node(s, test); });
}

/// `e` with `change` applied to each operand. Shares whatever stays the same.
template <class Change>
expr map_operands(const expr& e, const Change& change) {
    std::vector<expr> operands;
    for (std::size_t k = 0; k < e->operands.size(); ++k) {
        expr changed = change(e->operands[k]);
        if (operands.empty() && changed == e->operands[k]) continue;
        if (operands.empty()) operands = e->operands;
        operands[k] = std::move(changed);
    }
    return operands.empty() ? e : rebuild(e, std::move(operands));
}

/// Applies `change` to every node, children first.
template <class Change>
expr rewrite(const expr& e, const Change& change) {
    return change(map_operands(e, [&](const expr& operand) { return rewrite(operand, change); }));
}

template <class Change>
void rewrite_nodes(block& body, const Change& change) {
    visit_statements(
        body, [&](stmt& s) { visit_expressions(s, [&](expr& e) { e = rewrite(e, change); }); });
}

/// Replaces each statement, children first, by what `expand(statement, into)` appends.
template <class Expand>
void expand_statements(block& body, const Expand& expand) {
    block result;
    result.reserve(body.size());
    for (stmt& s : body) {
        for (block& inner : s.blocks) expand_statements(inner, expand);
        expand(s, result);
    }
    body = std::move(result);
}

template <class Test>
void erase_statements(block& body, const Test& test) {
    std::erase_if(body, test);
    for (stmt& s : body)
        for (block& inner : s.blocks) erase_statements(inner, test);
}

/// The places that evaluating `e` loads from, each whole: x[i].y, then i; but only i for &x[i].
template <class Visit>
void visit_loads(const expr& e, const Visit& visit);

/// The loads that finding a place takes.
template <class Visit>
void visit_loads_in_place(const expr& place, const Visit& visit) {
    if (!is_place(place) || place->kind == op::deref) {
        visit_loads(place->kind == op::deref ? place->operands[0] : place, visit);
    } else if (place->kind != op::variable) {
        visit_loads_in_place(place->operands[0], visit);
        if (place->kind == op::element) visit_loads(place->operands[1], visit);
    }
}

template <class Visit>
void visit_loads(const expr& e, const Visit& visit) {
    if (is_place(e)) {
        visit(e);
        visit_loads_in_place(e, visit);
    } else if (e->kind == op::address) {
        visit_loads_in_place(e->operands[0], visit);
    } else {
        for (const expr& operand : e->operands) visit_loads(operand, visit);
    }
}

template <class Visit>
void visit_loads(const stmt& s, const Visit& visit) {
    for (const expr& operand : s.operands) visit_loads(operand, visit);
    if (s.target) visit_loads_in_place(s.target, visit);
}

/// `place` with `change` applied to the pointer and indices that find it, but not to its root.
template <class Change>
expr map_place_operands(const expr& place, const Change& change) {
    if (!is_place(place)) return change(place);
    bool is_first = true;
    return map_operands(place, [&](const expr& operand) {
        const bool is_outer_place = std::exchange(is_first, false) && place->kind != op::deref;
        return is_outer_place ? map_place_operands(operand, change) : change(operand);
    });
}

/// The same part of another object.
inline expr with_root(const expr& place, const expr& root) {
    if (place->kind == op::member)
        return member(with_root(place->operands[0], root), place->number, place->of);
    if (place->kind == op::element)
        return element(with_root(place->operands[0], root), place->operands[1]);
    return root;
}

inline bool mentions(const expr& e, const variable_node* wanted) {
    return any_node(e, [&](const expr& node) { return node->named.get() == wanted; });
}

inline expr substitute(const expr& tree, const variable& named, const expr& value) {
    return rewrite(tree, [&](const expr& e) { return e->named == named ? value : e; });
}

/// The variable that a place is a part of, or null if it is reached through a pointer.
inline const variable_node* variable_of(const expr& place) { return root_of(place)->named.get(); }

/// Whether control never reaches the statement after `s`.
bool never_falls_through(const stmt& s);
inline bool never_falls_through(const block& body) {
    return !body.empty() && never_falls_through(body.back());
}

/// Whether control can leave `s` other than at its end or by a trap.
bool can_jump_out(const stmt& s);

/// Whether an exit or next in `code` names this label.
template <class Code>
bool targets_label(const Code& code, action kind, int label) {
    return any_statement(code, [&](const stmt& s) { return s.kind == kind && s.label == label; });
}

/// The functions that `root` reaches by direct calls, each after its callees, `root` last.
std::vector<function*> callees_first(function& root);

/// `place`, found through new variables that `out` sets, so that no later store can move it.
expr pin_operands(const location& where, const expr& place, block& out);

/// Gives each choice, loop and scope of `body` a label that is new in `owner`.
void renew_labels(block& body, function& owner);

/// A copy with variables of its own.
function clone(const function& original);

/// A rough size: statements and expression nodes. Checks count for nothing, so that the checked
/// and portable variants inline alike.
int weight_of(const block& body);

/// Appends `to = from` as assignments of scalars; `to` and `from` are evaluated many times. Returns
/// false if some union's members differ in layout, so that it had to be copied as bytes.
bool copy_scalars(function& code, const location& where, const expr& to, const expr& from,
                  block& out);

/// for (index = 0; index < count; ++index) body
block counted_loop(function& owner, const location& where, const variable& index, const expr& count,
                   block body);

} // namespace cleat::ir
