// Runs the kernel once on symbols, along all its paths, and notes each access on the way.
#include "analysis/integers/accesses.hpp"

#include "analysis/dataflow.hpp"
#include "analysis/integers/evaluator.hpp"

namespace cleat::analysis {
namespace {

using namespace ir;

/// The statement with which each round of a loop starts, if that is `if (test) break;`.
const stmt* opening_test(const stmt& loop) {
    const auto first = std::ranges::find_if(loop.blocks[0], [](const stmt& s) {
        return s.kind != action::check && s.kind != action::declare;
    });
    if (first == loop.blocks[0].end() || first->kind != action::branch) return nullptr;
    const block& taken = first->blocks[0];
    return taken.size() == 1 && taken[0].kind == action::exit ? &*first : nullptr;
}

class access_finder : forward_walk<control_state> {
public:
    access_finder(const kernel_inputs& flat, const points_to& pointers)
        : flat_(flat), pointers_(pointers),
          values_(flat, pointers, [this](const expr& place, symbolic position) {
              note(pointers_.locate(place), position, place->of->size, false);
          }) {}

    access_trace find() && {
        run(flat_.item.body, now_);
        std::set<const function*> seen;
        note_unexplained(flat_.item, seen);
        return {std::move(symbols_), std::move(found_)};
    }

private:
    void note(targets objects, symbolic position, std::int64_t size, bool writes) {
        if (!is_trial_)
            found_.push_back({{std::move(objects), writes, size, current_->where},
                              current_,
                              position,
                              now_.path});
    }

    /// Whatever a callee touches, whatever OpenCL's functions are given a pointer to, and whatever
    /// has its address taken as a number.
    void note_unexplained(const function& code, std::set<const function*>& seen) {
        if (!seen.insert(&code).second) return;
        const bool is_callee = &code != &flat_.item;
        visit_statements(code.body, [&](const stmt& s) {
            const auto add = [&](targets objects, bool writes) {
                found_.push_back({{std::move(objects), writes, 0, s.where}, &s});
            };
            const auto add_pointers = [&](const std::vector<expr>& operands, bool writes) {
                for (const expr& operand : operands)
                    if (is_pointer(operand->of)) add(pointers_.of(operand), writes);
            };
            if (s.callee) note_unexplained(*s.callee, seen);
            if (has_effects(s) && (is_callee || s.kind != action::atomic))
                add_pointers(s.operands, s.kind != action::print);
            visit_expressions(s, [&](const expr& tree) {
                visit_nodes(tree, [&](const expr& e) {
                    if (e->kind == op::builtin || e->kind == op::call)
                        add_pointers(e->operands, false);
                    // A slice's address says nothing of where the rest of its array would lie.
                    if ((e->kind == op::convert || e->kind == op::reinterpret) && is_integer(e->of))
                        add_pointers(e->operands, false);
                });
            });
            if (!is_callee) return;
            visit_loads(s, [&](const expr& place) { add(pointers_.locate(place), false); });
            if (s.target) add(pointers_.locate(s.target), true);
        });
    }

    /// Runs `step` with the evaluator at this state.
    template <class Step>
    void at(control_state& state, const Step& step) {
        now_ = std::move(state);
        step();
        state = std::move(now_);
    }

    void transfer(const stmt& s, control_state& state) override {
        current_ = &s;
        if (s.kind == action::branch || (s.operands.empty() && !s.target)) return;
        at(state, [&] {
            if (s.kind == action::check)
                limit_subscript(s.operands[1], s.operands[2]);
            else if (s.kind == action::declare)
                forget(s.target, nullptr);
            else
                evaluate(s);
        });
    }

    void evaluate(const stmt& s) {
        std::vector<symbolic> operands;
        operands.reserve(s.operands.size());
        for (const expr& operand : s.operands) operands.push_back(values_.value(operand));
        if (s.kind == action::atomic)
            note(pointers_.of(s.operands[0]), operands[0], s.operands[0]->of->element->size, true);
        if (s.kind != action::assign && s.kind != action::choice) now_.subscripts.clear();
        if (s.target) store(s.target, s.kind == action::assign ? operands[0] : nullptr);
    }

