// Drivers cannot merge or move the loads of a tile once they are gathers or calls, so it is done
// here, on the scalar code.
#include "analysis/integers/definitions.hpp"
#include "analysis/integers/reader.hpp"
#include "analysis/loops.hpp"
#include "tile/tile.hpp"

namespace cleat::tiling {
namespace {

using namespace ir;
using analysis::current_values;

/// Whether `s`, or a statement in it, may change what is loaded from `base`.
bool may_overwrite(const stmt& s, const expr& base) {
    const expr loaded = own_object_at(base);
    return any_statement(s, [&](const stmt& each) {
        if (!has_effects(each) || each.kind == action::load) return false;
        const expr stored = own_object_at(each.operands[0]);
        return loaded || stored ? loaded && stored && loaded->named == stored->named : true;
    });
}

/// A load that has been made, with its offset in terms of the variables that are not known.
struct earlier_load {
    expr base, offset, value;

    /// How many bytes further on another load of the same type is, if that is a literal.
    std::optional<std::int64_t> distance_to(const stmt& load, const expr& its_offset) const {
        if (!same(load.operands[0], base) || load.target->of != value->of) return std::nullopt;
        analysis::integer_reader reader;
        const analysis::symbolic from = reader.modular(offset);
        const analysis::symbolic to = reader.modular(its_offset);
        return from && to ? analysis::as_constant(reader.symbols.subtract(to, from)) : std::nullopt;
    }

    bool is_stale_after(const stmt& s, const analysis::variable_set& changed) const {
        return may_overwrite(s, base) || analysis::mentions_any(offset, changed) ||
               changed.contains(value->named.get());
    }
};

/// Comparing each load with all before it would take too long in a large kernel.
constexpr std::size_t most_remembered = 24;

void forget_stale(std::vector<earlier_load>& loads, const stmt& s) {
    const analysis::variable_set changed = analysis::assigned_in(s);
    std::erase_if(loads, [&](const earlier_load& each) { return each.is_stale_after(s, changed); });
    if (loads.size() > most_remembered) loads.erase(loads.begin());
}

/// Takes both past a statement.
void note(const stmt& s, current_values& values, std::vector<earlier_load>& loads) {
    const expr offset = s.kind == action::load ? values.resolve(s.operands[1]) : nullptr;
    forget_stale(loads, s);
    values.pass(s);
    if (offset && !mentions(offset, s.target->named.get()))
        loads.push_back({s.operands[0], offset, s.target});
}

/// Calls `visit` for each block in `s`, with `values` kept right.
template <class Visit>
void enter(stmt& s, current_values& values, const Visit& visit) {
    if (s.kind == action::loop) values.forget(s);
    for (block& inner : s.blocks) {
        visit(inner);
        values.forget(s);
    }
}

void reuse_loads(block& body, current_values& values, std::vector<earlier_load> known) {
    for (stmt& s : body) {
        if (s.kind == action::load) {
            const expr offset = values.resolve(s.operands[1]);
            const auto twin = std::ranges::find_if(
                known, [&](const earlier_load& each) { return each.distance_to(s, offset) == 0; });
            if (twin != known.end()) s = assign(s.where, s.target, twin->value);
        }
        if (s.kind == action::loop) forget_stale(known, s);
        enter(s, values, [&](block& inner) { reuse_loads(inner, values, known); });
        note(s, values, known);
    }
}

stmt load_into(const expr& target, const stmt& like, const expr& offset) {
    stmt made = like;
    made.target = target;
    made.operands[1] = offset;
    return made;
}

/// Takes loads out of a loop that starts with its test. Only those are moved that the first pass is
/// sure to make.
class loop_unloader {
public:
    loop_unloader(stmt& loop, current_values nothing_known, const analysis::variable_set& differing)
        : loop_(loop), pass_(loop.blocks[0]), values_(std::move(nothing_known)),
          differing_(differing), changing_(analysis::assigned_in(loop)) {}

