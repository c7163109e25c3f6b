#include "simplify/simplify.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

struct control_simplifier {
    effort how;
    bool changed = false;

    // Removes the jumps that only lead to where the end of `body` leads anyway.
    void drop_final_jumps(block& body, action kind, int label) {
        const auto is_final_jump = [&](const stmt& s) {
            return s.kind == kind && s.label == label && s.operands.empty();
        };
        // An inlined `if (c) return a; return b;` reads best as if and else.
        for (std::size_t k = 0; kind == action::exit && k + 1 < body.size(); ++k) {
            stmt& s = body[k];
            if (s.kind != action::branch || !any_statement(s, is_final_jump)) continue;
            const bool first_leaves = never_falls_through(s.blocks[0]);
            if (!first_leaves && !never_falls_through(s.blocks[1])) continue;
            const auto rest = body.begin() + static_cast<std::ptrdiff_t>(k) + 1;
            std::move(rest, body.end(), std::back_inserter(s.blocks[first_leaves ? 1 : 0]));
            body.erase(rest, body.end());
            changed = true;
        }
        if (body.empty()) return;
        stmt& last = body.back();
        if (is_final_jump(last)) {
            body.pop_back();
            changed = true;
        } else if (last.kind == action::branch || last.kind == action::scope) {
            for (block& inner : last.blocks) drop_final_jumps(inner, kind, label);
        } else if (kind == action::exit) {
            for (block& inner : last.blocks)
                visit_statements(inner, [&](stmt& s) {
                    if (is_final_jump(s)) s.label = last.label;
                });
        }
    }

    static const stmt* only_assignment(const block& body) {
        return body.size() == 1 && body[0].kind == action::assign && body[0].target->named
                   ? body.data()
                   : nullptr;
    }

    bool becomes_select(const stmt& s, block& out) const {
        constexpr int heaviest = 48;
        const stmt* first = only_assignment(s.blocks[0]);
        const stmt* second = only_assignment(s.blocks[1]);
        if (!first || !second || first->target->named != second->target->named ||
            is_aggregate(first->target->of))
            return false;
        const expr chosen = select(s.operands[0], first->operands[0], second->operands[0]);
        if ((!first->target->named->is_temporary && how == effort::readable) ||
            chosen->weight > heaviest)
            return false;
        out.push_back(assign(s.where, first->target, chosen));
        return true;
    }

    // Appends what `s` becomes, or returns false if it stays.
    bool replace(stmt& s, block& out) {
        if (s.kind == action::branch) {
            if (s.blocks[0].empty() && s.blocks[1].empty()) return true;
            if (s.blocks[0].empty()) {
                out.push_back(branch(s.where, logical_not(s.operands[0]), std::move(s.blocks[1])));
                return true;
            }
            return becomes_select(s, out);
        }
        if (s.kind == action::loop) {
            drop_final_jumps(s.blocks[0], action::next, s.label);
            // do { ... } while (0), as macros write it.
            if (s.blocks[1].size() != 1 || s.blocks[1][0].kind != action::exit ||
                s.blocks[1][0].label != s.label)
                return false;
            visit_statements(s.blocks[0], [&](stmt& inner) {
                if (inner.kind == action::next && inner.label == s.label) inner.kind = action::exit;
            });
            s = scope(s.where, s.label, std::move(s.blocks[0]));
            changed = true;
        }
        if (s.kind != action::scope) return false;
        drop_final_jumps(s.blocks[0], action::exit, s.label);
        if (targets_label(s, action::exit, s.label)) return false;
        append(out, std::move(s.blocks[0]));
        return true;
    }

    void visit(block& body) {
        block out;
        out.reserve(body.size());
        for (stmt& s : body) {
            if (never_falls_through(out)) {
                changed = true;
                break;
            }
            for (block& inner : s.blocks) visit(inner);
            if (replace(s, out))
                changed = true;
            else
                out.push_back(std::move(s));
        }
        body = std::move(out);
    }
};

} // namespace

bool simplify_control(function& code, effort how) {
    control_simplifier state{how};
    state.visit(code.body);
    state.drop_final_jumps(code.body, action::leave, 0);
    return state.changed;
}

} // namespace cleat::passes
