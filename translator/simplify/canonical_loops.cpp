#include "simplify/canonical_loops.hpp"

#include "analysis/integers/definitions.hpp"
#include "analysis/integers/reader.hpp"
#include "analysis/loops.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

/// A variable that one statement, which runs once in each pass, moves by a fixed step.
struct induction {
    variable named;
    /// As a long.
    expr step;
    /// Of that statement.
    std::size_t position;
    /// Holds the variable's value from before the loop.
    expr start;

    /// Counted in an int by ones, every sum is a value that the variable had, so it fits.
    bool counts_in(type passes) const {
        return named->of == int_type() && passes == int_type() && std::abs(step->number) == 1;
    }

    expr after(const expr& passes) const {
        const type of = named->of;
        if (counts_in(passes->of))
            return binary(step->number == 1 ? op::add : op::subtract, start, passes);
        const expr moved = binary(op::multiply, convert(long_type(), passes), step);
        if (is_pointer(of)) return pointer_add(start, moved);
        const type wide = of->size == 8 ? of : long_type();
        return convert(of, binary(op::add, convert(wide, start), convert(wide, moved)));
    }
};

/// A loop goes on while `from`, which grows by `step` in each pass, is below `to`, or differs from
/// it.
struct race {
    variable counter;
    expr from;
    expr to;
    std::int64_t step;
    op goes_on;
};

class loop_rewriter {
public:
    loop_rewriter(function& code, analysis::current_values& values, const stmt& loop)
        : code_(code), values_(values), loop_(loop), changing_(analysis::assigned_in(loop)),
          pass_(loop.blocks[0]) {
        append(pass_, loop.blocks[1]);
    }

    /// Appends what stands for the loop, or returns false if it stays as it is.
    bool rewrite_into(block& out) {
        find_inductions();
        if (inductions_.empty() || !find_test()) return false;
        const std::optional<race> found = read_test();
        expr count = found ? count_passes(*found) : nullptr;
        if (!count) return false;
        if (count->kind == op::convert && count->operands[0]->of == int_type())
            count = count->operands[0];
        if (is_literal(count) && same(convert(long_type(), convert(int_type(), count)), count))
            count = convert(int_type(), count);
        // An index that is cut down from a long would need tests for wrapping wherever it is used.
        std::erase_if(inductions_, [&](const induction& each) {
            return each.named != found->counter && each.named->of->size == 4 &&
                   !each.counts_in(count->of);
        });
        // A bound that moves with the start, as in k < first + n, hides a count that does not.
        if ((analysis::as_counted_loop(loop_) && inductions_.size() == 1 && !has_cancelled_))
            return false;
        write(count, out);
        return true;
    }

private:
    bool is_invariant(const expr& e) {
        return !analysis::mentions_any(e, changing_) &&
               (!values_.uses().reads_memory(e) || !any_statement(loop_, [&](const stmt& s) {
                   return analysis::writes_memory(s, values_.uses());
               }));
    }

    bool can_fault(const expr& e) {
        return values_.uses().reads_memory(e) || any_node(e, divides_integers);
    }

    void find_inductions() {
        for (std::size_t k = may_skip_body_ ? loop_.blocks[0].size() : 0; k < pass_.size(); ++k) {
            const expr step = analysis::step_of(pass_[k]);
            if (!step) continue;
            const variable& named = pass_[k].target->named;
            int assignments = 0;
            visit_statements(
                pass_, [&](const stmt& s) { assignments += s.target && s.target->named == named; });
            const expr by = convert(
                long_type(),
                is_pointer(named->of) ? step : convert(integer_type(step->of->size, true), step));
            constexpr std::int64_t longest = 1 << 20;
            const bool is_short = is_literal(by) ? by->number >= -longest && by->number <= longest
                                                 : is_pointer(named->of);
            if (assignments == 1 && is_short && named->of->size >= 4 &&
                values_.uses().is_register(named.get()) && is_invariant(step) && !can_fault(step))
                inductions_.push_back(
                    {named, by, k, place_of(new_temporary(named->of, named->name + "_start"))});
        }
    }

