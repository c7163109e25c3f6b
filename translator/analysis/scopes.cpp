#include "analysis/scopes.hpp"

namespace cleat::analysis {
namespace {

using namespace ir;

// A statement, as the indices that lead to it.
struct position {
    const block* in;
    std::size_t index;
    bool is_loop;
};
using path = std::vector<position>;

struct sighting {
    variable named;
    path first;
    path last;
    /// How many blocks all its mentions share.
    std::size_t depth = 0;
    /// The depth of its first mention, if that leaves no older value in it.
    std::size_t fresh_at = 0;
};

struct home_finder {
    std::vector<sighting> sightings;
    std::unordered_map<const variable_node*, std::size_t> numbers;
    path here;

    void note(const variable& named, bool is_fresh, bool is_use) {
        if (named->kept != storage::automatic) return;
        const auto [known, is_new] = numbers.try_emplace(named.get(), sightings.size());
        if (is_new) sightings.push_back({named, {}, here, here.size(), is_fresh ? here.size() : 0});
        sighting& seen = sightings[known->second];
        std::size_t shared = 0;
        while (shared < std::min(seen.depth, here.size()) &&
               seen.last[shared].in == here[shared].in)
            ++shared;
        seen.depth = shared;
        seen.last = here;
        if (is_use && seen.first.empty()) seen.first = here;
    }

    void visit(const block& body) {
        for (std::size_t k = 0; k < body.size(); ++k) {
            const stmt& s = body[k];
            here.push_back({&body, k, s.kind == action::loop});
            const auto note_uses = [&](const expr& tree) {
                visit_nodes(tree, [&](const expr& e) {
                    if (e->named) note(e->named, false, true);
                });
            };
            std::ranges::for_each(s.operands, note_uses);
            if (s.target && s.target->named)
                note(s.target->named, true, s.kind != action::declare);
            else if (s.target)
                note_uses(s.target);
            for (const block& inner : s.blocks) visit(inner);
            here.pop_back();
        }
    }
};

} // namespace

std::vector<home> find_homes(const function& code) {
    home_finder finder;
    finder.visit(code.body);
    std::vector<home> homes;
    for (const sighting& seen : finder.sightings) {
        if (seen.first.empty() || std::ranges::count(code.parameters, seen.named) > 0) continue;
        std::size_t level = seen.depth - 1;
        if (seen.fresh_at != seen.depth)
            for (std::size_t outer = level; outer-- > 0;)
                if (seen.first[outer].is_loop) level = outer;
        homes.push_back(
            {seen.named, seen.first[level].in, seen.first[level].index, seen.last[level].index});
    }
    return homes;
}

} // namespace cleat::analysis
