// Runs the kernel once on symbols, along all its paths, and notes each access on the way.
#include "analysis/accesses.hpp"

#include "analysis/access_list.hpp"
#include "analysis/evaluator.hpp"

namespace cleat::analysis {
namespace {

using namespace ir;

/// Nothing where control cannot be.
using flow = std::optional<control_state>;

/// The statement with which each round of a loop starts, if that is `if (test) break;`.
const stmt* opening_test(const stmt& loop) {
    const auto first = std::ranges::find_if(loop.blocks[0], [](const stmt& s) {
        return s.kind != action::check && s.kind != action::declare;
    });
    if (first == loop.blocks[0].end() || first->kind != action::branch) return nullptr;
    const block& taken = first->blocks[0];
    return taken.size() == 1 && taken[0].kind == action::exit ? &*first : nullptr;
}

class access_finder {
public:
    access_finder(const kernel_inputs& flat, const points_to& pointers)
        : flat_(flat), pointers_(pointers), found_(flat, pointers),
          values_(flat, pointers, [this](const expr& place, symbolic position) {
              note(pointers_.locate(place), position, place->of->size, false);
          }) {}

    std::vector<metadata::array_access> run() && {
        visit(flat_.item.body);
        std::set<const function*> seen;
        note_unexplained(flat_.item, seen);
        return std::move(found_).take();
    }

private:
    void note(targets objects, symbolic position, std::int64_t size, bool writes) {
        if (!is_trial_)
            found_.add({std::move(objects), writes, size, where_}, symbols_, position, now_.path);
    }

    static bool is_atomic(const stmt& s) {
        return s.kind == action::effect && s.text.starts_with("atom");
    }