    /// The test is the last statement of a pass, or follows only assignments to variables.
    bool find_test() {
        const auto is_test = [&](std::size_t k) {
            return analysis::exit_condition(pass_[test_ = k], loop_.label);
        };
        const auto first = std::ranges::find_if(pass_, [&](const stmt& s) {
            return s.kind != action::declare &&
                   (s.kind != action::assign || !values_.uses().is_register(s.target->named.get()));
        });
        const auto position = static_cast<std::size_t>(first - pass_.begin());
        tests_last_ = position >= loop_.blocks[0].size() || !is_test(position);
        if (tests_last_ &&
            (!is_test(pass_.size() - 1) || (loop_.blocks[1].empty() && may_skip_body_)))
            return false;
        stmt rest = loop(loop_.where, 0, pass_);
        rest.blocks[0].erase(rest.blocks[0].begin() + static_cast<std::ptrdiff_t>(test_));
        erase_statements(rest.blocks[0], [&](const stmt& s) {
            return s.kind == action::next && s.label == loop_.label;
        });
        has_other_exits_ = can_jump_out(rest);
        return true;
    }

    std::optional<race> read_test() {
        // In terms of what the variables hold when the pass starts.
        expr test = pass_[test_].operands[0];
        for (std::size_t k = test_; k-- > 0;) {
            const stmt& s = pass_[k];
            if (!analysis::mentions_any(test, analysis::assigned_in(s))) continue;
            if (s.kind != action::assign || !s.target->named || can_fault(s.operands[0]) ||
                test->weight > 100 || (tests_last_ && may_skip_body_ && k < loop_.blocks[0].size()))
                return std::nullopt;
            test = substitute(test, s.target->named, s.operands[0]);
        }
        const expr goes_on = logical_not(test);
        if (!is_comparison(goes_on->kind) || goes_on->kind == op::equal) return std::nullopt;
        for (const std::size_t side : {0, 1}) {
            const expr& moving = goes_on->operands[side];
            const expr& bound = goes_on->operands[1 - side];
            const induction* counter = counter_in(moving);
            if (!counter || !is_literal(counter->step) || !is_invariant(bound) ||
                (tests_last_ && has_other_exits_ && can_fault(bound)))
                continue;
            const std::int64_t step = counter->step->number;
            const bool counts_up = step > 0;
            const bool needs_less = goes_on->kind == op::less || goes_on->kind == op::less_equal;
            if (step == 0 ||
                (goes_on->kind != op::not_equal && (needs_less == (side == 0)) != counts_up))
                return std::nullopt;
            const bool is_strict = goes_on->kind == op::less || goes_on->kind == op::greater;
            return race{counter->named, counts_up ? moving : bound, counts_up ? bound : moving,
                        std::abs(step),
                        goes_on->kind == op::not_equal ? op::not_equal
                                                       : (is_strict ? op::less : op::less_equal)};
        }
        return std::nullopt;
    }

    /// The induction that `e` follows step for step.
    const induction* counter_in(const expr& e) {
        const auto found = std::ranges::find(inductions_, e->named, &induction::named);
        if (found != inductions_.end()) return &*found;
        const bool is_shifted =
            (e->kind == op::add || e->kind == op::subtract || e->kind == op::advance) &&
            is_invariant(e->operands[1]);
        const bool is_widened = e->kind == op::convert && e->operands[0]->of == int_type() &&
                                is_integer(e->of) && e->of->size == 8;
        return is_shifted || is_widened ? counter_in(e->operands[0]) : nullptr;
    }

