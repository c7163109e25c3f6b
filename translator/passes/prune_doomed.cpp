#include "passes/prune_doomed.hpp"

#include "ir/walk.hpp"

#include <set>

namespace cleat::passes {
namespace {

using namespace ir;

struct pruner {
    struct verdict {
        bool is_refused = true;
        bool always_traps = false;
    };
    /// A function that is not here yet is part of a recursion.
    std::unordered_map<const function*, verdict> verdicts;

    bool is_refused(const stmt& s) {
        return any_statement(s, [&](const stmt& inner) {
            return inner.kind == action::refuse ||
                   (inner.callee && verdicts[inner.callee].is_refused);
        });
    }

    static bool can_jump_out(const stmt& s) {
        std::set<int> own_labels;
        return any_statement(s, [&](const stmt& inner) {
            if (!inner.blocks.empty()) own_labels.insert(inner.label);
            return inner.kind == action::leave ||
                   ((inner.kind == action::exit || inner.kind == action::next) &&
                    !own_labels.contains(inner.label));
        });
    }

    // Returns how many of them always trap.
    std::size_t visit_blocks(stmt& s) {
        std::size_t trapping = 0;
        const block* doomed_next = nullptr;
        for (auto inner = s.blocks.rbegin(); inner != s.blocks.rend(); ++inner) {
            if (inner->empty()) continue;
            // A case that falls into a doomed one is doomed too.
            if (s.kind == action::choice && doomed_next && !never_falls_through(*inner) &&
                std::ranges::any_of(*inner, [&](const stmt& each) { return is_refused(each); }))
                inner->push_back(first_trap(doomed_next->back()));
            doomed_next = visit(*inner) ? &*inner : nullptr;
            trapping += doomed_next ? 1 : 0;
        }
        return trapping;
    }

    // Returns whether every path through `body` traps.
    bool visit(block& body) {
        std::size_t doomed_from = 0;
        for (std::size_t k = 0; k < body.size(); ++k) {
            stmt& s = body[k];
            const std::size_t trapping = visit_blocks(s);
            const bool traps = s.kind == action::trap ||
                               (s.callee && verdicts[s.callee].always_traps) ||
                               (s.kind == action::branch && trapping == 2);
            if (!traps) {
                if (can_jump_out(s)) doomed_from = k + 1;
                continue;
            }
            body.resize(k + 1);
            const auto last = body.end() - 1;
            const auto first_refused =
                std::find_if(body.begin() + static_cast<std::ptrdiff_t>(doomed_from), last,
                             [&](const stmt& earlier) { return is_refused(earlier); });
            if (first_refused != last) {
                // The way to the trap may depend on what is dropped, so go straight there.
                *last = first_trap(*last);
                body.erase(first_refused, last);
            }
            return doomed_from == 0;
        }
        return false;
    }

    stmt first_trap(const stmt& s) {
        if (s.kind == action::trap) return s;
        stmt found = first_trap(s.callee ? s.callee->body.back() : s.blocks[0].back());
        if (s.callee) found.where = called_from(found.where, s.where);
        return found;
    }
};

} // namespace

void prune_doomed_code(const std::vector<function*>& functions) {
    pruner state;
    for (function* code : functions) {
        const bool always_traps = state.visit(code->body);
        const bool is_refused =
            std::ranges::any_of(code->body, [&](const stmt& s) { return state.is_refused(s); });
        state.verdicts[code] = {is_refused, always_traps};
    }
}

} // namespace cleat::passes
