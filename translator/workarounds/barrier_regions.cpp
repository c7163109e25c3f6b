#include "workarounds/barrier_regions.hpp"

#include "analysis/effects.hpp"
#include "analysis/loops.hpp"
#include "analysis/scopes.hpp"
#include "analysis/usage.hpp"

#include <span>

namespace cleat::passes {
namespace {

using namespace ir;

class outliner {
public:
    explicit outliner(function_pool& pool) : pool_(pool) {}

    bool synchronizes(const stmt& outer) {
        return any_statement(outer, [&](const stmt& s) {
            return s.kind == action::barrier || (s.callee && effects_.of(*s.callee).synchronizes);
        });
    }

    bool is_plain(std::span<const stmt> body, bool repeats = false) {
        bool may_have_left = false;
        for (const stmt& s : body) {
            if (synchronizes(s) && (may_have_left || (!s.blocks.empty() && !is_plain_control(s))))
                return false;
            may_have_left = may_have_left || can_jump_out(s);
        }
        return !(repeats && may_have_left);
    }

    void outline(function& code) {
        // A variable whose address is taken may be in use where it is not named.
        analysis::usage uses(code);
        homes_.clear();
        for (const analysis::home& each : analysis::find_homes(code))
            if (uses.is_register(each.named.get())) homes_[each.named.get()] = each;
        outline_in(code.body, code, uses);
    }

private:
    bool is_plain_control(const stmt& s) {
        // A branch on a macro is gone once the driver has read it.
        if (s.kind == action::branch && s.operands[0]->called == fn::has_warps)
            return is_plain(s.blocks[0], true) && is_plain(s.blocks[1], true);
        return s.kind == action::loop && analysis::starts_with_exit_test(s) &&
               is_plain(std::span(s.blocks[0]).subspan(1), true) && is_plain(s.blocks[1], true);
    }

    void outline_in(block& body, const function& owner, analysis::usage& uses) {
        const auto stays = [&](const stmt& s) { return synchronizes(s) || can_jump_out(s); };
        // A branch on a macro is gone once the driver has read it.
        const auto has_control = [](const stmt& s) {
            return s.callee || (!s.blocks.empty() &&
                                (s.operands.empty() || s.operands[0]->kind != op::verbatim));
        };
        block out;
        for (auto s = body.begin(); s != body.end();) {
            // From one statement with control to the last before the next that must stay.
            const auto limit = std::find_if(s, body.end(), stays);
            const auto end =
                std::find_if(std::reverse_iterator(limit), std::reverse_iterator(s), has_control)
                    .base();
            if (end != s && has_control(*s)) {
                out.push_back(as_call(body, s - body.begin(), end - body.begin(), owner, uses));
                s = end;
                continue;
            }
            for (block& inner : s->blocks) outline_in(inner, owner, uses);
            out.push_back(*s++);
        }
        body = std::move(out);
    }

    stmt as_call(const block& body, std::ptrdiff_t first, std::ptrdiff_t end, const function& owner,
                 analysis::usage& uses) {
        const stmt whole = scope(body[first].where, 0, {body.begin() + first, body.begin() + end});
        const analysis::variable_set assigned = analysis::assigned_in(whole);
        std::unordered_set<const block*> inside;
        for (const stmt& outer : std::span(body).subspan(first, end - first))
            any_statement(outer, [&](const stmt& s) {
                for (const block& inner : s.blocks) inside.insert(&inner);
                return false;
            });
        const auto is_own = [&](const variable_node* named) {
            const auto found = homes_.find(named);
            if (found == homes_.end()) return false;
            const analysis::home& home = found->second;
            return inside.contains(home.block) ||
                   (home.block == &body && std::cmp_greater_equal(home.first, first) &&
                    std::cmp_less(home.last, end));
        };

        function part{.name = owner.name + "_part",
                      .where = whole.where,
                      .body = whole.blocks[0],
                      .is_opaque = true,
                      .labels = owner.labels};
        std::vector<expr> arguments;
        std::vector<expr> places;
        erase_statements(part.body, [&](const stmt& s) {
            return s.kind == action::declare && !is_own(s.target->named.get());
        });
        // PoCL inlines whatever calls a work-item function, so those are arguments too.
        rewrite_nodes(part.body, [&](const expr& e) {
            const variable_node* named = e->named.get();
            const bool is_query = e->called && e->called->asks_about_launch() &&
                                  std::ranges::all_of(e->operands, is_literal);
            if (!is_query && (!named || named->kept != storage::automatic || is_own(named)))
                return e;
            // &*p has just folded to a parameter.
            if (std::ranges::count(part.parameters, e->named) > 0) return e;
            const bool is_shared = named && (assigned.contains(named) || !uses.is_register(named) ||
                                             is_aggregate(e->of));
            const expr argument = is_shared ? address(e) : e;
            const auto known = std::ranges::find_if(
                arguments, [&](const expr& each) { return same(each, argument); });
            if (known != arguments.end()) return places[known - arguments.begin()];
            arguments.push_back(argument);
            const expr parameter = place_of(part.parameters.emplace_back(
                new_variable(named ? named->name : "id", argument->of)));
            return places.emplace_back(is_shared ? deref(parameter) : parameter);
        });
        return call(whole.where, nullptr, pool_.add(std::move(part)), std::move(arguments));
    }

    function_pool& pool_;
    analysis::effect_table effects_;
    std::unordered_map<const variable_node*, analysis::home> homes_;
};

} // namespace

void outline_between_barriers(function& root, function_pool& pool) {
    outliner state(pool);
    const std::vector<function*> functions = callees_first(root);
    if (std::ranges::all_of(functions, [&](const function* code) {
            return state.is_plain(code->body) && !contains(code->body, action::choice);
        }))
        return;
    for (function* code : functions)
        if (std::ranges::any_of(code->body, [&](const stmt& s) { return state.synchronizes(s); }))
            state.outline(*code);
}

} // namespace cleat::passes