    void write_before(block& out) {
        for (std::size_t k = 1; k < pass_.size() && !can_jump_out(pass_[k]); ++k) {
            const stmt& s = pass_[k];
            if (s.kind == action::load && differing_.contains(s.target->named.get()) &&
                !may_overwrite(loop_, s.operands[0]))
                consider(k);
            note(pass_[k], values_, made_);
        }
        if (early_.empty()) return;
        for (const stmt& s : early_) out.push_back(declare(s.where, s.target->named));
        out.push_back(branch(loop_.where, logical_not(pass_[0].operands[0]), std::move(early_)));
    }

private:
    void consider(std::size_t position) {
        const stmt load = pass_[position];
        const expr offset = values_.resolve(load.operands[1]);
        const expr held = place_of(new_temporary(load.target->of, load.target->named->name));
        if (any_node(offset, divides_integers) ||
            (analysis::mentions_any(offset, changing_) && !follow_choice(position, offset, held)))
            return;
        early_.push_back(load_into(held, load, offset));
        pass_[position] = assign(load.where, load.target, held);
    }

    /// As in std::max_element, the load's index only ever takes that of another load in the pass.
    /// `held` then takes that load's value too.
    bool follow_choice(std::size_t position, const expr& offset, const expr& held) {
        expr index;
        visit_nodes(offset, [&](const expr& e) {
            if (changing_.contains(e->named.get())) index = e;
        });
        analysis::variable_set others = changing_;
        others.erase(index->named.get());
        const auto sets_index = [&](const stmt& s) {
            return s.target && s.target->named == index->named;
        };
        int assignments = 0;
        for (const block& part : loop_.blocks)
            visit_statements(part, [&](const stmt& s) { assignments += sets_index(s); });
        const auto chooser = std::ranges::find_if(
            pass_, [&](const stmt& s) { return any_statement(s, sets_index); });
        if (assignments != 1 || analysis::mentions_any(offset, others) || chooser == pass_.end() ||
            chooser - pass_.begin() <= static_cast<std::ptrdiff_t>(position))
            return false;

        current_values values = values_;
        std::vector<earlier_load> made = made_;
        for (auto s = pass_.begin() + static_cast<std::ptrdiff_t>(position); s != chooser; ++s)
            note(*s, values, made);
        const analysis::variable_set inside = analysis::assigned_in(*chooser);
        const std::function<expr(const expr&)> value_at = [&](const expr& chosen) -> expr {
            if (chosen->named == index->named) return held;
            if (chosen->kind == op::select) {
                const expr first = value_at(chosen->operands[1]);
                const expr second = value_at(chosen->operands[2]);
                return first && second ? select(chosen->operands[0], first, second) : nullptr;
            }
            if (analysis::mentions_any(chosen, inside)) return nullptr;
            const expr there = substitute(offset, index->named, values.resolve(chosen));
            const auto found = std::ranges::find_if(made, [&](const earlier_load& each) {
                return each.distance_to(pass_[position], there) == 0 &&
                       !inside.contains(each.value->named.get());
            });
            return found == made.end() ? nullptr : found->value;
        };
        block* home = &pass_;
        for (block& arm : chooser->blocks)
            if (chooser->kind == action::branch && std::ranges::any_of(arm, sets_index))
                home = &arm;
        const auto choice = std::ranges::find_if(*home, sets_index);
        const expr value = choice != home->end() && choice->kind == action::assign
                               ? value_at(choice->operands[0])
                               : nullptr;
        if (!value) return false;
        // Both new values come from the old ones.
        const expr next = place_of(new_temporary(held->of, "next"));
        const stmt after = assign(choice->where, held, next);
        home->insert(home->insert(choice, assign(choice->where, next, value)) + 2, after);
        changing_.insert({held->named.get(), next->named.get()});
        return true;
    }

