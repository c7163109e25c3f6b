// Supposes that two work-items meet, and works out what they must then agree on. If that comes to
// the whole index, they are one item. A subscript tells its parts as a number tells its digits.
#include "analysis/integers/ownership.hpp"

#include <numeric>

namespace cleat::analysis {
namespace {

symbolic index_on(symbol_table& symbols, int axis) {
    return symbols.input({.op = "index", .integer = axis});
}

/// Made of the index and the launch's arguments alone. Unknowns and counters are younger.
bool is_of_index(atom which) { return which.age >= 1 && which.age <= 3; }

/// What the atom only converts or cuts to its axis, or null.
symbolic inside(const symbol_table& symbols, atom which, const path_facts* kept) {
    const atom_meaning& meaning = symbols[which];
    if (meaning.what == symbol::at_least) {
        const atom_meaning* floor = symbols.made_by(meaning.operands[0], symbol::max);
        const atom_meaning* cut =
            floor ? symbols.made_by(floor->operands[0], symbol::min) : nullptr;
        return cut ? cut->operands[0] : nullptr;
    }
    const bool is_kept = kept && !is_of_index(which) && kept->limits(which);
    return which.age > 0 && meaning.what == symbol::convert && meaning.of->size >= 4 && !is_kept
               ? meaning.operands[0]
               : nullptr;
}

/// With each conversion of a varying value taken for that value, unless `kept` limits it.
symbolic unconverted(symbol_table& symbols, symbolic value, const path_facts* kept = nullptr) {
    for (const atom part : atoms_in(value)) {
        const symbolic operand = inside(symbols, part, kept);
        if (!operand) continue;
        const auto [factor, rest] = symbols.factor_out(value, part);
        return unconverted(symbols, symbols.add(rest, symbols.multiply(factor, operand)), kept);
    }
    return value;
}

/// The values that a condition shows to be 0. No index is taken to be negative.
void add_zeros(symbol_table& symbols, symbolic condition, std::vector<symbolic>& zeros) {
    if (const atom_meaning* pair = symbols.made_by(condition, symbol::both)) {
        for (const symbolic part : pair->operands) add_zeros(symbols, part, zeros);
    } else if (const atom_meaning* equality = symbols.made_by(condition, symbol::is_zero)) {
        zeros.push_back(unconverted(symbols, equality->operands[0]));
    } else if (const atom_meaning* order = symbols.made_by(condition, symbol::is_not_negative)) {
        const symbolic negated =
            symbols.subtract(symbols.constant(0), unconverted(symbols, order->operands[0]));
        if (symbols.made_by(negated, symbol::input)) zeros.push_back(negated);
    }
}

std::vector<symbolic> zeros_on_path(symbol_table& symbols, const traced_access& access) {
    std::vector<symbolic> zeros;
    for (const symbolic condition : access.path) add_zeros(symbols, condition, zeros);
    return zeros;
}

/// The least and the greatest that a value can be. Both are null if either is not known.
struct interval {
    symbolic low = nullptr;
    symbolic high = nullptr;
};

class ownership_prover {
public:
    ownership_prover(symbol_table& symbols, std::span<const traced_access* const> accesses)
        : symbols_(symbols), accesses_(accesses) {
        for (const traced_access* each : accesses) facts_.emplace_back(symbols, each->path);
    }

    std::optional<std::vector<metadata::expression>> run(const metadata::parameter& array,
                                                         int range_rank) {
        add_subscripts(array);
        for (const symbolic zero : zeros_on_path(symbols_, *accesses_[0]))
            if (std::ranges::all_of(accesses_, [&](const traced_access* each) {
                    return std::ranges::count(zeros_on_path(symbols_, *each), zero) > 0;
                }))
                add_agreed(zero);
        const auto is_done = [&] {
            for (int axis = 0; axis < range_rank; ++axis)
                if (!known_.contains(*newest_atom(index_on(symbols_, axis)))) return false;
            return true;
        };
        while (!is_done())
            if (!learn_from_any(false) && !undo_operations() && !learn_from_any(true))
                return std::nullopt;
        return std::move(conditions_);
    }

private:
    /// Two items that meet have values less than `size` apart, each from one of the accesses.
    struct agreement {
        std::vector<symbolic> values;
        std::int64_t size = 1;
    };

