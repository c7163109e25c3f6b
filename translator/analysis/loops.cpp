#include "analysis/loops.hpp"

namespace cleat::analysis {

using namespace ir;

expr exit_condition(const stmt& s, int loop_label) {
    const bool only_exits = s.kind == action::branch && s.blocks[1].empty() &&
                            s.blocks[0].size() == 1 && s.blocks[0][0].kind == action::exit &&
                            s.blocks[0][0].label == loop_label;
    return only_exits ? s.operands[0] : nullptr;
}

expr step_of(const stmt& s) {
    if (s.kind != action::assign || !s.target->named || is_floating(s.target->of)) return nullptr;
    const expr& sum = s.operands[0];
    if ((sum->kind != op::add && sum->kind != op::subtract && sum->kind != op::advance) ||
        sum->operands[0]->named != s.target->named)
        return nullptr;
    return sum->kind == op::subtract ? unary(op::negate, sum->operands[1]) : sum->operands[1];
}

std::optional<loop_count> as_counted_loop(const stmt& loop) {
    if (loop.kind != action::loop || !starts_with_exit_test(loop) || loop.blocks[1].size() != 1)
        return std::nullopt;
    const expr& ends = loop.blocks[0][0].operands[0];
    const expr step = step_of(loop.blocks[1][0]);
    if (ends->kind != op::greater_equal || !step || !is_number(step, 1)) return std::nullopt;
    loop_count found{loop.blocks[1][0].target->named, ends->operands[0], ends->operands[1]};
    const type of = found.counter->of;
    // An unsigned counter that is narrower than its bound could wrap.
    const bool reaches_bound =
        of == found.count->of || (of->is_signed && of->size <= found.count->of->size);
    const auto sets_counter = [&](const stmt& s) {
        return s.target && s.target->named == found.counter;
    };
    if (!is_integer(of) || !reaches_bound ||
        !same(found.count, convert(found.count->of, place_of(found.counter))) ||
        any_statement(loop.blocks[0], sets_counter) || mentions_any(found.bound, assigned_in(loop)))
        return std::nullopt;
    return found;
}

} // namespace cleat::analysis
