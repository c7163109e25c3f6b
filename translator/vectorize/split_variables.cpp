#include "analysis/usage.hpp"
#include "vectorize/tile.hpp"

#include <map>

namespace cleat::vectorize {
namespace {

using namespace ir;

// Joins the assignments that can reach one use. Each group then gets a variable of its own.
class web_finder {
public:
    explicit web_finder(function& code) : uses_(code) {}

    void run(function& code) {
        visit(code.body, state());
        rewrite_nodes(code.body, [&](const expr& e) {
            const auto found = definition_of_.find(e->named.get());
            return found == definition_of_.end() ? e : definitions_[leader(found->second)].name;
        });
        declare_in_loops(code);
    }

private:
    struct definition {
        expr name;
        std::size_t joined_to;
        /// For the meeting of several paths; they are joined only if something reads it.
        std::vector<std::size_t> sources;
        bool is_read = false;
    };
    using reaching = std::unordered_map<const variable_node*, std::size_t>;
    using state = reaching;
    /// Nothing where control cannot be.
    using maybe_state = std::optional<state>;

    // Says which of the new variables no pass of a loop hands to the next, so that they need no
    // register and no blend between passes.
    void declare_in_loops(function& code) {
        const auto count_mentions = [](const block& body) {
            std::unordered_map<const variable_node*, int> counts;
            visit_nodes(body, [&](const expr& e) { ++counts[e->named.get()]; });
            return counts;
        };
        auto everywhere = count_mentions(code.body);
        analysis::usage uses(code);
        expand_statements(code.body, [&](stmt& s, block& out) {
            if (s.kind == action::loop) {
                auto inside = count_mentions(s.blocks[0]);
                for (const std::size_t meeting : at_tops_[s.label])
                    if (definitions_[meeting].is_read)
                        inside.erase(definitions_[leader(meeting)].name->named.get());
                block declared;
                visit_statements(s.blocks[0], [&](const stmt& inner) {
                    const variable_node* named = inner.target ? inner.target->named.get() : nullptr;
                    if (!definition_of_.contains(named) || uses[named].writes < 2 ||
                        inside[named] != everywhere[named])
                        return;
                    declared.push_back(declare(inner.where, inner.target->named));
                    everywhere[named] = -1;
                });
                // After the test that ends the loop, where other steps look for it.
                const bool tests_first =
                    !s.blocks[0].empty() && analysis::assigned_in(s.blocks[0][0]).empty();
                s.blocks[0].insert(s.blocks[0].begin() + (tests_first ? 1 : 0), declared.begin(),
                                   declared.end());
            }
            out.push_back(std::move(s));
        });
    }

    bool is_tracked(const variable_node* named) {
        return uses_.is_register(named) && !is_aggregate(named->of) && uses_[named].writes > 1;
    }

    std::size_t define(const variable_node* named) {
        const variable fresh = new_temporary(named->of, named->name);
        definitions_.push_back({place_of(fresh), definitions_.size()});
        return definition_of_[fresh.get()] = definitions_.size() - 1;
    }

    std::size_t leader(std::size_t number) {
        while (definitions_[number].joined_to != number)
            number = definitions_[number].joined_to =
                definitions_[definitions_[number].joined_to].joined_to;
        return number;
    }

    void add_source(std::size_t meeting, std::size_t source) {
        definitions_[meeting].sources.push_back(source);
        if (definitions_[meeting].is_read) join(meeting, source);
    }

    void join(std::size_t meeting, std::size_t source) {
        definitions_[leader(source)].joined_to = leader(meeting);
        read(source);
    }

    void read(std::size_t number) {
        if (std::exchange(definitions_[number].is_read, true)) return;
        for (const std::size_t source : std::vector(definitions_[number].sources))
            join(number, source);
    }

    void meet(maybe_state& into, const maybe_state& other) {
        if (!into) into = other;
        if (!other) return;
        for (const auto& [named, number] : *other) {
            std::size_t& known = into->try_emplace(named, number).first->second;
            if (known == number) continue;
            const std::size_t meeting = define(named);
            add_source(meeting, std::exchange(known, meeting));
            add_source(meeting, number);
        }
    }