    /// The part of a value that moves in steps of one size.
    struct digit {
        symbolic step = nullptr;
        /// For each access.
        std::vector<interval> ranges;
        /// The part of the index that it holds, if any.
        std::optional<atom> holds;
        /// How many accesses have that part, and how many other parts there are in all.
        std::size_t holders = 0;
        int others = 0;
        bool is_constant = true;
    };

    void add_agreed(symbolic value) { agreed_.push_back({std::vector(accesses_.size(), value)}); }

    void add_subscripts(const metadata::parameter& array) {
        agreement rest;
        for (std::size_t k = 0; k < accesses_.size(); ++k) {
            rest.values.push_back(unconverted(symbols_, accesses_[k]->position, &facts_[k]));
            rest.size = std::max(rest.size, accesses_[k]->size);
        }
        for (int axis = array.rank - 1; axis >= (array.strided ? 0 : 1); --axis) {
            const atom pitch =
                *newest_atom(symbols_.input({.op = array.strided ? "stride" : "extent",
                                             .parameter = array.name,
                                             .integer = axis}));
            agreement outer;
            for (symbolic& value : rest.values) {
                const auto parts = symbols_.factor_out(value, pitch);
                outer.values.push_back(parts.factor);
                value = parts.rest;
            }
            if (!array.strided) std::swap(outer, rest);
            agreed_.push_back(std::move(outer));
        }
        agreed_.push_back(std::move(rest));
    }

    bool is_known(atom which) const {
        const atom_meaning& meaning = symbols_[which];
        return which.age == 0 || known_.contains(which) ||
               (is_of_index(which) && meaning.what >= symbol::convert &&
                std::ranges::all_of(meaning.operands, [&](symbolic operand) {
                    return std::ranges::all_of(atoms_in(operand),
                                               [&](atom part) { return is_known(part); });
                }));
    }

    interval range_of(atom which, const path_facts& facts) {
        const atom_meaning& meaning = symbols_[which];
        const auto up_to = [&](symbolic high) { return interval{symbols_.constant(0), high}; };
        const symbolic one = symbols_.constant(1);
        // Only its width matters, since every access has it.
        if (meaning.set.op == "index")
            return up_to(symbols_.subtract(
                symbols_.input({.op = "range", .integer = meaning.set.integer}), one));
        if (meaning.what >= symbol::is_not_negative) return up_to(one);
        if (meaning.what == symbol::bit_and && as_constant(meaning.operands[1]).value_or(-1) >= 0)
            return up_to(meaning.operands[1]);
        if (meaning.what == symbol::remainder && is_of_index(which) &&
            age_of(meaning.operands[1]) == 0)
            return up_to(symbols_.subtract(meaning.operands[1], one));
        const bool is_unsigned = meaning.of && !meaning.of->is_signed;
        symbolic low = facts.fixed_limit(which, false);
        symbolic high = facts.fixed_limit(which, true);
        if (!low && (is_unsigned || meaning.what == symbol::counter)) low = symbols_.constant(0);
        if (!high && is_unsigned && meaning.of->size < 4)
            high = symbols_.constant((std::int64_t{1} << (8 * meaning.of->size)) - 1);
        return low && high ? interval{low, high} : interval{};
    }

    digit& digit_of(std::vector<digit>& digits, symbolic step) {
        const auto found = std::ranges::find(digits, step, &digit::step);
        const interval nothing{symbols_.constant(0), symbols_.constant(0)};
        return found != digits.end()
                   ? *found
                   : digits.emplace_back(digit{step, std::vector(accesses_.size(), nothing)});
    }

    void widen(interval& range, interval more, std::int64_t times) {
        if (times < 0) std::swap(more.low, more.high);
        range = range.low && more.low ? interval{symbols_.add(range.low, more.low, times),
                                                 symbols_.add(range.high, more.high, times)}
                                      : interval{};
    }