    void store(const expr& place, symbolic value) {
        if (values_.slot(place->named.get())) {
            forget(place, value ? value : symbols_.unknown(place->of));
            return;
        }
        note(pointers_.locate(place), values_.position(place), place->of->size, true);
        forget(place, nullptr);
    }

    /// `place` no longer holds what it did.
    void forget(const expr& place, symbolic new_value) {
        const auto slot = values_.slot(place->named.get());
        if (slot) now_.variables[*slot] = new_value;
        std::erase_if(now_.subscripts, [&](const auto& subscript) {
            const variable_node* named = variable_of(place);
            return (named && mentions(subscript.first, named)) ||
                   (!slot && uses_.reads_memory(subscript.first));
        });
    }

    /// A subscript that can be bounded is never cut to its axis: u(y, x + 1) may mean the next row.
    void limit_subscript(const expr& subscript, const expr& extent) {
        if (is_trial_) return;
        const symbolic value = values_.value(subscript);
        const symbolic last = symbols_.subtract(values_.value(extent), symbols_.constant(1));
        if (symbols_.made_by(value, symbol::at_least) ||
            path_facts(symbols_, now_.path).is_bounded(value))
            return;
        constexpr std::size_t most_subscripts = 16;
        if (now_.subscripts.size() == most_subscripts)
            now_.subscripts.erase(now_.subscripts.begin());
        // The value may outlive this path, as in `flag = k > 3`, so its set must never be empty.
        // The outermost operator changes nothing, and only marks it for the executor.
        const symbolic zero = symbols_.constant(0);
        const symbolic within =
            symbols_.apply(symbol::max, {symbols_.apply(symbol::min, {value, last}), zero});
        now_.subscripts.emplace_back(subscript, symbols_.apply(symbol::at_least, {within, zero}));
    }

    symbolic all_of(std::span<const symbolic> conditions) {
        symbolic all = symbols_.constant(1);
        for (const symbolic condition : conditions) all = symbols_.both(all, condition);
        return all;
    }

    void join(control_state& first, control_state second) override {
        const auto [own, others] = std::ranges::mismatch(first.path, second.path);
        const symbolic came_first = all_of({own, first.path.end()});
        const symbolic came_second = all_of({others, second.path.end()});
        const symbolic came = symbols_.one_of(came_first, came_second);
        first.path.erase(own, first.path.end());
        if (as_constant(came) != 1) first.path.push_back(came);
        for (std::size_t slot = 0; slot < first.variables.size(); ++slot) {
            symbolic& value = first.variables[slot];
            const symbolic other = second.variables[slot];
            if (value == other || !other) continue;
            value = value ? values_.choose(values_.type_in(slot), came_first, value, other) : other;
        }
        std::erase_if(first.subscripts, [&](const auto& subscript) {
            return std::ranges::count(second.subscripts, subscript) == 0;
        });
    }

    control_state split(const stmt& s, control_state& rest) override {
        symbolic test = nullptr;
        at(rest, [&] {
            test = s.kind == action::branch ? values_.condition(s.operands[0])
                                            : symbols_.is_zero(symbols_.unknown());
        });
        control_state taken = rest;
        taken.path.push_back(test);
        rest.path.push_back(symbols_.is_zero(test));
        if (const auto more = past_test_.extract(&s)) rest.path.push_back(more.mapped());
        return taken;
    }

    struct step {
        symbolic size = nullptr;
        bool wraps = false;
    };

    /// What each round adds to those variables for which that is always the same.
    std::map<std::size_t, step> find_steps(const stmt& loop, const std::set<std::size_t>& slots,
                                           int loop_age) {
        const control_state start = now_;
        is_trial_ = true;
        std::map<std::size_t, step> steps;
        if (const flow after = try_pass(loop, start)) {
            now_ = {};
            for (const std::size_t slot : slots) {
                const type of = values_.type_in(slot);
                const symbolic end = after->variables[slot];
                if (!end || is_bool(of)) continue;
                const symbolic bits = is_integer(of) ? values_.unwrap(of, end) : end;
                const symbolic size = symbols_.subtract(bits, start.variables[slot]);
                if (age_of(size) < loop_age) steps[slot] = {size, bits != end};
            }
        }
        is_trial_ = false;
        now_ = start;
        return steps;
    }

