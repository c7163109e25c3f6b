#include "analysis/polynomial.hpp"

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

bool keeps_index(type to, type from) {
    // An int that lost bits would pass through negative indices first.
    return is_integer(to) && is_integer(from) &&
           (to->size == 8 || (to->size == 4 && to->is_signed));
}

std::optional<polynomial> to_polynomial(const expr& e) {
    if (!e || !is_integer(e->of)) return std::nullopt;
    if (e->kind == op::integer) return e->number == 0 ? polynomial() : polynomial{{{}, e->number}};
    if (e->kind == op::variable) return polynomial{{{e->named.get()}, 1}};
    if (e->kind == op::convert)
        return keeps_index(e->of, e->operands[0]->of) ? to_polynomial(e->operands[0])
                                                      : std::nullopt;
    if ((e->kind != op::add && e->kind != op::subtract && e->kind != op::multiply) ||
        !keeps_index(e->of, e->of))
        return std::nullopt;

    const auto left = to_polynomial(e->operands[0]);
    const auto right = to_polynomial(e->operands[1]);
    constexpr std::size_t most_terms = 64;
    if (!left || !right || left->size() * right->size() > most_terms) return std::nullopt;
    polynomial result = e->kind == op::multiply ? polynomial() : *left;
    bool overflows = false;
    const auto add_term = [&](std::vector<const variable_node*> factors, std::int64_t a,
                              std::int64_t b) {
        std::ranges::sort(factors);
        std::int64_t product = 0;
        overflows = overflows || __builtin_mul_overflow(a, b, &product) ||
                    __builtin_add_overflow(result[factors], product, &result[factors]);
    };
    for (const auto& [factors, coefficient] : *right) {
        if (e->kind != op::multiply) {
            add_term(factors, coefficient, e->kind == op::add ? 1 : -1);
            continue;
        }
        for (const auto& [more, other] : *left) {
            std::vector all = more;
            all.insert(all.end(), factors.begin(), factors.end());
            add_term(std::move(all), coefficient, other);
        }
    }
    if (overflows) return std::nullopt;
    std::erase_if(result, [](const auto& term) { return term.second == 0; });
    return result;
}

} // namespace cleat::analysis