    /// Takes the varying terms out of `value`. False if they make no digits.
    bool take_varying(symbolic& value, std::size_t access, std::vector<digit>& digits,
                      std::map<atom, symbolic>& factors) {
        for (const atom part : atoms_in(value)) {
            if (is_known(part)) continue;
            const auto [factor, rest] = symbols_.factor_out(value, part);
            if (factor->empty() || age_of(factor) != 0) return false;
            value = rest;
            const std::int64_t sign = factor->rbegin()->second < 0 ? -1 : 1;
            digit& into = digit_of(digits, symbols_.add(symbols_.constant(0), factor, sign));
            widen(into.ranges[access], range_of(part, facts_[access]), sign);
            into.is_constant = false;
            if (!is_of_index(part)) {
                ++into.others;
                continue;
            }
            if (into.holds.value_or(part) != part ||
                factors.try_emplace(part, factor).first->second != factor)
                return false;
            into.holds = part;
            ++into.holders;
        }
        return true;
    }

    /// What is left of each access differs by constants, as in y[2 * i] and y[2 * i + 1].
    bool add_differences(const std::vector<symbolic>& fixed, std::vector<digit>& digits) {
        std::map<std::vector<atom>, std::int64_t> steps;
        for (const symbolic each : fixed)
            for (const auto& [factors, times] : *symbols_.subtract(each, fixed[0]))
                steps[factors] = std::gcd(steps[factors], times);
        for (const auto& [factors, size] : steps) {
            symbolic step = symbols_.constant(size);
            for (const atom part : factors) step = symbols_.multiply(step, symbols_.of(part));
            if (age_of(step) != 0) return false;
            digit& into = digit_of(digits, step);
            ++into.others;
            for (std::size_t k = 0; k < fixed.size(); ++k) {
                const symbolic gap = symbols_.subtract(fixed[k], fixed[0]);
                const symbolic times =
                    symbols_.constant(gap->contains(factors) ? gap->at(factors) / size : 0);
                widen(into.ranges[k], {times, times}, 1);
            }
        }
        return true;
    }

    /// From the least of a digit to its greatest, over all the accesses. Null if that is not known.
    symbolic width_of(const digit& subject) {
        const auto extreme = [&](symbol which, symbolic a, symbolic b) {
            const auto gap = as_constant(symbols_.subtract(a, b));
            if (!gap) return symbols_.apply(which, {a, b});
            return (*gap > 0) == (which == symbol::max) ? a : b;
        };
        interval all = subject.ranges[0];
        for (const interval& each : subject.ranges) {
            if (!each.low) return nullptr;
            all = {extreme(symbol::min, all.low, each.low),
                   extreme(symbol::max, all.high, each.high)};
        }
        return symbols_.subtract(all.high, all.low);
    }

    /// The likeliest order of the steps. A wrong guess only makes a condition that does not hold.
    static auto rank_of(const digit& subject) {
        std::size_t degree = 0;
        for (const auto& [factors, times] : *subject.step)
            degree = std::max(degree, factors.size());
        const std::int64_t size = subject.step->rbegin()->second;
        return std::tuple(degree, degree == 0 ? size : 0, subject.holds.has_value(),
                          -subject.holds.value_or(atom()).age, size);
    }

    bool is_never_negative(symbolic value) const {
        return std::ranges::all_of(*value, [&](const auto& term) {
            return term.second > 0 && std::ranges::all_of(term.first, [&](atom part) {
                       return symbols_[part].set.op == "extent";
                   });
        });
    }

