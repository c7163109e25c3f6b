#include "vectorize/row_walks.hpp"

#include "analysis/loops.hpp"
#include "analysis/polynomial.hpp"

#include <span>

namespace cleat::vectorize {
namespace {

using namespace ir;

bool mentions_any(const expr& tree, const analysis::variable_set& variables) {
    return any_node(tree, [&](const expr& e) { return variables.contains(e->named.get()); });
}

/// An innermost loop that counts up by one, and that nothing but its count ends.
struct counting_loop {
    variable counter;
    expr later_passes;
    analysis::variable_set changing;
};

bool runs_each_pass_whole(const stmt& loop) {
    const auto rest = std::span(loop.blocks[0]).subspan(1);
    return std::ranges::none_of(rest, [&](const stmt& outer) {
        return any_statement(outer, [&](const stmt& s) {
            if (s.kind != action::exit) return s.kind == action::loop || s.kind == action::next;
            return !any_statement(outer, [&](const stmt& around) {
                return around.kind == action::scope && around.label == s.label;
            });
        });
    });
}

std::optional<counting_loop> as_counting_loop(const stmt& loop) {
    if (loop.kind != action::loop || !analysis::starts_with_exit_test(loop) ||
        !runs_each_pass_whole(loop))
        return std::nullopt;
    const expr& ends = loop.blocks[0][0].operands[0];
    if (ends->kind != op::greater_equal && ends->kind != op::greater) return std::nullopt;
    const expr& count = ends->operands[0];
    const expr& bound = ends->operands[1];
    const variable counter = (count->kind == op::convert ? count->operands[0] : count)->named;
    if (!counter || !analysis::keeps_index(counter->of, count->of) ||
        count->of->size < counter->of->size)
        return std::nullopt;

    const block& step = loop.blocks[1];
    const auto sets_counter = [&](const stmt& s) { return s.target && s.target->named == counter; };
    analysis::variable_set changing = analysis::assigned_in(loop);
    if (step.size() != 1 || !sets_counter(step[0]) || step[0].kind != action::assign ||
        !same(step[0].operands[0], binary(op::add, place_of(counter), 1)) ||
        any_statement(loop.blocks[0], sets_counter) || mentions_any(bound, changing))
        return std::nullopt;
    const expr apart =
        binary(op::subtract, convert(ulong_type(), bound), convert(ulong_type(), count));
    return counting_loop{counter, binary(op::subtract, apart, ends->kind == op::greater ? 0 : 1),
                         std::move(changing)};
}

/// Whether each pass adds exactly `bytes` to the offset.
bool grows_by(const expr& offset, const counting_loop& loop, std::int64_t bytes) {
    if (any_node(offset, [&](const expr& e) {
            return e->named != loop.counter && loop.changing.contains(e->named.get());
        }))
        return false;
    std::vector<variable> constants;
    const std::function<expr(const expr&)> hide_constants = [&](const expr& e) {
        if (is_literal(e)) return e;
        if (mentions(e, loop.counter.get())) return map_operands(e, hide_constants);
        return place_of(constants.emplace_back(new_variable("constant", e->of)));
    };
    auto terms = analysis::to_polynomial(hide_constants(offset));
    if (!terms || (*terms)[{loop.counter.get()}] != bytes) return false;
    terms->erase({loop.counter.get()});
    return std::ranges::none_of(*terms, [&](const auto& term) {
        return std::ranges::count(term.first, loop.counter.get()) > 0;
    });
}

using offsets = std::unordered_map<const stmt*, expr>;

/// Of the loads and stores that are under no condition, as far as possible in terms of what the
/// variables hold when the pass starts.
offsets offsets_in(const block& pass) {
    offsets found;
    std::unordered_map<const variable_node*, expr> values;
    const auto resolve = [&](const expr& tree) {
        return rewrite(tree, [&](const expr& e) {
            const auto known = values.find(e->named.get());
            return known == values.end() ? e : known->second;
        });
    };
    for (const stmt& s : pass) {
        if (is_load(s) || is_store(s)) found[&s] = resolve(s.operands[1]);
        const expr value = s.kind == action::assign ? resolve(s.operands[0]) : nullptr;
        for (const variable_node* named : analysis::assigned_in(s)) values.erase(named);
        constexpr int heaviest = 200;
        if (value && value->weight <= heaviest) values[s.target->named.get()] = value;
    }
    return found;
}

class walk_finder {
public:
    explicit walk_finder(const tile& work) : work_(work), known_(work.code) {
        known_.keep(work.lane);
    }

