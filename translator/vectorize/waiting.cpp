// Lanes leave a loop together, so one that waits there for another would wait for ever.
#include "vectorize/tile.hpp"

#include <set>

namespace cleat::vectorize {
namespace {

using namespace ir;

bool is_atomic(const stmt& s) { return s.kind == action::effect && s.text.starts_with("atom"); }

/// Follows the results of a loop's atomic operations through its values and its control.
class atomic_flow {
public:
    bool decides_exit_from(const stmt& loop) {
        std::size_t known = 0;
        do {
            known = affected_.size();
            visit_parts(loop, false);
        } while (jumps_.empty() && affected_.size() > known);
        return !jumps_.empty();
    }

private:
    bool is_affected(const expr& tree) const {
        return any_node(tree, [&](const expr& e) { return affected_.contains(e->named.get()); });
    }

    void visit_parts(const stmt& s, bool is_decided) {
        for (const block& part : s.blocks) {
            for (const stmt& inner : part) visit(inner, is_decided);
            jumps_.erase({action::next, s.label});
        }
    }

    void visit(const stmt& s, bool is_decided) {
        is_decided = is_decided || !jumps_.empty() || is_atomic(s) ||
                     std::ranges::any_of(s.operands, [&](const expr& e) { return is_affected(e); });
        if (is_decided && s.target && variable_of(s.target))
            affected_.insert(variable_of(s.target));
        if (is_decided && (s.kind == action::exit || s.kind == action::next))
            jumps_.emplace(s.kind, s.label);
        visit_parts(s, is_decided);
        if (!s.blocks.empty()) jumps_.erase({action::exit, s.label});
    }

    analysis::variable_set affected_;
    /// The jumps that an atomic result decides, and that may be skipping the current statement.
    std::set<std::pair<action, int>> jumps_;
};

} // namespace

void refuse_waiting(const function& code) {
    visit_statements(code.body, [](const stmt& s) {
        if (s.kind == action::loop && any_statement(s, is_atomic) && !s.is_lock_free &&
            atomic_flow().decides_exit_from(s))
            throw problem{s.where, "an atomic operation decides when this loop ends, so it may "
                                   "wait for another work-item"};
    });
}

} // namespace cleat::vectorize
