#include "analysis/usage.hpp"
#include "simplify/simplify.hpp"
#include "tile/tile.hpp"

namespace cleat::tiling {
namespace {

using namespace ir;

void replace_switch(stmt s, block& out) {
    const expr selector = place_of(new_temporary(s.operands[0]->of, "selector"));
    const auto is_among = [&](const case_labels& labels, expr found) {
        for (const std::int64_t value : labels.values)
            found = binary(op::logical_or, found, binary(op::equal, selector, value));
        return found;
    };
    expr has_case = boolean(false);
    for (const case_labels& labels : s.cases) has_case = is_among(labels, has_case);

    block cases{assign(s.where, selector, s.operands[0])};
    expr is_entered = boolean(false);
    for (std::size_t k = 0; k < s.blocks.size(); ++k) {
        is_entered = is_among(s.cases[k], is_entered);
        if (s.cases[k].is_default)
            is_entered = binary(op::logical_or, is_entered, logical_not(has_case));
        const bool falls_through = !never_falls_through(s.blocks[k]);
        cases.push_back(branch(s.where, is_entered, std::move(s.blocks[k])));
        if (!falls_through) is_entered = boolean(false);
    }
    out.push_back(scope(s.where, s.label, std::move(cases)));
}

// In the loop taken alone, nothing differs among lanes but what its own atomics give.
bool may_wait(const stmt& loop) {
    if (loop.is_lock_free || loop.blocks[0].empty() || !contains(loop, action::atomic))
        return false;
    const function alone{.body = {loop}};
    return !analysis::uniformity(alone, {}).is_in_step(alone.body[0].blocks[0][0]);
}

// modf and frexp store a second result, which no vector form of theirs could do for each lane.
bool split_real(const stmt& s, block& out) {
    const bool is_modf = s.called == fn::named("modf");
    if (!is_modf && s.called != fn::named("frexp")) return false;
    const auto named = [&](const expr& value) {
        return out.emplace_back(assign(s.where, place_of(new_temporary(value->of)), value)).target;
    };
    const expr x = named(s.operands[0]);
    const auto is = [&](builtin_id test) {
        return convert(bool_type(), builtin(test, int_type(), {x}));
    };
    expr stored;
    expr result;
    if (is_modf) {
        stored = named(builtin(fn::named("trunc"), x->of, {x}));
        const expr rest = select(is(fn::isinf), zero(x->of), binary(op::subtract, x, stored));
        result = builtin(fn::named("copysign"), x->of, {rest, x});
    } else {
        const expr has_exponent = both(is(fn::isfinite), binary(op::not_equal, x, zero(x->of)));
        const expr usable = select(has_exponent, x, real(x->of, 0.5));
        stored = named(binary(op::add, builtin(fn::named("ilogb"), int_type(), {usable}), 1));
        result = builtin(fn::named("ldexp"), x->of, {x, unary(op::negate, stored)});
    }
    out.push_back(assign(s.where, deref(s.operands[1]), stored));
    if (s.target) out.push_back(assign(s.where, s.target, result));
    return true;
}

class load_hoister {
public:
    explicit load_hoister(const function& code) : code_(code), uses_(code) {}

    void hoist(stmt s, block& out) {
        where_ = s.where;
        loaded_.clear();
        for (expr& operand : s.operands) operand = value(operand, out);
        if (s.target) s.target = locate(s.target, out);
        if (s.target && s.kind == action::atomic && is_memory(s.target))
            throw obstacle{s.where, "an atomic operation's result goes to memory"};
        out.push_back(std::move(s));
    }

private:
    bool is_memory(const expr& e) {
        if (!is_place(e)) return false;
        if (!uses_.is_register(variable_of(e))) return true;
        const bool is_in_parameter =
            std::ranges::count(code_.parameters, root_of(e)->named) > 0 && offset_in_root(e);
        return e->kind != op::variable && !is_in_parameter;
    }

    expr already_loaded(const expr& place) const {
        const auto found = std::ranges::find_if(
            loaded_, [&](const auto& known) { return same(known.first, place); });
        return found == loaded_.end() ? nullptr : found->second;
    }