    bool learn(const agreement& subject, bool may_assume) {
        std::vector<digit> digits;
        std::map<atom, symbolic> factors;
        std::vector<symbolic> fixed = subject.values;
        for (std::size_t k = 0; k < fixed.size(); ++k)
            if (!take_varying(fixed[k], k, digits, factors)) return false;
        if (!add_differences(fixed, digits)) return false;
        std::ranges::stable_sort(digits, {}, rank_of);

        std::vector<atom> learnt;
        std::vector<symbolic> assumed;
        symbolic covered = symbols_.constant(subject.size);
        for (const digit& each : digits) {
            if (!covered || (each.holds && each.holders != accesses_.size())) return false;
            if (each.holds && each.others == 0) learnt.push_back(*each.holds);
            // The digits below the first that is wanted need not be told apart.
            const symbolic slack =
                learnt.empty() ? each.step : symbols_.subtract(each.step, covered);
            if (!is_never_negative(slack)) {
                // A neighbour, as in y[i + 2], would be apart only in the shortest of ranges.
                const bool is_neighbour = each.is_constant && as_constant(each.step);
                if (!may_assume || as_constant(slack) || age_of(slack) != 0 || is_neighbour)
                    return false;
                assumed.push_back(slack);
            }
            const symbolic width = width_of(each);
            covered = width ? symbols_.add(covered, symbols_.multiply(each.step, width)) : nullptr;
        }
        if (learnt.empty()) return false;
        known_.insert(learnt.begin(), learnt.end());
        for (const symbolic slack : assumed)
            conditions_.push_back(
                path_facts(symbols_, {}).describe(symbols_.is_not_negative(slack)));
        return true;
    }

    bool learn_from_any(bool may_assume) {
        return std::ranges::any_of(agreed_,
                                   [&](const agreement& each) { return learn(each, may_assume); });
    }

    /// A quotient and its remainder give the whole, and an exclusive or can be undone.
    bool undo_operations() {
        const auto knows = [&](symbol what, symbolic whole, symbolic by) {
            return is_known(*newest_atom(symbols_.apply(what, {whole, by})));
        };
        for (const atom part : known_) {
            const atom_meaning& meaning = symbols_[part];
            if (meaning.operands.size() != 2 || undone_.contains(part)) continue;
            const symbolic whole = meaning.operands[0];
            const symbolic by = meaning.operands[1];
            if (age_of(by) != 0) continue;
            if (meaning.what == symbol::bit_xor ||
                (meaning.what == symbol::divide && knows(symbol::remainder, whole, by)) ||
                (meaning.what == symbol::shift_right &&
                 knows(symbol::bit_and, whole,
                       symbols_.constant((std::int64_t{1} << as_constant(by).value_or(0)) - 1)))) {
                undone_.insert(part);
                add_agreed(unconverted(symbols_, whole));
                return true;
            }
        }
        return false;
    }

    symbol_table& symbols_;
    std::span<const traced_access* const> accesses_;
    std::vector<path_facts> facts_;
    std::vector<agreement> agreed_;
    /// Equal in two items that meet.
    std::set<atom> known_;
    std::set<atom> undone_;
    std::vector<metadata::expression> conditions_;
};

/// False if the value has an unknown in it, which may depend on any axis.
bool note_axes(const symbol_table& symbols, symbolic value, unsigned& axes) {
    return std::ranges::all_of(atoms_in(value), [&](atom part) {
        const atom_meaning& meaning = symbols[part];
        if (meaning.set.op == "index") axes |= 1U << meaning.set.integer;
        return meaning.what != symbol::unknown &&
               std::ranges::all_of(meaning.operands, [&](symbolic operand) {
                   return note_axes(symbols, operand, axes);
               });
    });
}

bool has_sets(const metadata::expression& e) {
    return e.op == "any" || e.op == "at_least" || std::ranges::any_of(e.operands, has_sets);
}

} // namespace

std::optional<std::vector<metadata::expression>>
conditions_for_ownership(symbol_table& symbols, const metadata::parameter& array, int range_rank,
                         std::span<const traced_access* const> accesses) {
    if (std::ranges::count(accesses, nullptr, &traced_access::position) > 0) return std::nullopt;
    auto conditions = ownership_prover(symbols, accesses).run(array, range_rank);
    return conditions && std::ranges::any_of(*conditions, has_sets) ? std::nullopt : conditions;
}

unsigned axes_left_out(symbol_table& symbols, int range_rank, const traced_access& access) {
    unsigned mentioned = 0;
    if (!access.position || !note_axes(symbols, access.position, mentioned)) return 0;
    for (const symbolic zero : zeros_on_path(symbols, access))
        for (const atom part : atoms_in(zero))
            if (symbols[part].set.op == "index") mentioned |= 1U << symbols[part].set.integer;
    return ((1U << range_rank) - 1) & ~mentioned;
}

} // namespace cleat::analysis