    row_walks run() {
        const bool reaches_anywhere = any_statement(work_.code.body, [](const stmt& s) {
            return s.kind == action::effect && is_literal(s.operands[0]);
        });
        if (reaches_anywhere) return {};
        for (const stmt& top : work_.code.body) {
            stores_so_far_ = stores_so_far_ || any_statement(top, [&](const stmt& s) {
                                 return array_of(s) && !is_load(s);
                             });
            any_statement(top, [&](const stmt& s) {
                if (const auto counted = as_counting_loop(s)) visit(s.blocks[0], *counted);
                return false;
            });
        }
        return std::move(found_);
    }

private:
    /// The launch array that a statement accesses, if any.
    const variable_node* array_of(const stmt& s) const {
        if (s.kind != action::effect) return nullptr;
        const expr& base = s.operands[0];
        const variable& named = (base->kind == op::convert ? base->operands[0] : base)->named;
        return std::ranges::count(work_.code.parameters, named) > 0 ? named.get() : nullptr;
    }

    /// Loads may move ahead, and stores behind, if the loop at most updates each element in place.
    bool can_move(const stmt& access, const block& pass, const offsets& certain) const {
        return !any_statement(pass, [&](const stmt& other) {
            if (array_of(other) != array_of(access) || &other == &access ||
                (is_load(access) && is_load(other)))
                return false;
            if (!certain.contains(&other)) return true;
            const auto [first, second] = std::minmax({&access, &other});
            return !is_load(*first) || accessed_type(other) != accessed_type(access) ||
                   !same(certain.at(&other), certain.at(&access));
        });
    }

    std::size_t buffer_for(const stmt& access, const expr& offset, const variable& counter) {
        const expr start = known_.resolve(
            rewrite(offset, [&](const expr& e) { return e->named == counter ? zero(e->of) : e; }));
        const auto terms = analysis::to_polynomial(start);
        if (!terms) return buffer_count_++;
        const auto [shared, is_new] =
            buffers_.try_emplace({array_of(access), accessed_type(access), *terms}, buffer_count_);
        if (is_new) ++buffer_count_;
        return shared->second;
    }

    void visit(const block& pass, const counting_loop& loop) {
        const offsets certain = offsets_in(pass);
        for (const stmt& s : pass) {
            if (!certain.contains(&s) || !array_of(s) || accessed_type(s)->size < 4 ||
                !grows_by(certain.at(&s), loop, accessed_type(s)->size) ||
                !can_move(s, pass, certain))
                continue;
            const bool is_written = any_statement(work_.code.body, [&](const stmt& other) {
                return array_of(other) == array_of(s) && !is_load(other);
            });
            found_[&s] = {loop.later_passes,
                          is_written ? buffer_count_++
                                     : buffer_for(s, certain.at(&s), loop.counter),
                          is_written, stores_so_far_};
        }
    }

    const tile& work_;
    analysis::definitions known_;
    /// By the array, the type of an element and where the rows start.
    std::map<std::tuple<const variable_node*, type, analysis::polynomial>, std::size_t> buffers_;
    std::size_t buffer_count_ = 0;
    bool stores_so_far_ = false;
    row_walks found_;
};

} // namespace

row_walks find_row_walks(const tile& work) { return walk_finder(work).run(); }

} // namespace cleat::vectorize