    /// What passing a loop's test tells of its counter, beyond what the test itself says.
    symbolic limit_rounds(const expr& test, atom counter) {
        is_trial_ = true;
        const symbolic leaves = values_.condition(test);
        symbolic stays = symbols_.constant(1);
        if (const atom_meaning* equality = symbols_.made_by(leaves, symbol::is_zero)) {
            // No round comes after the one in which the two sides are equal.
            const auto [factor, rest] = symbols_.factor_out(equality->operands[0], counter);
            const std::int64_t slope = as_constant(factor).value_or(0);
            const symbolic last = slope == 0 ? nullptr : symbols_.divide_exactly(rest, -slope);
            if (last && age_of(last) < counter.age) {
                const symbolic rounds =
                    symbols_.apply(symbol::choose, {symbols_.is_not_negative(last),
                                                    symbols_.subtract(last, symbols_.constant(1)),
                                                    symbols_.constant(INT64_MAX >> 8)});
                stays = symbols_.is_not_negative(symbols_.subtract(rounds, symbols_.of(counter)));
            }
        } else if (test->kind == op::greater_equal && test->operands[0]->kind == op::convert) {
            // As in k < size(), with k an int: making a number unsigned does not make it smaller.
            const expr& inner = test->operands[0]->operands[0];
            if (is_integer(inner->of) && test->operands[0]->of == ulong_type()) {
                const symbolic end = values_.value(test->operands[1]);
                stays = symbols_.is_zero(
                    symbols_.is_not_negative(symbols_.subtract(values_.value(inner), end)));
            }
        }
        is_trial_ = false;
        return stays;
    }

    void enter_loop(const stmt& s, control_state& state) override {
        at(state, [&] { generalize(s); });
    }

    /// Makes the state true of every pass of the loop.
    void generalize(const stmt& s) {
        std::set<std::size_t> slots;
        for (const variable_node* named : assigned_in(s))
            if (const auto slot = values_.slot(named)) slots.insert(*slot);
        const std::vector<symbolic> first = now_.variables;
        const int loop_age = symbols_.next_age();
        const symbolic rounds = symbols_.counter();
        now_.subscripts.clear();
        for (const std::size_t slot : slots)
            now_.variables[slot] = symbols_.unknown(values_.type_in(slot));

        // A trial looks into the loops within only once, so that nesting costs little.
        if (!is_trial_) {
            const stmt* opening = opening_test(s);
            const expr test = opening ? opening->operands[0] : nullptr;
            for (const auto& [slot, each] : find_steps(s, slots, loop_age)) {
                if (!first[slot]) continue;
                const symbolic exact =
                    symbols_.add(first[slot], symbols_.multiply(each.size, rounds));
                // Counting up by ones while below something, nothing can wrap.
                const bool stays_below = test && test->kind == op::greater_equal &&
                                         values_.slot(test->operands[0]->named.get()) == slot &&
                                         as_constant(each.size) == 1;
                now_.variables[slot] =
                    each.wraps && !stays_below ? values_.wrap(values_.type_in(slot), exact) : exact;
            }
            if (test) past_test_[opening] = limit_rounds(test, *atoms_in(rounds).begin());
        }
    }

    const kernel_inputs& flat_;
    const points_to& pointers_;
    std::vector<traced_access> found_;
    evaluator values_;
    symbol_table& symbols_ = values_.symbols;
    control_state& now_ = values_.now;
    usage uses_{flat_.item};
    /// From limit_rounds().
    std::map<const stmt*, symbolic> past_test_;
    const stmt* current_ = nullptr;
    /// Only values are wanted, so accesses are not noted.
    bool is_trial_ = false;
};

} // namespace

access_trace trace_accesses(const kernel_inputs& flat, const points_to& pointers) {
    return access_finder(flat, pointers).find();
}

std::vector<metadata::array_access> array_accesses(const kernel_inputs& flat,
                                                   const points_to& pointers) {
    access_trace trace = trace_accesses(flat, pointers);
    access_list list(flat, pointers);
    for (const traced_access& each : trace.accesses) {
        if (each.position)
            list.add(each, trace.symbols, each.position, each.path);
        else
            list.add_anywhere(each);
    }
    return std::move(list).take();
}

} // namespace cleat::analysis
