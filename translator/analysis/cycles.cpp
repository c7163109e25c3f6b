#include "analysis/cycles.hpp"

namespace cleat::analysis {
namespace {

using namespace ir;

/// Tarjan's search for strongly connected components.
struct component_finder {
    static constexpr std::size_t finished = SIZE_MAX;

    std::vector<std::vector<const function*>>& cycles;
    std::vector<const function*> open;
    std::unordered_map<const function*, std::size_t> positions;

    /// Returns the lowest position in `open` that `code` reaches.
    std::size_t visit(const function& code) {
        const std::size_t own = open.size();
        if (const auto [known, is_new] = positions.try_emplace(&code, own); !is_new)
            return known->second;
        open.push_back(&code);
        std::size_t lowest = finished;
        visit_statements(code.body, [&](const stmt& s) {
            if (s.callee) lowest = std::min(lowest, visit(*s.callee));
        });
        if (lowest < own) return lowest;
        if (lowest == own) cycles.emplace_back(open.begin() + std::ptrdiff_t(own), open.end());
        for (; open.size() > own; open.pop_back()) positions[open.back()] = finished;
        return finished;
    }
};

} // namespace

call_cycles::call_cycles(const function& root) {
    component_finder{all_}.visit(root);
    for (std::size_t k = 0; k < all_.size(); ++k)
        for (const function* member : all_[k]) numbers_[member] = k;
}

bool call_cycles::share_a_cycle(const function& a, const function& b) const {
    return is_recursive(a) && is_recursive(b) && numbers_.at(&a) == numbers_.at(&b);
}

} // namespace cleat::analysis