    /// to - from as a long, or something negative if that is. Null where the algebra cannot tell.
    expr known_gap(const race& found) {
        const expr from = values_.resolve(found.from);
        const expr to = values_.resolve(found.to);
        analysis::integer_reader reader;
        if (is_pointer(from->of))
            return reader.symbols.to_expr(reader.modular(pointer_difference(to, from)));
        const analysis::symbolic gap = reader.exact(
            binary(op::subtract, convert(long_type(), to), convert(long_type(), from)));
        if (!reader.conditions.empty() || from->of == ulong_type()) return nullptr;
        // Two longs may be too far apart for a third, unless the sum is short.
        const bool is_short = gap->size() <= 2 && analysis::atoms_in(gap).size() <= 1 &&
                              std::ranges::all_of(*gap, [](const auto& term) {
                                  return term.first.empty() ? term.second <= 0 : term.second == 1;
                              });
        const analysis::symbolic start = reader.modular(from);
        has_cancelled_ = std::ranges::any_of(analysis::atoms_in(start), [&](analysis::atom part) {
            return !analysis::atoms_in(gap).contains(part);
        });
        return is_short || from->of != long_type() ? reader.symbols.to_expr(gap) : nullptr;
    }

    /// How often the test lets the loop go on, which may be negative for never. Null if a counter
    /// could wrap, or step over its bound.
    expr count_passes(const race& found) {
        const type of = found.from->of;
        const bool can_wrap = is_integer(of) && !of->is_signed;
        const bool is_exact = found.goes_on == op::not_equal;
        const bool is_inclusive = found.goes_on == op::less_equal;
        // Were the bound the last number of its type, only another exit could end the loop.
        if ((found.step != 1 && (can_wrap || is_exact)) ||
            (is_inclusive && has_other_exits_ && of != int_type() && !is_pointer(of)))
            return nullptr;
        // No loop lives to go round more often.
        const auto or_endless =
            [endless = integer(ulong_type(), std::int64_t{1} << 62)](const expr& passes) {
                const expr bits = convert(ulong_type(), passes);
                return convert(long_type(), select(binary(op::less, bits, endless), bits, endless));
            };
        expr gap = is_exact && can_wrap ? nullptr : known_gap(found);
        if (gap && is_exact && has_other_exits_) gap = or_endless(gap);
        if (!gap) {
            const type bits = integer_type(of->size, false);
            gap = or_endless(
                binary(op::subtract, convert(bits, found.to), convert(bits, found.from)));
            if (!is_exact)
                gap = select(binary(op::less_equal, found.from, found.to), gap, long_value(-1));
        }
        if (is_inclusive || found.step != 1) {
            analysis::integer_reader reader;
            gap = reader.symbols.to_expr(
                reader.modular(binary(op::add, gap, found.step - (is_inclusive ? 0 : 1))));
        }
        expr count = binary(op::divide, gap, found.step);
        if (tests_last_)
            return binary(op::add, select(binary(op::less, count, 0), long_value(0), count), 1);
        return count;
    }

    /// Replaces the inductions in a statement at this position by functions of the count.
    block in_terms_of(const expr& passes, std::size_t position, int outer_label) {
        const auto current = [&](const induction& each) {
            return each.after(binary(op::add, passes, each.position < position ? 1 : 0));
        };
        if (std::ranges::count(inductions_, position, &induction::position) > 0) return {};
        block made{pass_[position]};
        rewrite_nodes(made, [&](const expr& e) {
            const auto found = std::ranges::find(inductions_, e->named, &induction::named);
            return found == inductions_.end() ? e : current(*found);
        });
        const bool has_moved =
            (!tests_last_ && test_ > 0) || inductions_.front().position < position;
        expand_statements(made, [&](stmt& s, block& out) {
            const bool is_own = s.label == loop_.label;
            const auto is_target = [&](const stmt& inner) {
                return !inner.blocks.empty() && inner.label == s.label;
            };
            if ((s.kind == action::exit || s.kind == action::next) &&
                (is_own ? s.kind == action::exit && has_moved
                        : !any_statement(pass_[position], is_target))) {
                for (const induction& each : inductions_)
                    out.push_back(assign(s.where, place_of(each.named), current(each)));
                if (is_own) s.label = outer_label;
            }
            out.push_back(std::move(s));
        });
        return made;
    }