    /// Whatever a callee touches, whatever OpenCL's functions are given a pointer to, and whatever
    /// has its address taken as a number.
    void note_unexplained(const function& code, std::set<const function*>& seen) {
        if (!seen.insert(&code).second) return;
        const bool is_callee = &code != &flat_.item;
        visit_statements(code.body, [&](const stmt& s) {
            const auto add = [&](targets objects, bool writes) {
                found_.add_anywhere({std::move(objects), writes, 0, s.where});
            };
            const auto add_pointers = [&](const std::vector<expr>& operands, bool writes) {
                for (const expr& operand : operands)
                    if (is_pointer(operand->of)) add(pointers_.of(operand), writes);
            };
            if (s.callee) note_unexplained(*s.callee, seen);
            if (s.kind == action::effect && (is_callee || !is_atomic(s)))
                add_pointers(s.operands, s.text != "printf");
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

    /// False if control does not reach the end. `now_` is then meaningless.
    bool visit(const block& body) {
        return std::ranges::all_of(body, [&](const stmt& s) { return visit(s); });
    }

    bool visit(const stmt& s) {
        where_ = s.where;
        switch (s.kind) {
        case action::branch: return visit_branch(s);
        case action::choice: return visit_choice(s);
        case action::loop: return visit_loop(s);
        case action::scope: return go_on(meet(outcome(s.blocks[0]), exits_, s.label));
        case action::exit:
        case action::next: {
            flow& waiting = (s.kind == action::exit ? exits_ : nexts_)[s.label];
            waiting = meet(std::move(waiting), std::move(now_));
            return false;
        }
        case action::check: limit_subscript(s.operands[1], s.operands[2]); return true;
        case action::declare: forget(s.target, nullptr); return true;
        default: break;
        }
        std::vector<symbolic> operands;
        operands.reserve(s.operands.size());
        for (const expr& operand : s.operands) operands.push_back(values_.value(operand));
        if (is_atomic(s))
            note(pointers_.of(s.operands[0]), operands[0], s.operands[0]->of->element->size, true);
        if (s.kind != action::assign) now_.subscripts.clear();
        if (s.target) store(s.target, s.kind == action::assign ? operands[0] : nullptr);
        return s.kind != action::leave && s.kind != action::trap;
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
        if (symbols_.made_by(value, "at_least") ||
            path_facts(symbols_, now_.path).is_bounded(value))
            return;
        constexpr std::size_t most_subscripts = 16;
        if (now_.subscripts.size() == most_subscripts)
            now_.subscripts.erase(now_.subscripts.begin());
        // The value may outlive this path, as in `flag = k > 3`, so its set must never be empty.
        // The outermost operator changes nothing, and only marks it for the executor.
        const symbolic zero = symbols_.constant(0);
        const symbolic within = symbols_.apply("max", {symbols_.apply("min", {value, last}), zero});
        now_.subscripts.emplace_back(subscript, symbols_.apply("at_least", {within, zero}));
    }

    flow outcome(const block& body) { return visit(body) ? flow(std::move(now_)) : std::nullopt; }

    bool go_on(flow next) {
        if (next) now_ = std::move(*next);
        return next.has_value();
    }

    symbolic all_of(std::span<const symbolic> conditions) {
        symbolic all = symbols_.constant(1);
        for (const symbolic condition : conditions) all = symbols_.both(all, condition);
        return all;
    }

    flow meet(flow first, flow second) {
        if (!first || !second) return first ? std::move(first) : std::move(second);
        const auto [own, others] = std::ranges::mismatch(first->path, second->path);
        const symbolic came_first = all_of({own, first->path.end()});
        const symbolic came_second = all_of({others, second->path.end()});
        const symbolic came = symbols_.one_of(came_first, came_second);
        first->path.erase(own, first->path.end());
        if (as_constant(came) != 1) first->path.push_back(came);
        for (std::size_t slot = 0; slot < first->variables.size(); ++slot) {
            symbolic& value = first->variables[slot];
            const symbolic other = second->variables[slot];
            if (value == other || !other) continue;
            value = value ? values_.choose(values_.type_in(slot), came_first, value, other) : other;
        }
        std::erase_if(first->subscripts, [&](const auto& subscript) {
            return std::ranges::count(second->subscripts, subscript) == 0;
        });
        return first;
    }

    flow meet(flow first, std::map<int, flow>& waiting, int label) {
        return meet(std::move(first), std::exchange(waiting[label], std::nullopt));
    }

    bool visit_branch(const stmt& s) {
        const symbolic test = values_.condition(s.operands[0]);
        control_state before = now_;
        now_.path.push_back(test);
        flow taken = outcome(s.blocks[0]);
        now_ = std::move(before);
        now_.path.push_back(symbols_.is_zero(test));
        if (const auto more = past_test_.extract(&s)) now_.path.push_back(more.mapped());
        return go_on(meet(std::move(taken), outcome(s.blocks[1])));
    }

    bool visit_choice(const stmt& s) {
        values_.value(s.operands[0]);
        control_state passed = now_;
        flow falling;
        for (const block& inner : s.blocks) {
            const symbolic skips = symbols_.is_zero(symbols_.unknown());
            control_state entering = passed;
            entering.path.push_back(symbols_.is_zero(skips));
            passed.path.push_back(skips);
            go_on(meet(std::move(falling), std::move(entering)));
            falling = outcome(inner);
        }
        if (std::ranges::none_of(s.cases, &case_labels::is_default))
            falling = meet(std::move(falling), std::move(passed));
        return go_on(meet(std::move(falling), exits_, s.label));
    }

    /// Whether control comes round again.
    bool visit_round(const stmt& loop) {
        return go_on(meet(outcome(loop.blocks[0]), nexts_, loop.label)) && visit(loop.blocks[1]);
    }

    struct step {
        symbolic size = nullptr;
        bool wraps = false;
    };

    /// What each round adds to those variables for which that is always the same.
    std::map<std::size_t, step> find_steps(const stmt& loop, const std::set<std::size_t>& slots,
                                           int loop_age) {
        const control_state start = now_;
        auto exits = std::exchange(exits_, {});
        auto nexts = std::exchange(nexts_, {});
        is_trial_ = true;
        std::map<std::size_t, step> steps;
        if (visit_round(loop)) {
            now_.path.clear();
            for (const std::size_t slot : slots) {
                const type of = values_.type_in(slot);
                const symbolic end = now_.variables[slot];
                if (!end || is_bool(of)) continue;
                const symbolic bits = is_integer(of) ? values_.unwrap(of, end) : end;
                const symbolic size = symbols_.subtract(bits, start.variables[slot]);
                if (age_of(size) < loop_age) steps[slot] = {size, bits != end};
            }
        }
        is_trial_ = false;
        exits_ = std::move(exits);
        nexts_ = std::move(nexts);
        now_ = start;
        return steps;
    }

    /// What passing a loop's test tells of its counter, beyond what the test itself says.
    symbolic limit_rounds(const expr& test, atom counter) {
        is_trial_ = true;
        const symbolic leaves = values_.condition(test);
        symbolic stays = symbols_.constant(1);
        if (const atom_meaning* equality = symbols_.made_by(leaves, "==")) {
            // No round comes after the one in which the two sides are equal.
            const auto [factor, rest] = symbols_.factor_out(equality->operands[0], counter);
            const std::int64_t slope = as_constant(factor).value_or(0);
            const symbolic last = slope == 0 ? nullptr : symbols_.divide_exactly(rest, -slope);
            if (last && age_of(last) < counter.age) {
                const symbolic rounds =
                    symbols_.apply("?:", {symbols_.is_not_negative(last),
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

    bool visit_loop(const stmt& s) {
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
        visit_round(s);
        return go_on(std::exchange(exits_[s.label], std::nullopt));
    }

    const kernel_inputs& flat_;
    const points_to& pointers_;
    access_list found_;
    evaluator values_;
    symbol_table& symbols_ = values_.symbols;
    control_state& now_ = values_.now;
    usage uses_{flat_.item};
    /// By label.
    std::map<int, flow> exits_;
    std::map<int, flow> nexts_;
    /// From limit_rounds().
    std::map<const stmt*, symbolic> past_test_;
    location where_;
    /// Only values are wanted, so accesses are not noted.
    bool is_trial_ = false;
};

} // namespace

std::vector<metadata::array_access> array_accesses(const kernel_inputs& flat,
                                                   const points_to& pointers) {
    return access_finder(flat, pointers).run();
}

} // namespace cleat::analysis
