#include "analysis/integers/path_facts.hpp"

#include <algorithm>

namespace cleat::analysis {
namespace {

using metadata::expression;

expression pair_of(std::string op, expression left, expression right) {
    return {.op = std::move(op), .operands = {std::move(left), std::move(right)}};
}

/// Of the budget, what is kept for the parts that a set cannot do without.
constexpr int reserve = 150;

expression literal(std::int64_t value) { return {.integer = value}; }

expression operator_of(const atom_meaning& operation) {
    constexpr std::array names{"convert", "/",        "%",  ">>", "&",  "|",  "^",  "min",
                               "max",     "at_least", "?:", ">=", "==", "!=", "&&", "||"};
    return {.op = names.at(static_cast<std::size_t>(operation.what) -
                           static_cast<std::size_t>(symbol::convert)),
            .type = operation.of ? ir::describe(operation.of) : ""};
}

} // namespace

path_facts::path_facts(symbol_table& symbols, std::span<const symbolic> path) : symbols_(symbols) {
    // The nearest conditions are the ones that guard an access.
    constexpr std::size_t most_conditions = 32;
    for (const symbolic condition : path.last(std::min(path.size(), most_conditions)))
        assume(condition);
}

void path_facts::assume(symbolic condition) {
    if (const atom_meaning* pair = symbols_.made_by(condition, symbol::both)) {
        for (const symbolic part : pair->operands) assume(part);
    } else if (const atom_meaning* order = symbols_.made_by(condition, symbol::is_not_negative)) {
        assume_not_negative(order->operands[0]);
    } else if (const atom_meaning* equality = symbols_.made_by(condition, symbol::is_zero)) {
        assume_not_negative(equality->operands[0]);
        assume_not_negative(symbols_.subtract(symbols_.constant(0), equality->operands[0]));
    } else if (const atom_meaning* difference = symbols_.made_by(condition, symbol::is_not_zero)) {
        const atom_meaning* value = symbols_.made_by(difference->operands[0], symbol::convert);
        if (value && !value->of->is_signed)
            assume_not_negative(symbols_.subtract(difference->operands[0], symbols_.constant(1)));
    }
}

// Only the newest atom is limited, and so by older ones: describing it comes to an end.
void path_facts::assume_not_negative(symbolic value) {
    const std::optional<atom> newest = newest_atom(value);
    if (!newest || newest->age == 0) return;
    const auto [factor, rest] = symbols_.factor_out(value, *newest);
    const std::optional<std::int64_t> slope = as_constant(factor);
    if (!slope) return;
    const bool is_upper = *slope < 0;
    const symbolic bound = is_upper ? rest : symbols_.subtract(symbols_.constant(0), rest);
    if (age_of(bound) > newest->age) return;
    limits_[*newest].push_back({is_upper, bound, std::abs(*slope)});
}

// With k = i * n + t and k < min(i * n + n, size), the first of the two shows that t < n.
symbolic path_facts::fixed_form(symbolic bound, bool is_upper) const {
    if (age_of(bound) == 0) return bound;
    for (const atom part : atoms_in(bound)) {
        const auto [factor, rest] = symbols_.factor_out(bound, part);
        if (symbols_[part].what != (is_upper ? symbol::min : symbol::max) ||
            as_constant(factor) != 1)
            continue;
        for (const symbolic operand : symbols_[part].operands)
            if (const symbolic found = fixed_form(symbols_.add(rest, operand), is_upper))
                return found;
        break;
    }
    return nullptr;
}

symbolic path_facts::fixed_limit(atom which, bool is_upper) const {
    if (!limits(which)) return nullptr;
    for (const limit& each : limits_.at(which)) {
        const symbolic bound =
            each.is_upper == is_upper ? fixed_form(each.value, is_upper) : nullptr;
        if (!bound) continue;
        if (each.divisor == 1) return bound;
        if (const auto known = as_constant(bound)) return symbols_.constant(*known / each.divisor);
        return symbols_.apply(symbol::divide, {bound, symbols_.constant(each.divisor)});
    }
    return nullptr;
}

bool path_facts::is_bounded(symbolic value) const {
    return std::ranges::all_of(atoms_in(value), [&](atom part) { return is_bounded(part); });
}

bool path_facts::is_bounded(atom which) const {
    if (const auto known = bounded_.find(which); known != bounded_.end()) return known->second;
    const atom_meaning& meaning = symbols_[which];
    const auto has_limit = [&](bool is_upper) {
        return limits(which) && std::ranges::any_of(limits_.at(which), [&](const limit& each) {
                   return each.is_upper == is_upper && is_bounded(each.value);
               });
    };
    const auto operands = std::span(meaning.operands).subspan(meaning.what == symbol::choose);
    const bool by_its_parts =
        meaning.what == symbol::input ||
        (meaning.what >= symbol::convert &&
         std::ranges::all_of(operands, [&](symbolic part) { return is_bounded(part); }));
    const bool has_floor = meaning.what == symbol::counter ||
                           (meaning.of && is_integer(meaning.of) && !meaning.of->is_signed);
    return bounded_[which] = by_its_parts || (has_limit(true) && (has_floor || has_limit(false)));
}

// In Horner's form, so that each index is there once and bounding the parts loses nothing.
expression path_facts::describe(symbolic value) {
    if (const auto known = as_constant(value)) return literal(*known);
    if (const auto fixed = value->find({}); fixed != value->end())
        return pair_of("+", describe(symbols_.subtract(value, symbols_.constant(fixed->second))),
                       literal(fixed->second));
    const atom newest = *atoms_in(value).rbegin();
    const auto [factor, rest] = symbols_.factor_out(value, newest);
    expression term = describe(newest);
    if (as_constant(factor) != 1) term = pair_of("*", std::move(term), describe(factor));
    if (rest->empty()) return term;
    return tighten(pair_of("+", describe(rest), std::move(term)), newest, factor, rest);
}

// With j = i + t and t < n - i, bounding i and t apart would not show that j < n.
expression path_facts::tighten(expression set, atom newest, symbolic factor, symbolic rest) {
    const std::optional<std::int64_t> slope = as_constant(factor);
    if (!slope || !limits(newest)) return set;
    const std::set<atom> others = atoms_in(rest);
    const auto is_shared = [&](atom part) { return part.age > 0 && others.contains(part); };
    for (const limit& each : limits_.at(newest)) {
        if (budget_ < reserve || *slope % each.divisor != 0 ||
            std::ranges::none_of(atoms_in(each.value), is_shared))
            continue;
        const symbolic at_limit = symbols_.add(rest, each.value, *slope / each.divisor);
        set = pair_of(each.is_upper == (*slope > 0) ? "at_most" : "at_least", std::move(set),
                      describe(at_limit));
    }
    return set;
}

expression path_facts::describe(atom which) {
    if (--budget_ < 0) return {.op = "any"};
    const atom_meaning& meaning = symbols_[which];
    expression set = meaning.what < symbol::convert ? meaning.set : operator_of(meaning);
    for (const symbolic operand : meaning.operands) set.operands.push_back(describe(operand));
    if (meaning.what >= symbol::is_not_negative && meaning.what <= symbol::is_not_zero)
        set.operands.push_back(literal(0));
    if (!limits(which)) return set;
    for (const limit& each : limits_.at(which)) {
        expression bound = describe(each.value);
        // Rounding towards zero widens such a limit, or leaves it as it is.
        if (each.divisor != 1) bound = pair_of("/", std::move(bound), literal(each.divisor));
        set = pair_of(each.is_upper ? "at_most" : "at_least", std::move(set), std::move(bound));
    }
    return set;
}

} // namespace cleat::analysis