    maybe_state visit_loop(stmt& s, state now) {
        reaching at_top;
        for (const variable_node* named : analysis::assigned_in(s)) {
            if (!is_tracked(named)) continue;
            const std::size_t meeting = at_top[named] = define(named);
            at_tops_[s.label].push_back(meeting);
            if (now.contains(named)) add_source(meeting, now[named]);
            now[named] = meeting;
        }
        maybe_state at_step = visit(s.blocks[0], std::move(now));
        meet(at_step, jumps_[{action::next, s.label}]);
        if (maybe_state again = visit(s.blocks[1], std::move(at_step)))
            for (const auto& [named, meeting] : at_top) add_source(meeting, again->at(named));
        return jumps_[{action::exit, s.label}];
    }

    maybe_state visit(stmt& s, state now) {
        const auto with_reaching = [&](const expr& tree) {
            return rewrite(tree, [&](const expr& e) {
                if (!is_tracked(e->named.get())) return e;
                const std::size_t number =
                    now.contains(e->named.get()) ? now[e->named.get()] : define(e->named.get());
                read(number);
                return definitions_[number].name;
            });
        };
        for (expr& operand : s.operands) operand = with_reaching(operand);
        if (s.target) s.target = map_place_operands(s.target, with_reaching);
        if (s.target && is_tracked(s.target->named.get())) {
            const std::size_t number = now[s.target->named.get()] = define(s.target->named.get());
            s.target = definitions_[number].name;
        }
        if (s.kind == action::loop) return visit_loop(s, std::move(now));
        if (s.kind == action::exit || s.kind == action::next) {
            meet(jumps_[{s.kind, s.label}], now);
            return std::nullopt;
        }
        if (s.blocks.empty()) return now;
        maybe_state after = visit(s.blocks[0], now);
        meet(after,
             s.kind == action::scope ? jumps_[{action::exit, s.label}] : visit(s.blocks[1], now));
        return after;
    }

    maybe_state visit(block& body, maybe_state now) {
        auto next = body.begin();
        for (; next != body.end() && now; ++next) now = visit(*next, std::move(*now));
        body.erase(next, body.end());
        return now;
    }

    analysis::usage uses_;
    std::vector<definition> definitions_;
    std::unordered_map<const variable_node*, std::size_t> definition_of_;
    std::map<std::pair<action, int>, maybe_state> jumps_;
    /// By loop, the meetings of the way in and the way around.
    std::map<int, std::vector<std::size_t>> at_tops_;
};

} // namespace

void split_variables(function& code) { web_finder(code).run(code); }

void split_running_indices(function& code) {
    struct counter {
        int starts = 0;
        int steps = 0;
        bool is_in_address = false;
        expr progress;
    };
    std::unordered_map<const variable_node*, counter> counters;
    visit_statements(code.body, [&](const stmt& s) {
        if (s.kind == action::effect)
            visit_nodes(s.operands[1],
                        [&](const expr& e) { counters[e->named.get()].is_in_address = true; });
        if (!s.target || s.kind == action::declare || !is_integer(s.target->of)) return;
        counter& seen = counters[s.target->named.get()];
        // A count from a literal is the same in every lane as it is.
        if (is_step(s))
            seen.steps += 1;
        else
            seen.starts += s.kind == action::assign && !is_literal(s.operands[0]) ? 1 : 2;
    });
    std::erase_if(counters, [](const auto& known) {
        return known.second.starts != 1 || known.second.steps == 0 || !known.second.is_in_address ||
               known.first->of->size < 4;
    });
    // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): each stands alone.
    for (auto& [named, seen] : counters)
        seen.progress = place_of(new_temporary(named->of, named->name + "_progress"));

    const auto with_progress = [&](const expr& tree) {
        return rewrite(tree, [&](const expr& e) {
            const auto found = counters.find(e->named.get());
            return found == counters.end() ? e : binary(op::add, e, found->second.progress);
        });
    };
    expand_statements(code.body, [&](stmt& s, block& out) {
        const auto found =
            s.kind == action::assign ? counters.find(s.target->named.get()) : counters.end();
        if (found != counters.end() && is_step(s)) {
            const expr& progress = found->second.progress;
            return out.push_back(assign(
                s.where, progress,
                binary(s.operands[0]->kind, progress, with_progress(s.operands[0]->operands[1]))));
        }
        for (expr& operand : s.operands) operand = with_progress(operand);
        out.push_back(std::move(s));
        if (found != counters.end())
            out.push_back(assign(out.back().where, found->second.progress, zero(found->first->of)));
    });
}

} // namespace cleat::vectorize