    stmt& loop_;
    block& pass_;
    /// In terms of what the variables hold when the pass starts.
    current_values values_;
    const analysis::variable_set& differing_;
    analysis::variable_set changing_;
    std::vector<earlier_load> made_;
    block early_;
};

/// Moves the loads that are a few bytes from a gather up to it, in order.
class neighbour_grouper {
public:
    neighbour_grouper(const function& code, analysis::variable_set gathered)
        : values_(code), gathered_(std::move(gathered)) {}

    void visit(block& body) {
        std::map<const variable_node*, group> groups;
        std::vector<earlier_load> open;
        for (stmt& s : body) {
            enter(s, values_, [&](block& inner) { visit(inner); });
            const bool gathers = s.kind == action::load && s.target->of->size >= 4 &&
                                 !is_private(s) && gathered_.contains(s.target->named.get());
            const expr offset = gathers ? values_.resolve(s.operands[1]) : nullptr;
            const bool starts_group = gathers && !join(s, offset, open, groups);
            if (can_jump_out(s) || contains(s, action::loop)) open.clear();
            forget_stale(open, s);
            values_.pass(s);
            if (!starts_group || mentions(offset, s.target->named.get())) continue;
            open.push_back(
                {s.operands[0], offset, place_of(new_temporary(s.target->of, "loaded"))});
            groups[open.back().value->named.get()] = {&s, {{0, open.back().value}}};
        }
        block out;
        for (stmt& s : body) {
            const auto led = std::ranges::find_if(
                groups, [&](const auto& each) { return each.second.head == &s; });
            if (led == groups.end() || led->second.members.size() == 1) {
                out.push_back(std::move(s));
                continue;
            }
            auto [start, constant] = split_constant(s.operands[1]);
            for (; split_constant(start).second != 0; start = split_constant(start).first)
                constant += split_constant(start).second;
            for (const auto& [distance, value] : led->second.members)
                out.push_back(load_into(value, s, binary(op::add, start, constant + distance)));
            out.push_back(assign(s.where, s.target, led->second.members.at(0)));
        }
        body = std::move(out);
    }

private:
    struct group {
        const stmt* head = nullptr;
        /// By their distance from the head.
        std::map<std::int64_t, expr> members;
    };

    // The lanes' copies of a private array are interleaved, so no elements of it are neighbours.
    static bool is_private(const stmt& load) {
        const expr object = own_object_at(load.operands[0]);
        return object && object->named->kept == storage::automatic;
    }

    static bool join(stmt& load, const expr& offset, const std::vector<earlier_load>& open,
                     std::map<const variable_node*, group>& groups) {
        constexpr std::int64_t farthest = 64;
        for (const earlier_load& head : open) {
            const auto distance = head.distance_to(load, offset);
            if (!distance || *distance > farthest || *distance < -farthest) continue;
            expr& value = groups.at(head.value->named.get()).members[*distance];
            if (!value) value = place_of(new_temporary(load.target->of, "loaded"));
            load = assign(load.where, load.target, value);
            return true;
        }
        return false;
    }

    current_values values_;
    analysis::variable_set gathered_;
};

/// The variables that are loaded from an offset of at least this shape.
analysis::variable_set loaded_from(const tile& work, analysis::shape least) {
    const analysis::uniformity shapes = work.uniformity();
    analysis::variable_set found;
    visit_statements(work.code.body, [&](const stmt& s) {
        if (s.kind == action::load && shapes.of(s.operands[1]) >= least)
            found.insert(s.target->named.get());
    });
    return found;
}

} // namespace

void economize_loads(tile& work) {
    current_values values(work.code);
    const current_values nothing_known = values;
    reuse_loads(work.code.body, values, {});

    const analysis::variable_set differing = loaded_from(work, analysis::shape::formula);
    expand_statements(work.code.body, [&](stmt& s, block& out) {
        if (s.kind == action::loop && analysis::starts_with_exit_test(s))
            loop_unloader(s, nothing_known, differing).write_before(out);
        out.push_back(std::move(s));
    });
    neighbour_grouper(work.code, loaded_from(work, analysis::shape::varying)).visit(work.code.body);
}

} // namespace cleat::tiling
