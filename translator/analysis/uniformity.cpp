#include "analysis/uniformity.hpp"

#include "analysis/effects.hpp"
#include "analysis/usage.hpp"

#include <set>

namespace cleat::analysis {
namespace {

using namespace ir;
using role = launch_input::role;

/// Starts from the hope that all is uniform, and grows the set of what varies until it is stable.
class uniformity {
public:
    uniformity(const kernel& kernel, function& flat)
        : code_(flat), facts_(flat, kernel_inputs{kernel, flat}.arrays()) {
        const std::vector<std::int64_t>& group = kernel.description.group;
        for (std::size_t k = 0; k < kernel.inputs.size(); ++k) {
            const launch_input& input = kernel.inputs[k];
            if ((input.what == role::global_index || input.what == role::local_index) &&
                (group.empty() || group[input.axis] != 1))
                varying_.insert(flat.parameters[k].get());
        }
    }

    bool holds_at_barriers() {
        std::size_t known = 0;
        do {
            known = varying_.size() + ragged_loops_.size();
            jumps_.clear();
            visit(code_.body, false);
        } while (holds_ && varying_.size() + ragged_loops_.size() > known);
        return holds_;
    }

private:
    bool is_private(const variable_node* object) const {
        return object && !facts_.parameter_for(object) &&
               (object->kept == storage::automatic || object->kept == storage::item);
    }

    bool holds_varying(const expr& place) const {
        if (const variable_node* named = variable_of(place)) return varying_.contains(named);
        return std::ranges::any_of(facts_.locate(place), [&](const target& each) {
            return varying_.contains(each.object);
        });
    }

    bool varies(const expr& e) const {
        bool found = any_node(e, [](const expr& node) {
            return node->kind == op::call ||
                   (node->kind == op::builtin &&
                    (node->text == "get_local_id" || node->text == "get_global_id"));
        });
        visit_loads(e, [&](const expr& place) { found = found || holds_varying(place); });
        return found;
    }

    void mark(const targets& places) {
        for (const target& each : places)
            if (is_private(each.object)) varying_.insert(each.object);
    }

    /// Whatever the callee stores may be the work-item's own.
    void visit_call(const stmt& s) {
        holds_ = holds_ && s.callee && !effects_.of(*s.callee).synchronizes;
        if (!holds_) return;
        for (const function* code : callees_first(*s.callee))
            visit_statements(code->body, [&](const stmt& inner) {
                if (inner.target) mark(facts_.locate(inner.target));
                if (inner.kind == action::effect)
                    for (const expr& operand : inner.operands) mark(facts_.of(operand));
            });
    }

    void visit(const stmt& s, bool is_divergent) {
        if (s.kind == action::declare) return;
        if (s.kind == action::barrier) holds_ = holds_ && !is_divergent;
        if (s.kind == action::call) visit_call(s);
        if (s.kind == action::effect)
            for (const expr& operand : s.operands) mark(facts_.of(operand));
        if (is_divergent &&
            (s.kind == action::exit || s.kind == action::next || s.kind == action::leave))
            jumps_.emplace(s.kind, s.label);

        const bool differs =
            is_divergent || s.kind == action::call || s.kind == action::effect ||
            ragged_loops_.contains(&s) ||
            std::ranges::any_of(s.operands, [&](const expr& e) { return varies(e); });
        if (s.target && (differs || varies(address(s.target)))) mark(facts_.locate(s.target));
        for (const block& inner : s.blocks) {
            visit(inner, differs);
            jumps_.erase({action::next, s.label});
        }
        if (s.kind == action::loop && !jumps_.empty()) ragged_loops_.insert(&s);
        if (!s.blocks.empty()) jumps_.erase({action::exit, s.label});
    }

    void visit(const block& body, bool is_divergent) {
        for (const stmt& s : body) visit(s, is_divergent || !jumps_.empty());
    }

    const function& code_;
    points_to facts_;
    effect_table effects_;
    variable_set varying_;
    /// The loops that some work-items leave before others.
    std::unordered_set<const stmt*> ragged_loops_;
    /// The jumps that only some work-items took, and that may be skipping the current statement.
    std::set<std::pair<action, int>> jumps_;
    bool holds_ = true;
};

} // namespace

bool barriers_are_uniform(const kernel& kernel, function& flat) {
    return !effect_table().of(flat).synchronizes || uniformity(kernel, flat).holds_at_barriers();
}

} // namespace cleat::analysis
