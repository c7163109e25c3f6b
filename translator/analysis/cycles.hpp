// The cycles of a call graph.
#pragma once

#include "ir/walk.hpp"

#include <unordered_map>

namespace cleat::analysis {

class call_cycles {
public:
    /// Of the direct calls under `root`.
    explicit call_cycles(const ir::function& root);

    bool empty() const { return all_.empty(); }
    bool is_recursive(const ir::function& code) const { return numbers_.contains(&code); }
    /// Whether each of the two can reach the other.
    bool share_a_cycle(const ir::function& a, const ir::function& b) const;
    /// The sets of functions that all reach one another, each after those that it calls.
    const std::vector<std::vector<const ir::function*>>& all() const { return all_; }

private:
    std::vector<std::vector<const ir::function*>> all_;
    std::unordered_map<const ir::function*, std::size_t> numbers_;
};

} // namespace cleat::analysis