    void write(const expr& count, block& out) {
        const location& where = loop_.where;
        const expr bound = place_of(new_temporary(count->of, "passes"));
        const expr passes = place_of(new_temporary(count->of, "pass"));
        for (const induction& each : inductions_)
            out.push_back(assign(where, each.start, place_of(each.named)));
        out.push_back(assign(where, bound, count));
        out.push_back(assign(where, passes, zero(passes->of)));

        // What the step did besides counting ends the body, so a `next` now exits a scope.
        const int outer = code_.new_label();
        const int body_label = code_.new_label();
        block body;
        block rest;
        for (std::size_t k = 0; k < pass_.size(); ++k)
            if (k != test_)
                append(k < loop_.blocks[0].size() ? body : rest, in_terms_of(passes, k, outer));
        if (!rest.empty()) {
            visit_statements(body, [&](stmt& s) {
                if (s.kind == action::next && s.label == loop_.label)
                    s = labelled(action::exit, s.where, body_label);
            });
            body = {scope(where, body_label, std::move(body))};
            append(body, std::move(rest));
        }
        body.insert(body.begin(),
                    exit_if(where, binary(op::greater_equal, passes, bound), loop_.label));
        block whole{loop(where, loop_.label, std::move(body),
                         {assign(where, passes, binary(op::add, passes, 1))})};
        whole[0].text = loop_.text;
        // The statements before the test run once more than the rest.
        const std::size_t last = tests_last_ ? 0 : test_;
        for (std::size_t k = 0; k < last; ++k) append(whole, in_terms_of(passes, k, outer));
        for (const induction& each : inductions_)
            whole.push_back(
                assign(where, place_of(each.named),
                       each.after(binary(op::add, passes, each.position < last ? 1 : 0))));
        if (targets_label(whole, action::exit, outer))
            whole = {scope(where, outer, std::move(whole))};
        append(out, std::move(whole));
    }

    function& code_;
    analysis::current_values& values_;
    const stmt& loop_;
    const analysis::variable_set changing_;
    const bool may_skip_body_ = targets_label(loop_, action::next, loop_.label);
    /// The body, then the step.
    block pass_;
    std::vector<induction> inductions_;
    std::size_t test_ = 0;
    bool tests_last_ = false;
    bool has_other_exits_ = false;
    bool has_cancelled_ = false;
};

// for (; k <= last; ++k) can keep its counter. With no other exit, `last` is not its type's
// largest.
void make_bound_exclusive(stmt& loop) {
    if (!analysis::starts_with_exit_test(loop) ||
        loop.blocks[0][0].operands[0]->kind != op::greater)
        return;
    stmt changed = loop;
    expr& ends = changed.blocks[0][0].operands[0];
    if (!is_integer(ends->operands[0]->of)) return;
    ends = binary(op::greater_equal, ends->operands[0], binary(op::add, ends->operands[1], 1));
    if (analysis::as_counted_loop(changed) &&
        std::none_of(loop.blocks[0].begin() + 1, loop.blocks[0].end(), can_jump_out))
        loop = std::move(changed);
}

void visit(function& code, analysis::current_values& values, block& body) {
    block out;
    for (stmt& s : body) {
        // Inner loops first, with what is known before the outer one kept for its own turn.
        std::optional<analysis::current_values> inside;
        if (s.kind == action::loop) inside.emplace(values).forget(s);
        for (block& inner : s.blocks) {
            visit(code, inside ? *inside : values, inner);
            (inside ? *inside : values).forget(s);
        }
        const std::size_t first = out.size();
        if (s.kind == action::loop) make_bound_exclusive(s);
        if (s.kind != action::loop || s.is_lock_free ||
            !loop_rewriter(code, values, s).rewrite_into(out))
            out.push_back(std::move(s));
        for (std::size_t k = first; k < out.size(); ++k) values.pass(out[k]);
    }
    body = std::move(out);
}

} // namespace

void canonicalize_loops(function& code) {
    analysis::current_values values(code);
    visit(code, values, code.body);
}

} // namespace cleat::passes
