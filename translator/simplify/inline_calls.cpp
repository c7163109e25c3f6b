#include "simplify/inline_calls.hpp"

#include "ir/walk.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

void expand_call(function& caller, const stmt& site, block& out) {
    function copy = clone(*site.callee);
    renew_labels(copy.body, caller);
    std::unordered_map<const location_node*, location> chains;
    // Keeps the keys of `chains` alive.
    std::vector<location> originals;
    visit_statements(copy.body, [&](stmt& s) {
        location& chain = chains[s.where.get()];
        if (!chain) chain = called_from(originals.emplace_back(s.where), site.where);
        s.where = chain;
    });
    if (copy.is_plumbing)
        visit_nodes(copy.body, [](const expr& e) {
            if (e->named && e->named->kept == storage::automatic) e->named->is_temporary = true;
        });

    for (std::size_t k = 0; k < copy.parameters.size(); ++k) {
        copy.parameters[k]->is_temporary = true;
        out.push_back(declare(site.where, copy.parameters[k]));
        out.push_back(assign(site.where, place_of(copy.parameters[k]), site.operands[k]));
    }
    const expr result = site.target ? place_of(new_temporary(copy.result, "result")) : nullptr;
    const int label = caller.new_label();
    expand_statements(copy.body, [&](stmt& s, block& into) {
        if (s.kind != action::leave) return into.push_back(std::move(s));
        if (result) into.push_back(assign(s.where, result, s.operands[0]));
        into.push_back(labelled(action::exit, s.where, label));
    });
    if (result) out.push_back(declare(site.where, result->named));
    out.push_back(scope(site.where, label, std::move(copy.body)));
    if (result) out.push_back(assign(site.where, site.target, result));
}

} // namespace

bool inline_calls(function& code, const std::function<bool(const function&)>& wanted) {
    bool changed = false;
    expand_statements(code.body, [&](stmt& s, block& out) {
        if (!s.callee || s.callee == &code || !wanted(*s.callee))
            return out.push_back(std::move(s));
        expand_call(code, s, out);
        changed = true;
    });
    return changed;
}

bool is_worth_inlining(const function& callee) {
    const int weight = weight_of(callee.body);
    // Accessors and forwarders: left as calls, they would keep their objects in memory.
    if (weight <= 6) return true;
    if (contains(callee.body, action::loop)) return false;
    const bool passes_pointers_out = holds_pointers(callee.result);
    return (callee.is_plumbing && weight <= 120) || (passes_pointers_out && weight <= 40);
}

} // namespace cleat::passes
