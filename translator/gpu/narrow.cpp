#include "gpu/narrow.hpp"

#include "analysis/loops.hpp"

#include <limits>

namespace cleat::gpu {
namespace {

using namespace ir;
using maybe_bounds = std::optional<bounds>;

/// The values of an integer type that an int can hold too.
bounds small_values_of(type of) {
    const std::int64_t values = std::int64_t{1} << (8 * std::min<std::int64_t>(of->size, 4));
    if (of->is_signed) return {-values / 2, values / 2 - 1};
    return {0, std::min<std::int64_t>(values - 1, std::numeric_limits<std::int32_t>::max())};
}

maybe_bounds any_value(type of) {
    if (is_bool(of)) return bounds{0, 1};
    if (!is_integer(of) || (of->size >= 4 && of != int_type())) return std::nullopt;
    return small_values_of(of);
}

maybe_bounds either_of(const maybe_bounds& a, const maybe_bounds& b) {
    if (!a || !b) return std::nullopt;
    return bounds{std::min(a->low, b->low), std::max(a->high, b->high)};
}

maybe_bounds apply(op kind, bounds a, bounds b) {
    const bounds towards_zero{std::min<std::int64_t>(a.low, 0), std::max<std::int64_t>(a.high, 0)};
    switch (kind) {
    case op::add: return bounds{a.low + b.low, a.high + b.high};
    case op::subtract: return bounds{a.low - b.high, a.high - b.low};
    case op::multiply: {
        const auto [low, high] =
            std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
        return bounds{low, high};
    }
    case op::divide:
    case op::remainder: return b.low >= 0 ? std::optional(towards_zero) : std::nullopt;
    case op::shift_right:
        return b.low >= 0 && b.high < 32 ? std::optional(towards_zero) : std::nullopt;
    case op::bit_and: return b.low >= 0 ? std::optional(bounds{0, b.high}) : std::nullopt;
    default: return std::nullopt;
    }
}

bool picks_an_operand(const expr& e) {
    return e->kind == op::select || e->called == fn::min || e->called == fn::max ||
           e->called == fn::clamp;
}

/// The outcome, if it is the same for all values within the bounds.
expr decide(op comparison, bounds a, bounds b) {
    const expr least = binary(comparison, long_value(a.low), b.high);
    const expr most = binary(comparison, long_value(a.high), b.low);
    const bool is_equality = comparison == op::equal || comparison == op::not_equal;
    const bool is_settled = is_equality ? a.high < b.low || a.low > b.high : same(least, most);
    return is_settled ? least : nullptr;
}

class narrower {
public:
    narrower(function& code, known_bounds given) : known_(std::move(given)), uses_(code) {
        visit_statements(code.body, [&](const stmt& s) { note(s); });
        visit_statements(code.body, [&](stmt& s) {
            visit_expressions(s, [&](expr& tree) {
                tree = rewrite(tree, [&](const expr& e) { return narrowed(e); });
            });
            if (!s.target || s.target->kind != op::convert) return;
            s.target = s.target->operands[0];
            if (s.kind == action::assign) s.operands[0] = convert(int_type(), s.operands[0]);
        });
    }

private:
    // A variable's bounds can be used once all its assignments have been seen. A counter's step is
    // seen before its loop, since it cannot pass the bound.
    void note(const stmt& s) {
        if (const auto counted = analysis::as_counted_loop(s)) {
            add_value(counted->counter, bounds_of(counted->bound), true);
            steps_.insert(s.blocks[1].data());
        } else if (s.kind == action::assign && s.target->named && !steps_.contains(&s)) {
            add_value(s.target->named, bounds_of(s.operands[0]), false);
        }
    }

    void add_value(const variable& named, maybe_bounds value, bool is_limit) {
        if (!is_integer(named->of) || !uses_.is_register(named.get()) ||
            known_.contains(named.get()))
            return;
        auto& [count, all] = partly_known_[named.get()];
        if (is_limit && value && all) value->low = all->low = std::min(all->low, value->high);
        all = count++ == 0 ? value : either_of(all, value);
        if (count < uses_[named.get()].writes || !all) return;
        known_[named.get()] = *all;
        if (named->of->size < 8) return;
        const variable narrow = new_variable(named->name, int_type());
        narrow->is_temporary = named->is_temporary;
        known_[narrow.get()] = *all;
        replaced_[named.get()] = convert(named->of, place_of(narrow));
    }

    maybe_bounds exact_bounds(const expr& e) const {
        if (e->kind == op::integer) return bounds{e->number, e->number};
        if (const auto found = known_.find(e->named.get()); found != known_.end())
            return found->second;
        if (e->kind == op::convert) return bounds_of(e->operands[0]);
        if (picks_an_operand(e)) {
            maybe_bounds all = bounds_of(e->operands.back());
            for (std::size_t k = e->kind == op::select ? 1 : 0; k + 1 < e->operands.size(); ++k)
                all = either_of(all, bounds_of(e->operands[k]));
            return all;
        }
        const maybe_bounds left = is_binary(e->kind) ? bounds_of(e->operands[0]) : std::nullopt;
        const maybe_bounds right = left ? bounds_of(e->operands[1]) : std::nullopt;
        return left && right ? apply(e->kind, *left, *right) : std::nullopt;
    }

    maybe_bounds bounds_of(const expr& e) const {
        const maybe_bounds found = is_integer(e->of) ? exact_bounds(e) : std::nullopt;
        const bool fits = found && found->low >= small_values_of(e->of).low &&
                          found->high <= small_values_of(e->of).high;
        return fits ? found : any_value(e->of);
    }

    expr narrowed(const expr& e) const {
        if (const auto found = replaced_.find(e->named.get()); found != replaced_.end())
            return found->second;
        if (!is_binary(e->kind) && !picks_an_operand(e)) return e;
        const bool is_test = is_comparison(e->kind);
        const type of = is_test ? e->operands[0]->of : e->of;
        if (!is_integer(of)) return e;
        if (is_test) {
            const maybe_bounds left = bounds_of(e->operands[0]);
            const maybe_bounds right = bounds_of(e->operands[1]);
            if (!left || !right) return e;
            if (expr outcome = decide(e->kind, *left, *right)) return outcome;
        }
        if (of->size < 8 || !bounds_of(e)) return e;
        std::vector<expr> operands = e->operands;
        for (expr& operand : operands)
            if (!is_bool(operand->of)) operand = convert(int_type(), operand);
        if (e->called) return convert(e->of, builtin(e->called, int_type(), std::move(operands)));
        return convert(e->of, rebuild(e, std::move(operands)));
    }

    known_bounds known_;
    analysis::usage uses_;
    /// How many of a variable's assignments have been seen, and the bounds of those.
    std::unordered_map<const variable_node*, std::pair<int, maybe_bounds>> partly_known_;
    std::unordered_set<const stmt*> steps_;
    std::unordered_map<const variable_node*, expr> replaced_;
};

} // namespace

void narrow_integers(function& code, known_bounds given) {
    const narrower done(code, std::move(given));
}

} // namespace cleat::gpu
