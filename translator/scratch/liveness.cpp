#include "scratch/liveness.hpp"

#include <map>
#include <ranges>

namespace cleat::passes {
namespace {

using namespace ir;
using analysis::variable_set;

struct backward_walk {
    std::unordered_map<const stmt*, variable_set> across_calls;
    /// What is live where each exit and next leads, and at the start of each loop's pass.
    std::map<std::pair<action, int>, variable_set> at_targets;
    bool grew = false;

    static void add(variable_set& to, const variable_set& more) {
        to.insert(more.begin(), more.end());
    }

    variable_set before(const block& body, variable_set live) {
        for (const stmt& s : std::views::reverse(body)) step(s, live);
        return live;
    }

    void step_choice(const stmt& s, variable_set& live) {
        variable_set falling = live;
        for (const block& inner : std::views::reverse(s.blocks)) {
            falling = before(inner, std::move(falling));
            add(live, falling);
        }
    }

    void step_loop(const stmt& s, variable_set& live) {
        variable_set& at_start = at_targets[{action::loop, s.label}];
        const variable_set& at_step = at_targets[{action::next, s.label}] =
            before(s.blocks[1], at_start);
        live = before(s.blocks[0], at_step);
        grew = grew || live.size() > at_start.size();
        at_start = live;
    }

    void step(const stmt& s, variable_set& live) {
        if (!s.blocks.empty()) at_targets[{action::exit, s.label}] = live;
        switch (s.kind) {
        case action::exit:
        case action::next: live = at_targets[{s.kind, s.label}]; break;
        case action::leave:
        case action::trap: live.clear(); break;
        case action::scope: live = before(s.blocks[0], std::move(live)); break;
        case action::branch: {
            const variable_set otherwise = before(s.blocks[1], live);
            live = before(s.blocks[0], std::move(live));
            add(live, otherwise);
            break;
        }
        case action::choice: step_choice(s, live); break;
        case action::loop: step_loop(s, live); break;
        default: break;
        }
        if (s.target) live.erase(s.target->named.get());
        if (s.callee) across_calls[&s] = live;
        visit_loads(s, [&](const expr& place) {
            if (variable_of(place)) live.insert(variable_of(place));
        });
    }
};

} // namespace

std::unordered_map<const stmt*, variable_set> live_across_calls(const function& code) {
    backward_walk walk;
    do {
        walk.grew = false;
        walk.before(code.body, {});
    } while (walk.grew);
    return std::move(walk.across_calls);
}

} // namespace cleat::passes
