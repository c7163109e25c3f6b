// What cannot be known once some statements are left out. For prune_doomed_code.
#pragma once

#include "ir/stmt.hpp"

#include <functional>
#include <unordered_map>
#include <unordered_set>

namespace cleat::passes {

/// Follows whatever the statements left out would have written, in any order of execution.
class unknown_values {
public:
    /// `is_left_out` is asked of statements without blocks.
    unknown_values(const ir::block& code, std::function<bool(const ir::stmt&)> is_left_out);

    /// Whether `s` must go whole: it is left out, reads an unknown value, or has a jump that
    /// depends on one.
    bool is_lost(const ir::stmt& s) const;

private:
    bool is_unknown(const ir::expr& e) const;
    void learn(const ir::block& code);
    void forget_effects(const ir::stmt& s);
    void forget_place(const ir::expr& place);
    void forget_pointee(const ir::expr& pointer, int depth = 0);

    std::function<bool(const ir::stmt&)> is_left_out_;
    std::unordered_set<const ir::variable_node*> declared_;
    /// The value of each variable that is assigned once; null for one assigned more often.
    std::unordered_map<const ir::variable_node*, ir::expr> only_values_;
    std::unordered_set<const ir::variable_node*> unknown_;
    bool knows_nothing_ = false;
};

} // namespace cleat::passes
