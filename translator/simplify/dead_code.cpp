#include "analysis/usage.hpp"
#include "simplify/simplify.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

struct remover {
    analysis::usage uses;
    bool changed = false;

    bool is_unread(const expr& target) {
        return uses.is_register(variable_of(target)) && uses[variable_of(target)].reads == 0;
    }

    // Backwards, so that a chain of dead values goes in one pass.
    void visit(block& body) {
        analysis::variable_set overwritten;
        block kept;
        kept.reserve(body.size());
        for (auto s = body.rbegin(); s != body.rend(); ++s) {
            for (auto inner = s->blocks.rbegin(); inner != s->blocks.rend(); ++inner) visit(*inner);
            const bool only_stores = s->kind == action::assign || s->kind == action::declare ||
                                     s->kind == action::load || s->called == fn::load_vector;
            if (s->target &&
                (is_unread(s->target) || overwritten.contains(variable_of(s->target)))) {
                changed = true;
                if (only_stores) {
                    visit_loads(*s, [&](const expr& place) { --uses[variable_of(place)].reads; });
                    continue;
                }
                s->target = nullptr;
            }
            if (!s->blocks.empty() || never_falls_through(*s)) overwritten.clear();
            if (s->target && uses.is_register(s->target->named.get()))
                overwritten.insert(s->target->named.get());
            visit_loads(*s, [&](const expr& place) { overwritten.erase(variable_of(place)); });
            kept.push_back(std::move(*s));
        }
        std::ranges::reverse(kept);
        body = std::move(kept);
    }
};

} // namespace

bool remove_dead_code(function& code) {
    remover state{analysis::usage(code)};
    state.visit(code.body);
    return state.changed;
}

} // namespace cleat::passes