    bool can_fault(const expr& e) {
        if (is_memory(e)) return !already_loaded(e);
        if (divides_integers(e) &&
            (e->operands[1]->kind != op::integer || e->operands[1]->number <= 0))
            return true;
        bool faults = false;
        const auto note = [&](const expr& operand) {
            faults = faults || can_fault(operand);
            return operand;
        };
        // The same operands that value() would hoist from.
        if (e->kind == op::address)
            map_place_operands(e->operands[0], note);
        else if (!is_place(e))
            std::ranges::for_each(e->operands, note);
        return faults;
    }

    expr locate(const expr& place, block& out) {
        return map_place_operands(place, [&](const expr& operand) { return value(operand, out); });
    }

    expr choose(const expr& condition, const expr& if_true, const expr& if_false, block& out) {
        const expr chooser = value(condition, out);
        if (!can_fault(if_true) && !can_fault(if_false)) {
            const expr first = value(if_true, out);
            return select(chooser, first, value(if_false, out));
        }
        expr chosen = place_of(new_temporary(if_true->of, "chosen"));
        const auto arm = [&](const expr& e) {
            const auto outer = loaded_;
            block made;
            made.push_back(assign(where_, chosen, value(e, made)));
            loaded_ = outer;
            return made;
        };
        out.push_back(declare(where_, chosen->named));
        out.push_back(branch(where_, chooser, arm(if_true), arm(if_false)));
        return chosen;
    }

    expr value(const expr& e, block& out) {
        if (is_memory(e)) {
            if (expr known = already_loaded(e)) return known;
            const expr place = locate(e, out);
            out.push_back(assign(where_, place_of(new_temporary(e->of, "loaded")), place));
            return loaded_.emplace_back(e, out.back().target).second;
        }
        switch (e->kind) {
        case op::address: return address(locate(e->operands[0], out));
        case op::select: return choose(e->operands[0], e->operands[1], e->operands[2], out);
        case op::logical_and: return choose(e->operands[0], e->operands[1], boolean(false), out);
        case op::logical_or: return choose(e->operands[0], boolean(true), e->operands[1], out);
        default:
            return is_place(e)
                       ? e
                       : map_operands(e, [&](const expr& operand) { return value(operand, out); });
        }
    }

    const function& code_;
    analysis::usage uses_;
    location where_;
    /// The places that the current statement has loaded on the way here.
    std::vector<std::pair<expr, expr>> loaded_;
};

} // namespace

void exit_for_returns(function& code) {
    const int label = code.new_label();
    visit_statements(code.body, [&](stmt& s) {
        if (s.kind == action::leave) s = labelled(action::exit, s.where, label);
    });
    code.body = {scope(code.where, label, std::move(code.body))};
}

void normalize(function& code) {
    exit_for_returns(code);
    visit_statements(code.body, [](const stmt& s) {
        if (s.kind == action::loop && may_wait(s))
            throw obstacle{s.where,
                           "an atomic operation decides when this loop ends, so it may wait for "
                           "another work-item",
                           true};
    });
    expand_statements(code.body, [&](stmt& s, block& out) {
        if (split_real(s, out)) return;
        if (s.kind == action::effect || s.kind == action::print)
            throw obstacle{s.where,
                           "it calls " + std::string(s.called ? s.called->name : "printf")};
        if (s.kind == action::choice) return replace_switch(std::move(s), out);
        if (s.kind != action::assign || !is_aggregate(s.target->of))
            return out.push_back(std::move(s));
        const expr to = pin_operands(s.where, s.target, out);
        if (!copy_scalars(code, s.where, to, pin_operands(s.where, s.operands[0], out), out))
            throw obstacle{s.where, "it copies a union whose members differ in layout"};
    });
    passes::simplify(code, passes::effort::flatten);
}

void hoist_loads(function& code) {
    load_hoister hoister(code);
    expand_statements(code.body, [&](stmt& s, block& out) {
        if (s.kind == action::declare)
            out.push_back(std::move(s));
        else
            hoister.hoist(std::move(s), out);
    });
}

} // namespace cleat::tiling
