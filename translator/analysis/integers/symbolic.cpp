#include "analysis/integers/symbolic.hpp"

#include "ir/build.hpp"

#include <algorithm>

namespace cleat::analysis {
namespace {

// Past these sizes a value becomes an unknown, which is always true of it.
constexpr std::size_t most_terms = 48;
constexpr std::size_t most_factors = 12;
constexpr int heaviest_atom = 200;

/// False if a coefficient overflows.
bool add_term(terms& sum, const std::vector<atom>& factors, std::int64_t a, std::int64_t b) {
    std::int64_t product = 0;
    std::int64_t& total = sum[factors];
    return !__builtin_mul_overflow(a, b, &product) &&
           !__builtin_add_overflow(total, product, &total) && total != INT64_MIN;
}

} // namespace

metadata::expression between(std::int64_t least, std::int64_t most) {
    if (least == most) return {.integer = least};
    return {.op = "either", .operands = {{.integer = least}, {.integer = most}}};
}

std::optional<std::int64_t> as_constant(symbolic a) {
    if (a->empty()) return 0;
    if (a->size() == 1 && a->begin()->first.empty()) return a->begin()->second;
    return std::nullopt;
}

std::set<atom> atoms_in(symbolic a) {
    std::set<atom> found;
    for (const auto& [factors, coefficient] : *a) found.insert(factors.begin(), factors.end());
    return found;
}

std::optional<atom> newest_atom(symbolic a) {
    const std::set<atom> all = atoms_in(a);
    return all.empty() ? std::nullopt : std::optional(*all.rbegin());
}

symbolic symbol_table::intern(terms sum) {
    std::erase_if(sum, [](const auto& term) { return term.second == 0; });
    if (sum.size() > most_terms) return unknown();
    return &*values_.insert(std::move(sum)).first;
}

symbolic symbol_table::add_atom(int age, atom_meaning meaning) {
    meanings_.push_back(std::move(meaning));
    return of({age, static_cast<int>(meanings_.size()) - 1});
}

symbolic symbol_table::constant(std::int64_t value) {
    return value == INT64_MIN ? unknown() : intern({{{}, value}});
}

symbolic symbol_table::input(const metadata::expression& leaf) {
    for (const atom known : leaves_)
        if ((*this)[known].what == symbol::input && (*this)[known].set == leaf) return of(known);
    const bool is_index = leaf.op == "index";
    const symbolic made = add_atom(
        is_index ? 1 + static_cast<int>(leaf.integer) : 0,
        {.what = symbol::input, .set = leaf, .follows_index = is_index && leaf.integer == 0});
    leaves_.push_back(*newest_atom(made));
    return made;
}

symbolic symbol_table::stand_for(const ir::expr& e) {
    for (const atom known : leaves_)
        if ((*this)[known].source && same((*this)[known].source, e)) return of(known);
    const symbolic made = add_atom(0, {.what = symbol::expression, .source = e});
    leaves_.push_back(*newest_atom(made));
    return made;
}

symbolic symbol_table::unknown(ir::type of) {
    const metadata::expression any{.op = "any"};
    if (!of || (!is_bool(of) && !is_integer(of)) || of == ir::long_type())
        return add_atom(next_age_++, {.set = any});
    return add_atom(next_age_++,
                    {.set = {.op = "convert", .operands = {any}, .type = describe(of)}, .of = of});
}

symbolic symbol_table::unknown_between(std::int64_t least, std::int64_t most) {
    return add_atom(next_age_++, {.what = symbol::input, .set = between(least, most)});
}

symbolic symbol_table::counter() {
    // No loop lives to go round more often. The bound shows that 64 bits do not wrap.
    constexpr std::int64_t most_rounds = std::int64_t{1} << 52;
    return add_atom(next_age_++, {.what = symbol::counter, .set = between(0, most_rounds)});
}

symbolic symbol_table::add(symbolic a, symbolic b, std::int64_t times) {
    terms sum = *a;
    for (const auto& [factors, coefficient] : *b)
        if (!add_term(sum, factors, coefficient, times)) return unknown();
    return intern(std::move(sum));
}

symbolic symbol_table::multiply(symbolic a, symbolic b) {
    terms sum;
    for (const auto& [left, first] : *a) {
        for (const auto& [right, second] : *b) {
            std::vector<atom> factors;
            std::ranges::merge(left, right, std::back_inserter(factors));
            if (factors.size() > most_factors || !add_term(sum, factors, first, second))
                return unknown();
        }
    }
    return intern(std::move(sum));
}

symbolic symbol_table::apply(symbol operation, std::vector<symbolic> operands, ir::type of) {
    symbolic& made = operations_[{operation, of, operands}];
    if (made) return made;
    atom_meaning meaning{.what = operation, .of = of};
    int age = 0;
    for (std::size_t k = 0; k < operands.size(); ++k) {
        age = std::max(age, age_of(operands[k]));
        meaning.follows_index |=
            (operation != symbol::choose || k > 0) && follows_index(operands[k]);
        for (const atom part : atoms_in(operands[k])) meaning.weight += (*this)[part].weight;
    }
    meaning.operands = std::move(operands);
    return made = meaning.weight > heaviest_atom ? unknown() : add_atom(age, std::move(meaning));
}

symbolic symbol_table::is_not_negative(symbolic a) {
    const auto known = as_constant(a);
    return known ? constant(*known >= 0) : apply(symbol::is_not_negative, {a});
}

symbolic symbol_table::is_zero(symbolic a) {
    if (const auto known = as_constant(a)) return constant(*known == 0);
    if (const atom_meaning* test = made_by(a, symbol::is_not_negative))
        return is_not_negative(subtract(constant(-1), test->operands[0]));
    if (const atom_meaning* test = made_by(a, symbol::is_zero))
        return apply(symbol::is_not_zero, test->operands);
    if (const atom_meaning* test = made_by(a, symbol::is_not_zero))
        return apply(symbol::is_zero, test->operands);
    for (const auto& [op, opposite] :
         {std::pair{symbol::both, symbol::either}, std::pair{symbol::either, symbol::both}})
        if (const atom_meaning* pair = made_by(a, op))
            return apply(opposite, {is_zero(pair->operands[0]), is_zero(pair->operands[1])});
    return apply(symbol::is_zero, {a});
}

symbolic symbol_table::both(symbolic first, symbolic second) {
    if (const auto known = as_constant(first)) return *known != 0 ? second : first;
    if (const auto known = as_constant(second)) return *known != 0 ? first : second;
    return first == is_zero(second) ? constant(0) : apply(symbol::both, {first, second});
}

symbolic symbol_table::one_of(symbolic first, symbolic second) {
    return is_zero(both(is_zero(first), is_zero(second)));
}

symbolic symbol_table::choose(symbolic condition, symbolic if_true, symbolic if_false) {
    if (if_true == if_false) return if_true;
    if (const auto known = as_constant(condition)) return *known != 0 ? if_true : if_false;
    const symbolic gap = subtract(if_true, if_false);
    if (const atom_meaning* test = made_by(condition, symbol::is_not_negative)) {
        // Where the two are equal it does not matter which is taken, so > does as well as >=.
        const auto tests = [&](std::int64_t sign) {
            const auto slack = as_constant(add(test->operands[0], gap, -sign));
            return slack == 0 || slack == -1;
        };
        if (tests(1)) return apply(symbol::max, {if_true, if_false});
        if (tests(-1)) return apply(symbol::min, {if_true, if_false});
    }
    return apply(symbol::choose, {condition, if_true, if_false});
}

symbol_table::factored symbol_table::factor_out(symbolic a, atom part) {
    terms factor;
    terms rest;
    for (const auto& [factors, coefficient] : *a) {
        std::vector<atom> others = factors;
        const auto found = std::ranges::find(others, part);
        terms& into = found == others.end() ? rest : factor;
        if (found != others.end()) others.erase(found);
        into[others] = coefficient;
    }
    return {intern(std::move(factor)), intern(std::move(rest))};
}

symbolic symbol_table::divide_exactly(symbolic a, std::int64_t divisor) {
    terms quotient = *a;
    for (auto& [factors, coefficient] : quotient) {
        if (coefficient % divisor != 0) return nullptr;
        coefficient /= divisor;
    }
    return intern(std::move(quotient));
}

const atom_meaning* symbol_table::made_by(symbolic a, symbol what) const {
    if (a->size() != 1 || a->begin()->first.size() != 1 || a->begin()->second != 1) return nullptr;
    const atom_meaning& meaning = (*this)[a->begin()->first.front()];
    return meaning.what == what ? &meaning : nullptr;
}

// In Horner's form, so that each product is taken once.
ir::expr symbol_table::to_expr(symbolic a, ir::type of) {
    using ir::op;
    if (const auto known = as_constant(a)) return ir::integer(of, *known);
    ir::expr first, second;
    if (const auto fixed = a->find({}); fixed != a->end()) {
        first = to_expr(subtract(a, constant(fixed->second)), of);
        return first ? binary(fixed->second < 0 ? op::subtract : op::add, first,
                              std::abs(fixed->second))
                     : nullptr;
    }
    const atom newest = *newest_atom(a);
    const auto [factor, rest] = factor_out(a, newest);
    const bool is_negative = as_constant(factor).value_or(0) < 0;
    first = to_expr(rest, of);
    second = to_expr(is_negative ? subtract(constant(0), factor) : factor, of);
    if (!(*this)[newest].source || !first || !second) return nullptr;
    return binary(is_negative ? op::subtract : op::add, first,
                  binary(op::multiply, convert(of, (*this)[newest].source), second));
}

bool symbol_table::follows_index(symbolic a) const {
    return std::ranges::any_of(atoms_in(a), [&](atom part) { return (*this)[part].follows_index; });
}

} // namespace cleat::analysis
