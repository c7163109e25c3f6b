#include "simplify/unknown_values.hpp"

#include "ir/walk.hpp"

namespace cleat::passes {

using namespace ir;

unknown_values::unknown_values(const block& code, std::function<bool(const stmt&)> is_left_out)
    : is_left_out_(std::move(is_left_out)) {
    visit_statements(code, [&](const stmt& s) {
        const variable_node* written = s.target ? variable_of(s.target) : nullptr;
        if (s.kind == action::declare) {
            declared_.insert(written);
        } else if (written) {
            const bool is_first = s.kind == action::assign && !only_values_.contains(written);
            only_values_[written] = is_first ? s.operands[0] : nullptr;
        }
    });
    for (bool grew = true; grew;) {
        const std::pair before(unknown_.size(), knows_nothing_);
        learn(code);
        grew = before != std::pair(unknown_.size(), knows_nothing_);
    }
}

bool unknown_values::is_unknown(const expr& e) const {
    return any_node(e, [&](const expr& node) {
        return node->named && (knows_nothing_ || unknown_.contains(node->named.get()));
    });
}

bool unknown_values::is_lost(const stmt& s) const {
    if (s.kind == action::declare) return false;
    bool lost = s.blocks.empty() && is_left_out_(s);
    visit_expressions(s, [&](const expr& e) { lost = lost || is_unknown(e); });
    for (const block& inner : s.blocks)
        for (const stmt& nested : inner) lost = lost || (can_jump_out(nested) && is_lost(nested));
    return lost;
}

void unknown_values::learn(const block& code) {
    for (const stmt& s : code) {
        if (is_lost(s))
            forget_effects(s);
        else
            for (const block& inner : s.blocks) learn(inner);
    }
}

void unknown_values::forget_effects(const stmt& s) {
    if (s.target && s.kind != action::declare) forget_place(s.target);
    for (const block& inner : s.blocks)
        for (const stmt& nested : inner) forget_effects(nested);
    if (s.kind != action::call && !has_effects(s) && s.kind != action::refuse) return;
    for (std::size_t k = 0; k < s.operands.size(); ++k)
        if (holds_pointers(s.operands[k]->of) &&
            !(s.callee && s.callee->parameters[k]->is_read_only))
            forget_pointee(s.operands[k]);
}

void unknown_values::forget_place(const expr& place) {
    const expr& root = root_of(place);
    if (root->kind == op::deref) return forget_pointee(root->operands[0]);
    if (!root->named || root->named->kept == storage::constant) return;
    unknown_.insert(root->named.get());
    // An older variable may have been pointed to from anywhere.
    if (!root->named->is_temporary && !declared_.contains(root->named.get())) knows_nothing_ = true;
}

void unknown_values::forget_pointee(const expr& pointer, int depth) {
    constexpr int longest_chain = 16;
    if (pointer->kind == op::address) return forget_place(pointer->operands[0]);
    if (pointer->kind == op::convert || pointer->kind == op::advance)
        return forget_pointee(pointer->operands[0], depth);
    const auto only = only_values_.find(pointer->named.get());
    if (declared_.contains(pointer->named.get()) && only != only_values_.end() && only->second &&
        depth < longest_chain)
        return forget_pointee(only->second, depth + 1);
    // An unknown pointer comes from a lost call, and leads to something that the call was given.
    if (!is_unknown(pointer)) knows_nothing_ = true;
}

} // namespace cleat::passes
