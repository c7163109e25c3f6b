#include "simplify/prune_doomed.hpp"

#include "ir/scratch.hpp"
#include "ir/walk.hpp"
#include "simplify/inline_calls.hpp"
#include "simplify/unknown_values.hpp"

#include <span>

namespace cleat::passes {
namespace {

using namespace ir;

/// Traps that differ in their message or their place.
using trap_list = std::vector<stmt>;
constexpr std::size_t most_listed_traps = 16;

int line_of(const stmt& trap) { return trap.where ? users_part(trap.where)->line : 0; }
bool is_from_library(const stmt& trap) { return trap.where && trap.where->in_library; }

void add_trap(trap_list& list, stmt trap) {
    const auto is_same = [&](const stmt& listed) {
        return listed.text == trap.text && line_of(listed) == line_of(trap);
    };
    if (list.size() < most_listed_traps && std::ranges::none_of(list, is_same))
        list.push_back(std::move(trap));
}

stmt one_of(const trap_list& list) {
    stmt merged = list.front();
    if (list.size() == 1) return merged;
    merged.text = "the device cannot tell which of these happened:";
    for (const stmt& each : list)
        merged.text += " " + each.text + " (line " + std::to_string(line_of(each)) + ");";
    merged.text.pop_back();
    if (list.size() == most_listed_traps) merged.text += "; or another";
    return merged;
}

class pruner {
public:
    void prune(function& code) {
        owner_ = &code;
        verdict found{.always_traps = visit(code.body)};
        found.is_refused = is_refused(code.body);
        add_traps(code.body, found.traps);
        // A library's own checks, as on the length of a string, are dropped with its code.
        if (found.is_refused) std::erase_if(found.traps, is_from_library);
        verdicts_[&code] = std::move(found);
    }

private:
    struct verdict {
        bool is_refused = true;
        bool always_traps = false;
        trap_list traps;
    };

    template <class Code>
    bool is_refused(const Code& code) {
        return any_statement(code, [&](const stmt& inner) {
            return inner.kind == action::refuse || any_node(inner, is_heap_operation) ||
                   (inner.callee && verdicts_[inner.callee].is_refused);
        });
    }

    void add_traps(std::span<const stmt> code, trap_list& list) {
        visit_statements(code, [&](const stmt& s) {
            if (s.kind == action::trap) add_trap(list, s);
            if (!s.callee) return;
            for (stmt trap : verdicts_[s.callee].traps) {
                trap.where = called_from(trap.where, s.where);
                add_trap(list, std::move(trap));
            }
        });
    }

    trap_list traps_in(std::span<const stmt> code) {
        trap_list list;
        add_traps(code, list);
        return list;
    }

    bool may_fail_for_user(const stmt& s) {
        return (s.callee && verdicts_[s.callee].always_traps) || never_falls_through(s) ||
               !std::ranges::all_of(traps_in({&s, 1}), is_from_library);
    }

    // These three return whether every path through the code traps.
    bool visit_choice(stmt& s) {
        bool all_trap = std::ranges::any_of(s.cases, &case_labels::is_default);
        // Where the next case may end, if it is doomed. A case that falls into it is doomed too.
        trap_list next_traps;
        for (auto inner = s.blocks.rbegin(); inner != s.blocks.rend(); ++inner) {
            const bool falls = !next_traps.empty() && !never_falls_through(*inner);
            if (falls && is_refused(*inner)) inner->push_back(one_of(next_traps));
            const bool traps = visit(*inner);
            const bool is_doomed = traps || (falls && std::ranges::none_of(*inner, can_jump_out));
            if (traps || !is_doomed) next_traps.clear();
            if (is_doomed) add_traps(*inner, next_traps);
            all_trap = all_trap && is_doomed;
        }
        return all_trap;
    }

    bool visit(stmt& s) {
        if (s.kind == action::choice) return visit_choice(s);
        std::size_t trapping = 0;
        for (block& inner : s.blocks) trapping += visit(inner) ? 1 : 0;
        return s.kind == action::trap || (s.callee && verdicts_[s.callee].always_traps) ||
               (s.kind == action::branch && trapping == 2);
    }

    bool visit(block& body) {
        std::ptrdiff_t doomed_from = 0;
        for (auto s = body.begin(); s != body.end(); ++s) {
            if (visit(*s)) {
                body.erase(s + 1, body.end());
                drop_refused(body, doomed_from);
                return doomed_from == 0;
            }
            if (can_jump_out(*s)) doomed_from = s - body.begin() + 1;
        }
        return false;
    }

    void drop_refused(block& body, std::ptrdiff_t doomed_from) {
        const auto first = std::find_if(body.begin() + doomed_from, body.end(),
                                        [&](const stmt& s) { return is_refused(s); });
        if (first == body.end()) return;
        const block before(body.begin() + doomed_from, first);
        block rest(first, body.end());
        body.erase(first, body.end());
        if (const trap_list traps = traps_in(rest); traps.size() == 1)
            return body.push_back(traps.front());

        constexpr int deepest_helper = 4;
        for (int depth = 0; depth < deepest_helper; ++depth)
            inline_lost_helpers(rest, unknowns_of(before, rest));
        const unknown_values unknown = unknowns_of(before, rest);
        for (auto s = rest.begin(); s != rest.end(); ++s) {
            block kept{*s};
            drop_lost(kept, unknown, traps_in({s, rest.end()}));
            append(body, std::move(kept));
            if (never_falls_through(body)) break;
        }
    }

    unknown_values unknowns_of(block code, const block& rest) {
        append(code, rest);
        // Where an indirect call leads is not known yet.
        return {code, [this](const stmt& s) {
                    return is_refused(s) || (s.kind == action::call && !s.callee);
                }};
    }

    // A helper that builds or takes a message may still choose its trap by values that are known.
    void inline_lost_helpers(block& code, const unknown_values& unknown) {
        expand_statements(code, [&](stmt& s, block& out) {
            if (!s.callee || !unknown.is_lost(s) || !may_fail_for_user(s))
                return out.push_back(std::move(s));
            function call{.body = {std::move(s)}, .labels = owner_->labels};
            inline_calls(call, [](const function&) { return true; });
            owner_->labels = call.labels;
            append(out, std::move(call.body));
        });
    }

    // `reachable` has every trap that `code`, or what follows it, may end in.
    void drop_lost(block& code, const unknown_values& unknown, const trap_list& reachable) {
        block kept;
        for (stmt& s : code) {
            if (!unknown.is_lost(s)) {
                for (block& inner : s.blocks) drop_lost(inner, unknown, reachable);
                kept.push_back(std::move(s));
            } else if (may_fail_for_user(s) && !traps_in({&s, 1}).empty()) {
                const bool ends_here = never_falls_through(s) && !can_jump_out(s);
                kept.push_back(one_of(ends_here ? traps_in({&s, 1}) : reachable));
                break;
            }
        }
        code = std::move(kept);
    }

    function* owner_ = nullptr;
    /// A function that is not here yet is part of a recursion.
    std::unordered_map<const function*, verdict> verdicts_;
};

} // namespace

void prune_doomed_code(const std::vector<function*>& functions) {
    pruner state;
    for (function* code : functions) state.prune(*code);
    for (function* code : functions)
        visit_statements(code->body, [](stmt& s) {
            if (s.kind == action::refuse) s.operands.clear();
        });
}

} // namespace cleat::passes
