// The one forward walk: it carries a state along every path through structured control, and joins
// the states where paths meet.
#pragma once

#include "ir/walk.hpp"

#include <map>

namespace cleat::analysis {

/// An analysis derives from this and says what each step does to its state. Each loop is walked
/// once, so `enter_loop` must make the state true of every pass. `Stmt` lacks const for a walk that
/// changes statements.
template <class State, class Stmt = const ir::stmt>
class forward_walk {
public:
    /// Nothing where control cannot be.
    using flow = std::optional<State>;

    virtual ~forward_walk() = default;

    /// The state in which the code ends or returns.
    template <class Block>
    flow run(Block& body, State start) {
        return join_jumps(walk(body, std::move(start)), ir::action::leave, 0);
    }

protected:
    /// A statement's own work, before any of its blocks.
    virtual void transfer(Stmt& s, State& state) = 0;
    virtual void join(State& into, State other) = 0;
    /// Of the paths that have not gone into an earlier block of a branch or switch, takes those
    /// that go into this one out of `rest`.
    virtual State split(Stmt& /*s*/, State& rest) { return rest; }
    virtual void enter_loop(Stmt& /*loop*/, State& /*state*/) {}
    /// Is given the state with which a loop comes round.
    virtual void repeat_loop(Stmt& /*loop*/, const State& /*state*/) {}

    /// The state after one pass of a loop, forgetting the paths that leave it.
    flow try_pass(Stmt& loop, State start) {
        auto outer = std::exchange(jumps_, {});
        flow after = walk_pass(loop, std::move(start));
        jumps_ = std::move(outer);
        return after;
    }

private:
    flow joined(flow first, flow second) {
        if (first && second) join(*first, std::move(*second));
        return first ? std::move(first) : std::move(second);
    }

    flow join_jumps(flow falling, ir::action kind, int label) {
        return joined(std::move(falling), std::exchange(jumps_[{kind, label}], std::nullopt));
    }

    template <class Block>
    flow walk(Block& body, flow now) {
        for (auto s = body.begin(); s != body.end() && now; ++s) now = step(*s, std::move(*now));
        return now;
    }

    flow walk_pass(Stmt& loop, State start) {
        return walk(loop.blocks[1], join_jumps(walk(loop.blocks[0], std::move(start)),
                                               ir::action::next, loop.label));
    }

    flow step(Stmt& s, State now) {
        using ir::action;
        transfer(s, now);
        flow after;
        switch (s.kind) {
        case action::exit:
        case action::next:
        case action::leave:
            jumps_[{s.kind, s.label}] = join_jumps(std::move(now), s.kind, s.label);
            [[fallthrough]];
        case action::trap: return std::nullopt;
        case action::branch:
            after = walk(s.blocks[0], split(s, now));
            return joined(std::move(after), walk(s.blocks[1], std::move(now)));
        case action::choice:
            for (auto& inner : s.blocks)
                after = walk(inner, joined(std::move(after), split(s, now)));
            if (std::ranges::none_of(s.cases, &ir::case_labels::is_default))
                after = joined(std::move(after), std::move(now));
            break;
        case action::loop:
            enter_loop(s, now);
            if (const flow again = walk_pass(s, std::move(now))) repeat_loop(s, *again);
            break;
        case action::scope: after = walk(s.blocks[0], std::move(now)); break;
        default: return now;
        }
        return join_jumps(std::move(after), action::exit, s.label);
    }

    /// The states that wait at the targets of jumps.
    std::map<std::pair<ir::action, int>, flow> jumps_;
};

} // namespace cleat::analysis
