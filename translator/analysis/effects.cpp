#include "analysis/effects.hpp"

namespace cleat::analysis {

using namespace ir;

const effects& effect_table::of(const function& code) {
    if (const auto found = known_.find(&code); found != known_.end()) return found->second;
    effects all;
    visit_statements(code.body, [&](const stmt& s) {
        const variable_node* root = s.target ? variable_of(s.target) : nullptr;
        const effects own{.writes = has_effects(s) ||
                                    (s.target && !(root && root->kept == storage::automatic)),
                          .traps = s.kind == action::trap || s.kind == action::check,
                          .synchronizes = s.called && s.called->is_convergent()};
        const effects called = s.callee ? of(*s.callee) : effects{};
        all = {all.writes || own.writes || called.writes, all.traps || own.traps || called.traps,
               all.synchronizes || own.synchronizes || called.synchronizes};
    });
    return known_[&code] = all;
}

} // namespace cleat::analysis
