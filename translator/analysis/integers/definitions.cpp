#include "analysis/integers/definitions.hpp"

namespace cleat::analysis {

using namespace ir;

definitions::definitions(const function& code) {
    usage uses(code);
    const auto is_fixed = [&](const variable_node* named) {
        return uses.is_register(named) && uses[named].writes == 1;
    };
    for (const variable& parameter : code.parameters)
        if (is_fixed(parameter.get())) resolved_[parameter.get()] = place_of(parameter);
    visit_statements(code.body, [&](const stmt& s) {
        if (s.kind == action::assign && is_fixed(s.target->named.get()))
            assigned_[s.target->named.get()] = s.operands[0];
    });
}

expr definitions::resolve(const expr& e) {
    constexpr int heaviest = 400;
    if (e->kind == op::deref) return nullptr;
    if (e->kind == op::address) {
        // Finding a place loads nothing from it.
        bool is_known = true;
        const expr place = map_place_operands(e->operands[0], [&](const expr& operand) {
            const expr known = resolve(operand);
            is_known = is_known && known;
            return known ? known : operand;
        });
        return is_known ? address(place) : nullptr;
    }
    if (e->named) {
        const auto [known, is_new] = resolved_.try_emplace(e->named.get());
        if (!is_new || !assigned_.contains(e->named.get())) return known->second;
        const expr value = resolve(assigned_[e->named.get()]);
        return resolved_[e->named.get()] = value && value->weight <= heaviest ? value : nullptr;
    }
    std::vector<expr> operands;
    for (const expr& operand : e->operands)
        if (!operands.emplace_back(resolve(operand))) return nullptr;
    return operands.empty() ? e : rebuild(e, std::move(operands));
}

expr current_values::resolve(const expr& e) const {
    return rewrite(e, [&](const expr& node) {
        const auto known = values_.find(node->named.get());
        return known == values_.end() ? node : known->second;
    });
}

void current_values::pass(const stmt& s) {
    const variable_node* named = s.kind == action::assign ? s.target->named.get() : nullptr;
    const bool is_followed =
        uses_.is_register(named) && !is_floating(named->of) && !is_aggregate(named->of);
    const expr value = is_followed ? resolve(s.operands[0]) : nullptr;
    forget(s);
    constexpr int heaviest = 300;
    if (value && value->weight <= heaviest && !uses_.reads_memory(value) && !mentions(value, named))
        set(named, value);
}

void current_values::set(const variable_node* named, const expr& resolved) {
    values_[named] = resolved;
    visit_nodes(resolved, [&](const expr& e) { mentioned_.insert(e->named.get()); });
}

void current_values::forget(const stmt& s) {
    const variable_set changed = assigned_in(s);
    bool is_mentioned = false;
    // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): each stands alone.
    for (const variable_node* named : changed) {
        values_.erase(named);
        is_mentioned = mentioned_.erase(named) > 0 || is_mentioned;
    }
    if (is_mentioned)
        std::erase_if(values_,
                      [&](const auto& known) { return mentions_any(known.second, changed); });
}

} // namespace cleat::analysis
